//! The report as Markdown for a CI job's summary: the leaderboard, then what failed and why.

use std::collections::HashSet;
use std::fmt::Write;

use super::leaderboard::{Leaderboard, Ranking};
use super::words;
use crate::outcome::{Report, Scoring, SubmissionReport, Verdict};
use crate::visible;

/// GitHub drops a summary of over 1 MiB. This leaves room for what else the step adds.
const LIMIT: usize = 1_000_000;

/// The most characters that explain one failure.
const DETAIL: usize = 6_000;

/// The room that a table gets even among thousands, since a heading with no rows tells nothing.
const LEAST_SHARE: usize = 8_000;

const CUT: &str = "\n*More is left out to fit GitHub's limit. The JSON report has it all.*\n";

/// A heading, and the rows or paragraphs under it, of which the last may be left out.
struct Part {
    head: String,
    items: Vec<String>,
}

impl Part {
    fn new(head: impl Into<String>, items: impl Iterator<Item = String>) -> Self {
        let (head, items) = (head.into(), items.collect());
        Self { head, items }
    }

    fn size(&self) -> usize {
        match self.items.iter().map(String::len).sum() {
            0 => 0,
            items => self.head.len() + items,
        }
    }

    /// As much of it as fits in `room` bytes. With no items, there is nothing to it.
    fn within(&self, room: usize) -> String {
        let mut out = self.head.clone();
        match self.size() {
            0 => return String::new(),
            size if size <= room => return out + &self.items.concat(),
            _ if out.len() + CUT.len() > room => return String::new(),
            _ => {}
        }
        for item in &self.items {
            if out.len() + item.len() + CUT.len() > room {
                break;
            }
            out += item;
        }
        out + CUT
    }
}

pub fn render(report: &Report) -> String {
    let board = Leaderboard::of(report);
    let ranked = !board.rankings.is_empty();
    let title = if ranked { "Leaderboard" } else { "Report" };
    let (tally, conditions) = (words::tally(report), words::conditions(report));
    let mut out = format!("# {title}\n\n{} ({conditions})\n", text(&tally));
    for caveat in words::caveats(report) {
        out += &format!("\n> {}\n", text(&visible::excerpt(caveat, 1_000)));
    }

    let scoring = &report.contest.scoring;
    let mut parts = vec![overall(&board, scoring)];
    parts.extend(board.rankings.iter().flat_map(|it| tables(it, scoring)));
    let (failures, unranked) = (failures(report), unranked(report, &board));

    // However many tables there are, the failures can have half the room.
    let room = LIMIT.saturating_sub(out.len() + CUT.len());
    let others = parts.iter().map(Part::size).sum::<usize>() + unranked.size();
    let failures = failures.within(room - others.min(room / 2));
    let room = room - failures.len();
    let unranked = unranked.within(share(parts.iter().chain([&unranked]), room).min(room));
    let tables = fit(&parts, room - unranked.len());
    out + &tables + &failures + &unranked
}

fn overall(board: &Leaderboard, scoring: &Scoring) -> Part {
    let rows = board.overall_with_news(scoring).iter().map(|it| {
        let (rank, author, solved) = (it.rank, code(&it.author), it.solved);
        let (points, decimals) = (it.points, scoring.decimals());
        format!("| {rank} | {author} | {solved} | {points:.decimals$} |\n")
    });
    let head = "\n## Overall\n\n| Rank | Author | Challenges | Points |\n|--:|---|--:|--:|\n";
    Part::new(head, rows)
}

fn tables(ranking: &Ranking, scoring: &Scoring) -> [Part; 2] {
    let challenge = ranking.challenge;
    let cells = |entry: &SubmissionReport| {
        let language = text(entry.language_name.as_deref().unwrap_or_default());
        let reach = entry.reach.map(|n| format!("{}={n}", challenge.size_name));
        let who = format!("{} | {}", code(&entry.author), code(&entry.path));
        let result = format!("{} | {}", entry.score, text(&reach.unwrap_or_default()));
        (language, who, result)
    };
    let by_author = ranking.by_author.iter().map(|row| {
        let (language, who, result) = cells(row.submission);
        let (rank, points, decimals) = (row.rank, row.points, scoring.decimals());
        format!("| {rank} | {who} | {language} | {result} | {points:.decimals$} |\n")
    });
    let by_language = ranking.by_language.iter().map(|entry| {
        let (language, who, result) = cells(entry);
        format!("| {language} | {who} | {result} |\n")
    });
    let title = text(&visible::excerpt(&challenge.title, 200));
    let authors = format!(
        "\n## {title}\n\n| Rank | Author | File | Language | Score | Reach | Points |\n\
         |--:|---|---|---|--:|---|--:|\n"
    );
    let records = "\n### Best in each language\n\n| Language | Author | File | Score | Reach |\n\
        |---|---|---|--:|---|\n";
    [
        Part::new(authors, by_author),
        Part::new(records, by_language),
    ]
}

fn failed(entry: &SubmissionReport) -> bool {
    !entry.as_expected() && entry.verdict != Verdict::Skipped
}

fn failures(report: &Report) -> Part {
    let entries = report.submissions.iter().filter(|entry| failed(entry));
    let items = entries.map(|entry| {
        let (file, verdict) = (code(&entry.path), entry.verdict.name());
        let account = visible::lines(words::account(entry, report, DETAIL).join("\n"));
        // Nothing but its end tag ends a `<pre>`.
        let account = entities(&account, "&<>|[`");
        format!("\n### {file}: {verdict}\n\n<pre>\n{account}\n</pre>\n")
    });
    Part::new("\n## Failures\n", items)
}

/// Whatever is neither in a challenge's table nor a failure.
fn unranked(report: &Report, board: &Leaderboard) -> Part {
    let rows = board.rankings.iter().flat_map(|it| &it.by_author);
    let ranked: HashSet<_> = rows.map(|row| &row.submission.path).collect();
    let entries = report.submissions.iter();
    let entries = entries.filter(|entry| !failed(entry) && !ranked.contains(&entry.path));
    let items = entries.map(|entry| {
        let (file, verdict, size) = (code(&entry.path), entry.verdict.name(), words::size(entry));
        let summary = code(&words::summary(entry, &report.challenges));
        format!("- {file}: {verdict}, {size}; {summary}\n")
    });
    Part::new("\n## Not ranked\n\n", items)
}

/// The most bytes for any one part: an equal share of `room`, and of what the short ones leave.
fn share<'a>(parts: impl IntoIterator<Item = &'a Part>, mut room: usize) -> usize {
    let mut sizes = Vec::from_iter(parts.into_iter().map(Part::size));
    sizes.sort_unstable();
    for (done, &size) in sizes.iter().enumerate() {
        let share = room / (sizes.len() - done);
        if size > share {
            return share.max(LEAST_SHARE);
        }
        room -= size;
    }
    usize::MAX
}

/// Joins the parts within `room` bytes and a note. If not all can have a share, the first ones do.
fn fit(parts: &[Part], room: usize) -> String {
    let (mut out, share) = (String::new(), share(parts, room));
    for part in parts {
        let text = part.within(share);
        if out.len() + text.len() > room {
            return out + CUT;
        }
        out += &text;
    }
    out
}

/// Text on one line, with whatever Markdown or HTML would act on as entities.
fn text(text: &str) -> String {
    let text = entities(&visible::line(text), "&<>|[]\\`*_~$#!:");
    // GitHub makes links of bare addresses too, and finds those of e-mail after reading entities.
    text.replace("www.", "www&#46;").replace('@', "@<wbr>")
}

/// A contestant's text on one line. As code, it is not searched for mentions or emoji either.
fn code(raw: &str) -> String {
    let shown = visible::excerpt(raw, 300);
    if shown.is_empty() || shown.contains(['&', '<', '>', '|', '[', '\\', '`']) {
        format!("<code>{}</code>", text(&shown))
    } else {
        format!("`{shown}`")
    }
}

fn entities(text: &str, special: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            _ if special.contains(c) => _ = write!(out, "&#{};", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}
