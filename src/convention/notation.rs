//! Reads the notation of a paste: `4 1` may be two inputs, and `1,2,3` one list.
//!
//! A notation must explain every case, so `12` is a number among numbers and text among words.

use itertools::Itertools;

use super::spellings::{Pair, Spelling};
use crate::challenge::prepared::PreparedCase;
use crate::value::{Value, loose};

/// The most inputs that one line of a paste is taken for.
const MOST_INPUTS: usize = 6;

/// One way to take a case's input as values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notation {
    /// The arguments that a function gets under a fixed convention.
    Written,
    /// The text of a pasted call such as `rgb(1, 2, 3)`, with its name.
    WholeCall,
    /// The text is cut at a separator, or not at all, and each part is read in its own way.
    Fields {
        separator: Option<String>,
        fields: Vec<Field>,
    },
}

/// How one part of a case's text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Whether a name stands in front, as in `n=4`.
    labelled: bool,
    kind: Kind,
    /// Whether its numbers are fractions or complex, and are taken as pairs.
    pair: Option<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Literal,
    /// Values with commas, spaces or line ends between them, and no brackets.
    Items,
    /// Lines of such values.
    Rows,
    Text,
}

impl Notation {
    /// Those that explain all these cases and read them differently, the written one first.
    pub fn all(cases: &[PreparedCase]) -> Vec<Self> {
        let texts: Vec<&str> = cases.iter().map(PreparedCase::input_text).collect();
        let mut found = vec![Self::Written];
        if cases.iter().all(|case| case.case.args.is_empty()) {
            let separators = ["\n\n", "\n", ";", "|", ",", " "].map(Some);
            let joint = texts.first().and_then(|text| joint(text));
            let separators = itertools::chain!(separators, [None], joint.as_deref().map(Some));
            let ways = itertools::iproduct!([false, true], separators);
            found.extend(ways.filter_map(|(has_pairs, own)| Self::fit(own, has_pairs, &texts)));
            let (separator, fields) = (None, vec![Field::TEXT]);
            let is_quoted = texts.iter().any(|text| text.starts_with(['"', '\'']));
            found.extend((!is_quoted).then_some(Self::Fields { separator, fields }));
        }
        let are_calls = cases.iter().all(|case| case.case.pasted_call.is_some());
        found.extend(are_calls.then_some(Self::WholeCall));
        let first = || cases.iter().take(100);
        let reading = |own: &Self| Vec::from_iter(first().map(|case| own.read(case)));
        found.into_iter().unique_by(reading).collect()
    }

    fn fit(separator: Option<&str>, has_pairs: bool, texts: &[&str]) -> Option<Self> {
        if has_pairs && !texts.iter().any(|text| text.contains(['/', 'i', 'j'])) {
            return None;
        }
        let rows = texts.iter().map(|text| parts(text, separator));
        let rows: Vec<Vec<&str>> = rows.collect::<Option<_>>()?;
        let count = rows.first()?.len();
        let is_cut = (2..=MOST_INPUTS).contains(&count) || separator.is_none();
        if !is_cut || rows.iter().any(|row| row.len() != count) {
            return None;
        }
        let field = |index: usize| {
            let column = || rows.iter().map(move |row| row[index]);
            let name = |text| label(text).map(|(name, _)| name);
            let labelled = name(rows[0][index]).is_some()
                && column().all(|text| name(text) == name(rows[0][index]));
            let pair = has_pairs.then(|| Pair::find(column())).flatten();
            // A name before plain words is more likely part of the text.
            let kinds = [Kind::Literal, Kind::Items, Kind::Rows].map(|kind| Field {
                labelled,
                kind,
                pair,
            });
            let text = Field {
                labelled: labelled && separator.is_some(),
                ..Field::TEXT
            };
            let fitting = kinds.into_iter().find(|field| field.explains(column()));
            fitting.unwrap_or(text)
        };
        Some(Self::Fields {
            separator: separator.map(str::to_owned),
            fields: (0..count).map(field).collect(),
        })
    }

    /// A case's inputs, if this notation explains it.
    pub fn read(&self, case: &PreparedCase) -> Option<Vec<Value>> {
        let (separator, fields) = match self {
            Self::Written => return written_values(case),
            Self::WholeCall => return Some(vec![Value::Text(case.case.pasted_call.clone()?)]),
            Self::Fields { separator, fields } => (separator, fields),
        };
        let parts = parts(case.input_text(), separator.as_deref())?;
        (parts.len() == fields.len()).then_some(())?;
        let values = fields.iter().zip(parts).map(|(own, text)| own.read(text));
        values.collect()
    }

    /// Whether it takes values, or a list of them, for one text.
    pub fn is_one_string(&self) -> bool {
        matches!(self, Self::Fields { fields, .. } if fields.len() == 1 && fields[0].kind == Kind::Text)
    }

    /// In plain words, unless it is the written one.
    pub fn words(&self) -> Option<String> {
        let what = match self {
            Self::Written => return None,
            Self::WholeCall => return Some("the whole call as one string".to_owned()),
            Self::Fields { fields, .. } if fields.len() > 1 => &format!("{} values", fields.len()),
            Self::Fields { fields, .. } => match fields[0].kind {
                Kind::Literal => "one value",
                Kind::Items => "one list",
                Kind::Rows => "a matrix",
                Kind::Text => "one string",
            },
        };
        let pairs = (self.pair()).map(|own| format!(", {} as pairs", own.words()[1]));
        Some(format!("the input as {what}{}", pairs.unwrap_or_default()))
    }

    /// What the cases write where it reads pairs, if that is fractions or complex numbers.
    pub fn pair(&self) -> Option<Pair> {
        match self {
            Self::Fields { fields, .. } => fields.iter().find_map(|own| own.pair),
            _ => None,
        }
    }
}

/// The arguments of a function under a fixed convention. Sets, which JSON lacks, are kept.
pub fn written_values(case: &PreparedCase) -> Option<Vec<Value>> {
    let values = Value::parse(&format!("[{}]", case.arguments(true).join(",")))?;
    let text = Some(case.input_text()).filter(|text| text.contains('{'));
    let as_json = |list: &Value| list.to_string().replace("{}", "[]");
    let with_sets = text.and_then(|text| parse_with_sets(&format!("[{text}]")));
    match with_sets
        .filter(|own| as_json(own) == as_json(&values))
        .unwrap_or(values)
    {
        Value::List(items) => Some(items),
        _ => None,
    }
}

/// Whether some string among a case's inputs holds a quote, which a wrong answer may leave in.
pub fn has_quotes(case: &PreparedCase) -> bool {
    let holds_one = |value: &Value| value.text().is_some_and(|text| text.contains(['"', '\'']));
    let values = written_values(case).unwrap_or_default();
    values.iter().any(|value| value.contains(&holds_one))
}

/// Where a text has no map, `{}` is the empty set.
fn parse_with_sets(text: &str) -> Option<Value> {
    loose::parse(text)?.map_leaves(&|leaf| match leaf {
        Value::Map(members) if members.is_empty() && !text.contains(':') => {
            Some(Value::Set(Vec::new()))
        }
        _ => Some(leaf.clone()),
    })
}

/// A case's text in parts. Round brackets round the whole, as in `(4, 1)`, only group them.
fn parts<'a>(text: &'a str, separator: Option<&str>) -> Option<Vec<&'a str>> {
    let Some(separator) = separator else {
        return Some(vec![text]);
    };
    let inside = (text.trim().strip_prefix('(')).and_then(|rest| rest.strip_suffix(')'));
    let parts = (inside.and_then(|inside| loose::split(inside, separator)))
        .or_else(|| loose::split(text.trim(), separator))?;
    let trimmed = |part: &'a str| part.trim().trim_end_matches(',');
    Some(parts.into_iter().map(trimmed).collect())
}

/// The sign or word between two values, as in `1 + 2` or `5 choose 2`, with its spaces.
fn joint(text: &str) -> Option<String> {
    let words: [&str; 3] = loose::split(text, " ")?.try_into().ok()?;
    (words.map(|own| literal(own).is_some()) == [true, false, true])
        .then(|| format!(" {} ", words[1]))
}

/// The name and the value of a text such as `n = 4` or `First word: "a"`.
fn label(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once(['=', ':'])?;
    let is_in_name = |c: char| c.is_alphanumeric() || " _".contains(c);
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
    is_name.then(|| (name.trim(), value.trim()))
}

impl Field {
    const TEXT: Self = Self {
        labelled: false,
        kind: Kind::Text,
        pair: None,
    };

    /// Brackets with nothing in them, such as `(())`, may be the very text that is to be parsed.
    fn explains<'a>(self, mut texts: impl Iterator<Item = &'a str>) -> bool {
        let mut has_content = false;
        texts.all(|text| {
            has_content |= text.contains(|c: char| c.is_alphanumeric() || c == '"');
            self.read(text).is_some()
        }) && has_content
    }

    fn read(self, text: &str) -> Option<Value> {
        let text = if self.labelled { label(text)?.1 } else { text };
        let text = &*self.pair.map_or(text.into(), |pair| pair.as_lists(text));
        match self.kind {
            Kind::Literal => literal(text),
            Kind::Items => items(text, literal),
            Kind::Rows => rows(text),
            Kind::Text => Some(Value::Text(text.to_owned())),
        }
    }
}

/// A value with no type's name in front, which in a paste would be part of an expression.
pub(super) fn literal(text: &str) -> Option<Value> {
    let text = text.trim();
    let mut pairs = text.chars().zip(text.chars().skip(1));
    let has_call =
        !text.contains(['"', '\'']) && pairs.any(|(a, b)| a.is_alphanumeric() && "([{".contains(b));
    parse_with_sets(text).filter(|_| !has_call)
}

pub(super) fn items(text: &str, item: fn(&str) -> Option<Value>) -> Option<Value> {
    let text = text.trim();
    let cuts = ["\n", ",", " "].map(|separator| loose::split(text, separator));
    let parts = cuts.into_iter().flatten().find(|parts| parts.len() > 1);
    let parts = parts.unwrap_or_else(|| Vec::from_iter(Some(text).filter(|text| !text.is_empty())));
    let items: Option<_> = parts.into_iter().map(item).collect();
    items.map(Value::List)
}

pub(super) fn rows(text: &str) -> Option<Value> {
    let row = |row: &str| items(row.trim_end_matches(','), literal);
    let rows: Option<_> = text.trim().split(['\n', ';']).map(row).collect();
    rows.map(Value::List)
}
