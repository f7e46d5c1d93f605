//! Makes a new input into a case that is given to an answer just as the written ones are.

use crate::case::Case;
use crate::value;

/// A function's arguments for an input, as [`Case::call`] has them.
type Caller = fn(&str) -> Option<Vec<String>>;

/// The ways in which the case files get a function's arguments from an input.
const CALLERS: [Caller; 5] = [
    value::arguments,
    |text| Some(value::named_arguments(text)?.1),
    |text| value::arguments(text.strip_prefix('[')?.strip_suffix(']')?),
    |text| Some(vec![value::quote(text)]),
    |text| {
        (value::arguments(text).filter(|values| values.len() > 1))
            .or_else(|| Some(vec![value::quote(text)]))
    },
];

pub struct Model {
    /// The first written case that has an input.
    first: Case,
    caller: Option<Caller>,
}

impl Model {
    /// There is none if no case has an input.
    pub fn of(written: &[&Case]) -> Option<Self> {
        let has_input = |case: &&&Case| !case.args.is_empty() || !case.bare_input().is_empty();
        let first = Case::clone(written.iter().find(has_input)?);
        let calls = || written.iter().filter(|case| case.call.is_some());
        let explains = |caller: &Caller| calls().all(|case| caller(case.bare_input()) == case.call);
        let caller = CALLERS.into_iter().find(explains);
        Some(Self {
            caller: caller.filter(|_| first.call.is_some()),
            first,
        })
    }

    /// Completes a case whose input lacks its final newline. There is none if that is in another notation.
    pub fn complete(&self, mut case: Case) -> Option<Case> {
        if let Some(caller) = self.caller {
            case.call = Some(caller(&case.input)?);
        }
        case.pasted_call = self.first.pasted_call.as_ref().and_then(|whole| {
            let (before, after) = whole.rsplit_once(self.first.input.trim_end())?;
            Some([before, &case.input, after].concat())
        });
        case.input
            .extend(self.first.input.ends_with('\n').then_some('\n'));
        (case.added_newline, case.is_made_up) = (self.first.added_newline, true);
        Some(case)
    }
}
