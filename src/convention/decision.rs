//! The ways in which an answer to a flexible challenge can say true or false.

use super::observed::{Answer, Exit, Observed, Source};
use crate::outcome::Allowance;
use crate::value::{Dialect, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    /// True and false, or 1 and 0 where 0 is falsy.
    Boolean,
    /// By the rule of the answer's own language.
    Truthy { is_swapped: bool },
    /// One value for true and another for false. With `may_err`, an error may be one of them.
    TwoValues { may_err: bool },
    /// The status 0 for true. With `may_err`, an error counts as another status.
    Status { is_swapped: bool, may_err: bool },
}

impl Truth {
    /// For a value, the plainest first.
    pub const VALUES: [Self; 5] = [
        Self::Boolean,
        Self::Truthy { is_swapped: false },
        Self::TwoValues { may_err: false },
        Self::Truthy { is_swapped: true },
        Self::TwoValues { may_err: true },
    ];

    pub fn statuses() -> impl Iterator<Item = Self> {
        let choices = itertools::iproduct!([false, true], [false, true]);
        choices.map(|(may_err, is_swapped)| Self::Status {
            is_swapped,
            may_err,
        })
    }

    /// What a golfer must confirm or a challenge allow, since a wrong answer may do the same.
    pub fn needs(self) -> Vec<Allowance> {
        let (is_swapped, may_err) = match self {
            Self::Boolean => (false, false),
            Self::Truthy { is_swapped } => (is_swapped, false),
            Self::TwoValues { may_err } => (false, may_err),
            Self::Status {
                is_swapped,
                may_err,
            } => (is_swapped, may_err),
        };
        let swap = is_swapped.then_some(Allowance::Swap);
        swap.into_iter()
            .chain(may_err.then_some(Allowance::Error))
            .collect()
    }

    /// Two values are given as text, since only other cases can show what they mean.
    pub fn read<'a>(self, source: Source, observed: &'a Observed, dialect: &Dialect) -> Answer<'a> {
        let has_failed_silently = observed.is_silent() && observed.exit != Exit::Clean;
        match (self, observed.text(source)) {
            (Self::Status { may_err: false, .. }, _) if observed.exit == Exit::Error => {
                Answer::Absent
            }
            // Some interpreters print an uncaught error where the output goes.
            (Self::Status { may_err: false, .. }, _)
                if observed.exit == Exit::Chosen && !observed.is_silent() =>
            {
                Answer::Absent
            }
            (Self::Status { is_swapped, .. }, _) => {
                Answer::Decision((observed.exit == Exit::Clean) != is_swapped)
            }
            (_, None) => Answer::Absent,
            (Self::TwoValues { may_err: false }, _)
                if has_failed_silently && observed.exit == Exit::Error =>
            {
                Answer::Absent
            }
            (Self::TwoValues { .. }, Some(text)) => Answer::Text(text),
            // A failure is never a falsy value, or a program could say no in two ways.
            _ if has_failed_silently => Answer::Absent,
            (Self::Truthy { is_swapped }, _) => {
                Answer::Decision(is_truthy(source, observed, dialect) != is_swapped)
            }
            (Self::Boolean, Some(text)) => {
                let value = dialect.read(&String::from_utf8_lossy(&text), false);
                match (&value, value.as_ref().and_then(Value::number)) {
                    (Some(Value::Bool(truth)), _) => Answer::Decision(*truth),
                    (_, Some("1")) => Answer::Decision(true),
                    (_, Some("0")) if !is_truthy(source, observed, dialect) => {
                        Answer::Decision(false)
                    }
                    _ => Answer::Unreadable,
                }
            }
        }
    }

    pub fn words(self) -> Option<String> {
        Some(match self {
            Self::Boolean | Self::TwoValues { may_err: false } => return None,
            Self::TwoValues { .. } => "two values, of which one may be an error".to_owned(),
            Self::Truthy { is_swapped } => format!("a truthy value for {}", !is_swapped),
            Self::Status {
                is_swapped,
                may_err: true,
            } => format!("ends with an error for {is_swapped}"),
            Self::Status { is_swapped, .. } => format!("exits with 0 for {}", !is_swapped),
        })
    }
}

/// Whether the answer's language takes what it left there for true. The word `false` never is.
pub fn is_truthy(source: Source, observed: &Observed, dialect: &Dialect) -> bool {
    let text = observed.text(source).unwrap_or_default();
    match source {
        Source::Argument(_) => observed.value(source).is_some_and(Value::is_truthy),
        _ if source.is_printed() => dialect.is_truthy(&String::from_utf8_lossy(&text)),
        _ => {
            observed.returned.is_some_and(|own| own.truthy) && !text.eq_ignore_ascii_case(b"false")
        }
    }
}
