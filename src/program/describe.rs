//! Puts into words how a program ended, and cuts what it wrote down to evidence.

use super::executor::Ending;
use crate::exec::{FILE_LIMIT, Limit, Limits, Status, TASK_LIMIT};
use crate::outcome::Evidence;
use crate::text::MIB;

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 200;

/// What follows "the program" in a sentence.
pub fn ending(status: Status, limits: &Limits) -> String {
    match status {
        Status::Exited(code) => format!("exited with status {code}"),
        Status::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
            Some(name) => format!("was killed by {name}"),
            None => format!("was killed by signal {signal}"),
        },
        Status::Stopped => "was stopped".to_owned(),
        Status::Exceeded(limit) => excess(limit, limits),
    }
}

fn excess(limit: Limit, limits: &Limits) -> String {
    match limit {
        Limit::Cpu => format!("did not finish in {} s", limits.cpu.as_secs_f64()),
        Limit::Wall => format!("was still waiting after {} s", limits.wall().as_secs_f64()),
        Limit::Memory => format!("used more than {} MiB of memory", limits.memory / MIB),
        Limit::Tasks => format!("had more than {TASK_LIMIT} processes and threads"),
        Limit::Output => format!("printed more than {} MiB", limits.output.unwrap_or(0) / MIB),
        Limit::Files => format!("wrote more than {} MiB of files", FILE_LIMIT / MIB),
        Limit::HiddenFiles => {
            "made a folder too deep or too locked for its size to be measured".to_owned()
        }
    }
}

/// The same, for a run.
pub fn words(ending: &Ending) -> String {
    match ending {
        Ending::Finished => "ended".to_owned(),
        Ending::Stopped => "was stopped".to_owned(),
        Ending::WantsMore => {
            "returned a function, so it wants more arguments than the case has".to_owned()
        }
        Ending::NoFunction(why) => format!("has no function to call: {why}"),
        Ending::NotBuilt(complaint) => format!("does not build:\n{complaint}"),
        Ending::Failed(words)
        | Ending::OutOfMemory(words)
        | Ending::OverLimit(_, words)
        | Ending::Refused(words)
        | Ending::Error(words) => words.clone(),
    }
}

/// The first lines of a text.
pub fn start_of(text: &str) -> String {
    let mut lines = text.trim_end_matches('\n').split('\n');
    let mut kept: Vec<String> = lines.by_ref().take(MOST_LINES).map(cut).collect();
    kept.extend(lines.next().map(|_| "…".to_owned()));
    kept.join("\n")
}

/// The last lines of a text.
pub fn end_of(text: &str) -> String {
    let mut lines = text.trim_end().rsplit('\n');
    let mut kept: Vec<String> = lines.by_ref().take(MOST_LINES).map(cut).collect();
    kept.extend(lines.next().map(|_| "…".to_owned()));
    kept.reverse();
    kept.join("\n")
}

/// A text as evidence, unless it is blank.
pub fn text(label: &str, text: String) -> Option<Evidence> {
    (!text.trim().is_empty()).then(|| Evidence::Text {
        label: label.to_owned(),
        text,
    })
}

fn cut(line: &str) -> String {
    match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}
