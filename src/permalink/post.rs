//! Writes a submission as the Markdown of an answer on Code Golf Stack Exchange.

use itertools::{Itertools, chain};
use regex::{Captures, regex};

use crate::amount::counted;
use crate::outcome::Metric;
use crate::submission::{Submission, score};
use crate::visible;

/// All that an answer shows.
pub struct Post<'a> {
    pub submission: &'a Submission,
    /// Its earlier versions, whose counts are struck through.
    pub earlier: Vec<Submission>,
    /// How it takes its input and gives its output, with any code in backticks.
    pub usage: String,
    /// Whether header and footer are left out of the count.
    pub extras_free: bool,
    /// The desert's demonstration map.
    pub demo: Option<String>,
    pub link: Option<String>,
}

impl Post<'_> {
    /// The answer, ready to paste, with a heading that counts by this metric.
    pub fn markdown(&self, metric: Metric) -> String {
        let source = self.submission.language.to_utf8(&self.submission.source);
        let mut parts = vec![self.heading(metric), self.code(&source)];
        let sidecar = &self.submission.sidecar;
        let types = &Some(sidecar.types.join(", "));
        let called = "Called as `f` by this driver, which is not counted:";
        for (label, text) in [
            ("Header:", &sidecar.header),
            ("Footer:", &sidecar.footer),
            ("The types of its arguments and its result:", types),
            (called, &sidecar.driver),
        ] {
            if let Some(text) = text.as_ref().filter(|text| !text.is_empty()) {
                parts.extend([label.to_owned(), self.code(text.as_bytes())]);
            }
        }
        let prose = |found: &Captures| match found.get(1) {
            Some(code) => visible::line(code.as_str()),
            None => escaped(&found[0]),
        };
        let pieces = regex!(r"(`[^`]+`)|[^`]+|`");
        parts.push(pieces.replace_all(&self.usage, prose).into_owned());
        if let Some(map) = &self.demo {
            parts.push("Demonstration map:".to_owned());
            parts.push(fenced("text", map.trim_end()));
        }
        parts.extend(self.link.clone());
        parts.join("\n\n") + "\n"
    }

    /// The site takes a language with flags for a language of its own, so they cost nothing.
    fn heading(&self, metric: Metric) -> String {
        let (language, sidecar) = (&self.submission.language, &self.submission.sidecar);
        let words = chain([&language.name], &sidecar.flags);
        let name = words.map(|word| escaped(word)).join(" ");
        let size_of = |code: &[u8]| match metric {
            Metric::Bytes => score::count(code, Some(language)).bytes,
            Metric::Chars => score::count(code, Some(language)).chars,
        };
        let total_of = |version: &Submission| {
            let extra = (!self.extras_free).then(|| size_of(&version.sidecar.assemble(b"")));
            size_of(&version.source) + extra.unwrap_or(0)
        };
        let (size, total) = (size_of(&self.submission.source), total_of(self.submission));
        let sum = match total - size {
            0 => String::new(),
            extra => format!("{size} + {extra} = "),
        };
        let earlier = self.earlier.iter().map(total_of);
        let longer = earlier.filter(|&own| own > total).sorted().rev().dedup();
        let struck = longer.map(|own| format!("<s>{own}</s> ")).join("");
        format!("# {name}, {struck}{sum}{}", counted(total, metric.unit()))
    }

    fn code(&self, code: &[u8]) -> String {
        let language = &self.submission.language;
        let shows = |c| visible::shows(c) || c == '\n' || c == '\t';
        match str::from_utf8(code) {
            Ok(text) if text.chars().all(shows) => fenced(&language.id, text),
            text => {
                let paged = text.ok().zip(language.code_page);
                let encoded =
                    paged.and_then(|(text, page)| page.or_sibling_for(text).encode(text).ok());
                let dump = fenced("text", &hex_dump(encoded.as_deref().unwrap_or(code)));
                format!("As a hex dump, which `xxd -r` reverses:\n\n{dump}")
            }
        }
    }
}

fn escaped(text: &str) -> String {
    let marks = regex!(r"[\\`*_\[\]<>&~#$]");
    marks.replace_all(&visible::line(text), r"\$0").into_owned()
}

/// A code block whose fence is longer than any run of backticks in it.
fn fenced(tag: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{tag}\n{text}\n{fence}")
}

/// As `xxd` prints it.
fn hex_dump(bytes: &[u8]) -> String {
    let hex = |pair: &[u8]| pair.iter().map(|byte| format!("{byte:02x}")).join("");
    let shown = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte),
        _ => '.',
    };
    let mut rows = bytes.chunks(16).enumerate().map(|(index, row)| {
        let pairs = row.chunks(2).map(hex).join(" ");
        let text = String::from_iter(row.iter().map(shown));
        format!("{:08x}: {pairs:39}  {text}", index * 16)
    });
    rows.join("\n")
}
