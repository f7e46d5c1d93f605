//! Holds a submission to one output format over all its cases.

use std::sync::{Arc, OnceLock};

use crate::checker::{CheckResult, Choices};
use crate::convention::{Kind, OutputFormat, Source, Style};
use crate::outcome::Evidence;
use crate::reference::Rejection;

/// What was found of one run's output under one format.
#[derive(Clone, Debug)]
pub enum Finding {
    Checked(CheckResult),
    /// The run gave no whole answer, and nothing so far is wrong. With how far it got, if that is known.
    Unfinished(Option<(String, Vec<Evidence>)>),
}

impl Finding {
    pub fn rejection(&self) -> Option<&Rejection> {
        match self {
            Self::Checked(result) => result.rejection.as_ref(),
            Self::Unfinished(_) => None,
        }
    }

    pub fn is_right(&self) -> bool {
        matches!(self, Self::Checked(result) if result.rejection.is_none())
    }
}

impl From<Rejection> for Finding {
    fn from(rejection: Rejection) -> Self {
        Self::Checked(rejection.into())
    }
}

/// Each with the place of its format in [`Survivors::formats`]. A format that found nothing has none.
pub type Findings = Vec<(usize, Finding)>;

/// The output formats under which every output so far has been right.
#[derive(Clone)]
pub struct Survivors {
    /// All that there were at the start, the usual one first.
    pub formats: Arc<[OutputFormat]>,
    /// Each by its place, with what the answer has chosen under it, if anything.
    alive: Vec<(usize, Option<Box<Choices>>)>,
    /// The places of those that fit the first few cases, once that is known. Runs under way check no others.
    pub after_first: OnceLock<Vec<usize>>,
}

impl Survivors {
    pub fn new(formats: impl Into<Arc<[OutputFormat]>>) -> Self {
        let formats = formats.into();
        Self {
            alive: (0..formats.len()).map(|place| (place, None)).collect(),
            formats,
            after_first: OnceLock::new(),
        }
    }

    /// Those of a puzzle that has learnt these formats so far.
    pub fn learnt(formats: Vec<String>) -> Self {
        Self::new(vec![OutputFormat::new(
            Source::Printed,
            Style::Learnt(formats),
        )])
    }

    /// The places of those that still fit.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.alive.iter().map(|&(place, _)| place)
    }

    /// The same rejection under each of those.
    pub fn rejected(&self, rejection: &Rejection) -> Findings {
        Vec::from_iter(self.places().map(|place| (place, rejection.clone().into())))
    }

    /// The most usual one that still fits.
    pub fn leader(&self) -> Option<&OutputFormat> {
        self.places().next().map(|place| &self.formats[place])
    }

    /// Drops those that need more, so that no later case can pass by them unnoticed.
    pub fn keep_only(&mut self, kind: Kind) {
        self.alive
            .retain(|&(place, _)| self.formats[place].kind <= kind);
    }

    /// What the answer has chosen, in words, if that is worth telling.
    pub fn choices(&self) -> Option<String> {
        self.alive.first()?.1.as_ref()?.words()
    }

    /// Keeps the formats under which this output is right too, and gives those that were ahead of
    /// them. If there is none, all are kept, and the result is none.
    pub fn narrow(&mut self, case: &str, findings: &Findings) -> Option<Self> {
        let is_right = |(place, choices): &(usize, _)| {
            find(findings, *place)
                .is_some_and(|own| own.is_right() && contradiction(choices, own).is_none())
        };
        let leader = self.alive.iter().position(is_right)?;
        let overtaken = self.alive.drain(..leader).collect();
        self.alive.retain(is_right);
        for (place, choices) in &mut self.alive {
            if let Some(Finding::Checked(result)) = find(findings, *place)
                && (result.answer.is_some() || !result.symbols.is_empty())
            {
                choices.get_or_insert_default().record(case, result);
            }
        }
        Some(Self {
            formats: Arc::clone(&self.formats),
            alive: overtaken,
            after_first: OnceLock::new(),
        })
    }

    /// The finding of the first format that fits, or else the nearest miss, and its format.
    pub fn nearest(&self, findings: &Findings) -> (Option<&OutputFormat>, Finding) {
        let found = self.alive.iter().filter_map(|(place, choices)| {
            let finding = find(findings, *place)?;
            Some((
                &self.formats[*place],
                contradiction(choices, finding),
                finding,
            ))
        });
        let nearest = found.min_by_key(|(format, contradiction, finding)| {
            let rejection = contradiction.as_ref().or(finding.rejection());
            rejection.map(|own| {
                (
                    format.kind == Kind::Freedom,
                    own.distance >= Rejection::MISTYPED,
                    format.kind,
                    !format.is_usual,
                    own.distance,
                )
            })
        });
        let Some((format, contradiction, finding)) = nearest else {
            return (None, self.why_nothing().into());
        };
        let mut finding = contradiction.map_or_else(|| finding.clone(), Finding::from);
        let right = findings.iter().find(|(_, finding)| finding.is_right());
        if let Finding::Checked(CheckResult {
            rejection: Some(rejection),
            ..
        }) = &mut finding
            && let Some(held) = format.puzzle_format()
            && let Some(other) = right.and_then(|&(other, _)| self.formats[other].puzzle_format())
        {
            rejection.message += &format!(
                " (right as `{other}`, but earlier cases were `{held}`, and one format must hold for all)"
            );
        }
        (Some(format), finding)
    }

    fn why_nothing(&self) -> Rejection {
        let (reason, message) = match self.formats.first().map(|format| format.source) {
            None => (
                "convention.copies",
                "given its input in this way, an answer could pass by handing it back",
            ),
            Some(Source::ReturnedData) => (
                "function.not-data",
                "the function must return plain lists, numbers, booleans or strings",
            ),
            _ => (
                "function.mixed-output",
                "the function returns its output in some cases and not in others",
            ),
        };
        Rejection::unreadable(reason, message)
    }
}

fn find(findings: &Findings, place: usize) -> Option<&Finding> {
    let at = findings
        .binary_search_by_key(&place, |(own, _)| *own)
        .ok()?;
    Some(&findings[at].1)
}

fn contradiction(choices: &Option<Box<Choices>>, finding: &Finding) -> Option<Rejection> {
    match finding {
        Finding::Checked(result) => choices
            .as_deref()
            .unwrap_or(&Choices::default())
            .contradiction(result),
        Finding::Unfinished(_) => None,
    }
}
