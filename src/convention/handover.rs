//! Writes a case out in an input format, as a program's input or a function's call.

use std::sync::Arc;

use super::conventions::Conventions;
use super::input::{Argument, Channel, Given, InputFormat, Start};
use super::invocation::{Call, Invocation, Signature};
use super::steps::likenesses;
use crate::challenge::Checker;
use crate::challenge::comparison::Kind;
use crate::challenge::prepared::PreparedCase;
use crate::language::harness::Harness;
use crate::outcome::Via;
use crate::reference::detection::Delivery;
use crate::value::{Shape, Value};

impl Conventions<'_> {
    /// What a submission is given for a case. There is nothing if the format would lose some of it.
    pub fn invocation(&self, input: &InputFormat, case: &PreparedCase) -> Option<Invocation> {
        let mut invocation = self.untyped_invocation(input, case)?;
        if let Invocation::Function(call) = &mut invocation
            && self.harness.is_some_and(Harness::has_templates)
        {
            let work_out = || Arc::new(self.signature(input, call.forms.clone()));
            call.signature = Arc::clone(input.signature.get_or_init(work_out));
        }
        Some(invocation)
    }

    /// The same, without the signature, which takes all the cases to work out.
    pub fn untyped_invocation(
        &self,
        input: &InputFormat,
        case: &PreparedCase,
    ) -> Option<Invocation> {
        let given = self.given(input, case)?;
        let (has_values, (fields, between)) = (input.has_values(), given.fields);
        let has_newline = !given.lacks_newline && !fields.is_empty();
        let values = given.values.iter();
        let has_forms = values.clone().any(|own| !own.forms.is_empty());
        let forms = values.clone().filter(|_| has_forms);
        Some(match input.channel {
            Channel::Function => Invocation::Function(Call {
                arguments: match has_values {
                    true => values.map(|own| own.value.to_string()).collect(),
                    false => self.written_arguments(input, case),
                },
                forms: forms.map(|own| own.forms.join(" ")).collect(),
                take: self.terms_wanted(input, case).unwrap_or(0),
                changes: self.challenge.flexible,
                curry: given.is_curried,
                deep: given.is_deep,
                signature: Arc::default(),
            }),
            Channel::Program(via) if !has_values => {
                let text = match (case.instance, &input.start) {
                    (Some(instance), Start::Puzzle(format)) => instance.input(format),
                    _ if given.lacks_newline => case.input_text().to_owned(),
                    _ => case.input.to_owned(),
                };
                self.written_program(input, via, case, text)
            }
            Channel::Program(Via::Argument) => Invocation::program(fields, String::new()),
            Channel::Program(Via::Stdin) => Invocation::Program {
                args: Vec::new(),
                stdin: fields.join(between) + if has_newline { "\n" } else { "" },
                endless: input.is_endless(),
            },
        })
    }

    /// The inputs that a submission gets for a case, as values.
    pub fn values(&self, input: &InputFormat, case: &PreparedCase) -> Option<Vec<Value>> {
        if input.has_values() {
            let given = self.given(input, case)?.values;
            return Some(given.into_iter().map(|own| own.value).collect());
        }
        let arguments = self.written_arguments(input, case);
        arguments.iter().map(|json| Value::parse(json)).collect()
    }

    /// What else those inputs are in the language's own types, if the format asks for any.
    pub fn likenesses(&self, input: &InputFormat, case: &PreparedCase) -> Vec<Value> {
        let given = self.given(input, case).unwrap_or_default().values;
        let of = |name: &String| Some(self.harness?.forms.get(name)?.of);
        let each = |own: &Argument| {
            let targets = own.forms.iter().filter_map(of);
            Vec::from_iter(targets.flat_map(|target| likenesses(target, &own.value)))
        };
        given.iter().flat_map(each).collect()
    }

    /// How many terms a submission that gives all of a sequence must give for a case.
    pub fn terms_wanted(&self, input: &InputFormat, case: &PreparedCase) -> Option<usize> {
        Some(input.further_terms()? + self.place(case)? + 1)
    }

    /// After how many words a submission that may print without end is stopped on a case.
    pub fn enough_words(&self, input: &InputFormat, case: &PreparedCase) -> Option<usize> {
        // Any other format is wrong long before so many, whatever stands between its terms.
        let is_bounded = self.challenge.sequence || !input.is_function();
        let place = self.place(case).filter(|_| is_bounded);
        let too_many = || Some(place?.saturating_mul(4).saturating_add(1000));
        let terms = self.terms_wanted(input, case).or_else(too_many)?;
        Some(terms.saturating_mul(self.sequence.as_ref()?.most_words))
    }

    fn given(&self, input: &InputFormat, case: &PreparedCase) -> Option<Given> {
        let values = match &input.start {
            Start::Values(notation) => notation.read(case)?,
            _ => Vec::new(),
        };
        let start = Given {
            values: values.into_iter().map(Argument::from).collect(),
            term: self.place(case),
            ..Given::default()
        };
        (input.steps.iter()).try_fold(start, |given, step| step.apply(given))
    }

    fn written_arguments(&self, input: &InputFormat, case: &PreparedCase) -> Vec<String> {
        let are_values = self.challenge.flexible || self.challenge.checker.compares(Kind::Json);
        match (case.instance, &input.start) {
            (Some(instance), &Start::PuzzleArguments(count)) => {
                let all = instance.arguments();
                all.iter().take(count).map(ToString::to_string).collect()
            }
            (Some(instance), Start::Puzzle(format)) => lines(&instance.input(format)),
            _ => case.arguments(are_values),
        }
    }

    fn written_program(
        &self,
        input: &InputFormat,
        via: Via,
        case: &PreparedCase,
        text: String,
    ) -> Invocation {
        let delivery = self.challenge.puzzle().zip(input.puzzle_format());
        if delivery.is_some_and(|(puzzle, format)| puzzle.delivery(format) == Delivery::Arguments) {
            return Invocation::program(lines(&text), String::new());
        }
        let mut args = case.case.args.clone();
        // Such a language's programs are functions of their arguments.
        let takes_values = self.submission.language.input_via == Via::Argument;
        match &case.case.call {
            _ if via == Via::Stdin => return Invocation::program(args, text),
            Some(values) if takes_values && values.len() > 1 => args.extend_from_slice(values),
            _ if text.is_empty() => {}
            _ => args.push(text.strip_suffix('\n').unwrap_or(&text).to_owned()),
        }
        Invocation::program(args, String::new())
    }

    fn signature(&self, input: &InputFormat, mut forms: Vec<String>) -> Signature {
        let mut arguments: Vec<Shape> = Vec::new();
        let cases = self.sample.iter();
        for values in cases.filter_map(|case| self.values(input, case)) {
            arguments.resize(arguments.len().max(values.len()), Shape::Unknown);
            for (shape, value) in arguments.iter_mut().zip(&values) {
                *shape = std::mem::take(shape).with(value);
            }
        }
        let result = match (&self.challenge.checker, self.expected.views.first()) {
            (Checker::Decision { .. }, _) => Shape::Bool,
            (_, view) => view.map_or(Shape::Unknown, |(_, values)| Shape::of(values)),
        };
        forms.resize(arguments.len(), String::new());
        Signature {
            arguments,
            forms,
            result,
        }
    }
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}
