//! What an answer can give for a case without doing any work. Each has the same place for every case.

use itertools::Itertools;

use crate::challenge::prepared::PreparedCase;
use crate::convention::spellings::{Pair, Spelling};
use crate::convention::{Conventions, InputFormat, Invocation, MOST_REORDERED};
use crate::text::without_newline;
use crate::value::Value;

/// How many of a case's inputs are tried one by one.
pub const MOST_INPUTS: usize = 8;

pub type Echoes = fn(&Conventions, &InputFormat, &PreparedCase) -> Values;
type Values = Option<Vec<Value>>;

/// All that it was given, and each part of that.
pub fn given(conventions: &Conventions, input: &InputFormat, case: &PreparedCase) -> Values {
    let (mut all, mut fields) = (Vec::new(), Vec::new());
    if let Invocation::Program { args, stdin, .. } = conventions.untyped_invocation(input, case)? {
        all.push(Value::Text(match &*stdin {
            "" => args.join(" "),
            text => without_newline(text).to_owned(),
        }));
        if !input.has_values() {
            return Some(all);
        }
        fields.extend(stdin.lines().map(str::to_owned).chain(args));
    }
    let mut values = conventions.values(input, case)?;
    all.push(Value::List(values.clone()));
    values.truncate(MOST_INPUTS);
    all.extend(values.iter().cloned());
    all.extend(conventions.likenesses(input, case));
    all.extend(orders(input, &values));
    if input.is_far_fetched() && values.len() > untouched(conventions, input, case)?.len().max(1) {
        // What a step has added, such as a list's sizes, stands first or last.
        let flat = values
            .iter()
            .flat_map(|own| own.items().unwrap_or(std::slice::from_ref(own)));
        let parts = [
            &values[1..],
            &values[..values.len() - 1],
            &flat.cloned().collect_vec(),
        ];
        all.extend(parts.map(|own| Value::List(own.to_vec())));
    }
    // A list that is spread over many lines has no one line of its own.
    if fields.len() == values.len() {
        all.extend(fields.into_iter().map(Value::Text));
    }
    Some(all)
}

/// What printing easily makes of that: an input in its own type again, or two numbers as one.
pub fn restored(conventions: &Conventions, input: &InputFormat, case: &PreparedCase) -> Values {
    let mut all = untouched(conventions, input, case)?;
    let pair = match &all[..] {
        [one] => one.clone(),
        _ => Value::List(all.clone()),
    };
    all.truncate(MOST_INPUTS);
    all.extend(orders(input, &all));
    all.retain(|_| input.is_far_fetched());
    // Where the outputs are fractions too, writing one may be all that the task is.
    let wants_number = case.outputs().iter().all(|own| !own.contains('/'));
    all.extend(Pair::Fraction.encode(&pair).filter(|_| wants_number));
    Some(all)
}

/// The inputs as one list in each order, if the format chooses theirs.
fn orders(input: &InputFormat, values: &[Value]) -> Vec<Value> {
    let is_free = input.reorders() && values.len() <= MOST_REORDERED;
    let all = values.iter().cloned().permutations(values.len());
    Vec::from_iter(all.take_while(|_| is_free).map(Value::List))
}

/// The inputs before any step.
fn untouched(conventions: &Conventions, input: &InputFormat, case: &PreparedCase) -> Values {
    conventions.values(&InputFormat::new(input.channel, input.start.clone()), case)
}
