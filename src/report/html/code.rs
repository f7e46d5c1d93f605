//! Shows all the code that an entry was scored on, and offers its exact bytes.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};

use super::escape::{clip, clip_bytes};
use crate::amount::counted;
use crate::outcome::{Metric, SubmissionReport};

/// The most characters of a piece of code that are shown, and the most bytes that can be downloaded.
pub struct Room {
    pub shown: usize,
    pub offered: usize,
}

/// The header, the source and the footer, then the flags and the function's name.
pub fn view(entry: &SubmissionReport, room: Room) -> Value {
    if entry.source_hidden {
        return context! { hidden => true };
    }
    let name = clip(entry.path.rsplit('/').next().unwrap_or_default(), 100);
    let source = &entry.exact_source();
    let around = |label: &str, text: &Option<String>| {
        let name = format!("{name}.{}.txt", label.to_lowercase());
        Some(piece(label, &name, text.as_ref()?.as_bytes(), &room))
    };
    // An entry that could not be read has no source, while an empty file is a program.
    let was_read = !source.is_empty() || entry.language.is_some();
    let pieces = [
        around("Header", &entry.header),
        was_read.then(|| piece("Source", &name, source, &room)),
        around("Footer", &entry.footer),
        around("Driver", &entry.driver),
    ];
    let own = match entry.metric {
        Metric::Bytes => entry.bytes,
        Metric::Chars => entry.chars,
    };
    context! {
        pieces => Value::from_iter(pieces.into_iter().flatten()),
        flags => clip(&entry.flags.join(" "), room.shown),
        types => clip(&entry.types.join(", "), room.shown),
        function => entry.function_name.as_deref().map(|name| clip(name, 200)),
        score => entry.score,
        size => counted(own, entry.metric.unit()),
        extra => entry.score.saturating_sub(own),
        extra_bytes => entry.extra_bytes,
        extras => extras(entry),
    }
}

fn piece(label: &str, name: &str, bytes: &[u8], room: &Room) -> Value {
    let is_offered = bytes.len() <= room.offered;
    // A clipboard holds text, and editors drop or rewrite control characters in what is pasted.
    let is_plain = |c: char| !c.is_control() || matches!(c, '\n' | '\t');
    let is_text = str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_plain));
    context! {
        label,
        name,
        text => clip_bytes(bytes, room.shown),
        ends_line => bytes.ends_with(b"\n"),
        base64 => is_offered.then(|| BASE64_STANDARD.encode(bytes)),
        is_text,
    }
}

/// What its sidecar adds to its source.
fn extras(entry: &SubmissionReport) -> Vec<&'static str> {
    let extras = [
        (entry.header.is_some(), "header"),
        (entry.footer.is_some(), "footer"),
        (!entry.flags.is_empty(), "flags"),
        (!entry.types.is_empty(), "types"),
        (entry.function_name.is_some(), "function’s name"),
    ];
    extras.iter().filter(|it| it.0).map(|it| it.1).collect()
}
