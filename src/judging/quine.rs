//! Sees that a program which has printed its source does so from memory, and not from its file.

use anyhow::{Context, Result};
use memchr::memmem;

use super::source_rules::QUINE;
use crate::exec::Limits;
use crate::program::Program;
use crate::reference::Rejection;
use crate::submission::Submission;

const MARK: &str = "zq7";

/// Why it is no quine, if it is none.
pub fn read_own_file(program: &Program, limits: Limits) -> Result<Option<Rejection>> {
    let own = &program.submission;
    // A source that was changed may not build, and then has printed nothing and opened nothing.
    let run_as = |source: &[u8]| {
        let mut changed = own.clone();
        changed.source = source.to_vec();
        let other = Program::new(String::new(), changed, None, &program.workspace)?;
        if other.complaint()?.is_some() {
            return Ok((Vec::new(), 0));
        }
        let ((_, printed), opens) = other.count_opens(limits)?;
        anyhow::Ok((printed, opens))
    };
    let ((ran, printed), opens) =
        (program.count_opens(limits)).context("cannot watch the quine's file")?;
    let changed = with_idle_change(own);
    let cause = if printed != own.source {
        "it printed its source once, but not when it was run again"
    } else if follows(&run_as(&changed)?.0, &changed, &own.source) {
        "a quine may not print its own file: its output follows a change to the file that means nothing"
    // This finds one that picks its line out of the file. An interpreter opens the file as often for
    // a blank program, and again to quote it in a warning.
    } else if opens > 0 && ran.stderr.is_empty() && opens > run_as(b"\n")?.1 {
        "a quine may not read its own file"
    } else {
        return Ok(None);
    };
    Ok(Some(Rejection::new(QUINE, cause)))
}

/// The source between two comments, or before a newline if its language has no comments.
fn with_idle_change(own: &Submission) -> Vec<u8> {
    match &own.language.comment {
        Some(start) => {
            let comment = format!("{start}{MARK}");
            [comment.as_bytes(), &own.source, comment.as_bytes()].join(&b'\n')
        }
        None => [&own.source[..], b"\n"].concat(),
    }
}

/// Whether an output is the changed file, or a piece of it that the source does not have. The
/// change may break a true quine, but cannot make it print that.
fn follows(printed: &[u8], changed: &[u8], source: &[u8]) -> bool {
    let has = |text, piece: &[u8]| memmem::find(text, piece).is_some();
    let piece = printed.trim_ascii();
    printed == changed || has(changed, piece) && !has(source, piece)
}
