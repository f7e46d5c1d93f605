//! The input formats that a submission's sidecar and its challenge leave open.

use std::collections::HashMap;

use super::conventions::Conventions;
use super::input::{Channel, InputFormat, Start};
use super::puzzle;
use super::steps::{self, Arity, Setting, Switch};
use crate::language::Function;
use crate::language::harness::Harness;
use crate::outcome::Via;
use crate::value::Value;

/// The most formats of one channel that are listed, and the most barred ones after them. The second
/// pair holds where the usual format is nearly right.
const MOST_FORMATS: [[usize; 2]; 2] = [[600, 60], [100, 30]];

/// The channels that a source may be using, the likeliest first. `programs` are those of a full
/// program, and `function` is what has been declared.
pub fn channels(
    mut programs: Vec<Channel>,
    function: Option<&Function>,
    (harness, source): (Option<&Harness>, &[u8]),
) -> Vec<Channel> {
    match (function, harness) {
        (Some(Function::Any | Function::Named(_)), _) => return vec![Channel::Function],
        // Where a full program can be told by its text, this is none.
        (None, Some(harness)) if !harness.is_program(source) => {
            let place = usize::from(harness.program.is_none()).min(programs.len());
            programs.insert(place, Channel::Function);
        }
        _ => {}
    }
    programs
}

impl Conventions<'_> {
    /// The channels in which it may be a full program, the likeliest first.
    pub fn programs(&self) -> Vec<Channel> {
        let (declared, language) = (self.declared, &self.submission.language);
        let has_choice = self.challenge.flexible || self.challenge.puzzle().is_some();
        let vias = match (declared.input_via, language.input_via) {
            (Some(via), _) => vec![via],
            (_, via) if !has_choice || language.refuses_arguments => vec![via],
            (_, Via::Stdin) => vec![Via::Stdin, Via::Argument],
            (_, Via::Argument) => vec![Via::Argument, Via::Stdin],
        };
        let mut programs = Vec::from_iter(vias.into_iter().map(Channel::Program));
        programs.retain(|&channel| !self.plain_inputs(channel).is_empty());
        programs
    }

    fn channels(&self) -> Vec<Channel> {
        let harness = self.harness.filter(|_| self.declared.suits_function);
        let source = (harness, &*self.submission.source);
        channels(self.programs(), self.declared.function.as_ref(), source)
    }

    /// The formats of a channel that a fixed challenge allows too, the usual one first.
    pub fn plain_inputs(&self, channel: Channel) -> Vec<InputFormat> {
        match self.challenge.puzzle() {
            Some(puzzle) => puzzle::inputs(puzzle, self.declared, channel),
            None => vec![InputFormat::new(channel, Start::Written)],
        }
    }

    /// The formats that are each tried in full, the usual one first.
    pub fn first_inputs(&self) -> Vec<InputFormat> {
        let mut pinned = Vec::new();
        if let Some(pin) = &self.declared.input_words {
            let lower = pin.to_lowercase();
            pinned = self.all_inputs(Some(pin));
            pinned.retain(|input| input.words().is_some_and(|own| own.to_lowercase() == lower));
            // No pin grants a freedom, so the failure is shown as it is without that one.
            if !pinned.iter().any(|input| input.is_barred) {
                return pinned;
            }
        }
        let (usual, is_puzzle) = (self.programs(), self.challenge.puzzle().is_some());
        let mut channels = self.channels();
        channels.retain(|own| is_puzzle || *own == Channel::Function || usual.first() == Some(own));
        let mut inputs = Vec::from_iter(channels.iter().flat_map(|&own| self.plain_inputs(own)));
        // One run as a program shows whether it may be a function.
        if let Some(rest) = inputs.get_mut(1..) {
            rest.sort_by_key(|input| !input.is_function());
        }
        [inputs, pinned].concat()
    }

    /// The rest of a channel's formats that an answer may pass by, the likeliest first.
    pub fn other_inputs(
        &self,
        channel: Channel,
        arity: Arity,
    ) -> impl Iterator<Item = InputFormat> {
        self.possible_inputs(channel, arity)
            .take_while(|input| !input.is_barred)
    }

    /// Those, and then the barred ones. One that gives every case just as an earlier format does is
    /// left out.
    pub fn possible_inputs(
        &self,
        channel: Channel,
        arity: Arity,
    ) -> impl Iterator<Item = InputFormat> {
        let declared = self.declared;
        let is_pinned = declared.input_words.is_some() || declared.input_format.is_some();
        let (first, cases) = (self.first_inputs(), self.first_cases());
        let others = match self.challenge.flexible && !is_pinned {
            true => self.listed(channel, arity, None),
            false => Vec::new(),
        };
        let mut by_first_case: HashMap<_, Vec<InputFormat>> = HashMap::new();
        let mut room = MOST_FORMATS[usize::from(arity.is_nearly_met)];
        others.into_iter().filter(move |input| {
            let room = &mut room[usize::from(input.is_barred)];
            let given = |input, case| self.untyped_invocation(input, case);
            let case = cases.first().filter(|_| *room > 0);
            let Some(key) = case.and_then(|case| given(input, case)) else {
                return false;
            };
            let alike = by_first_case.entry(key).or_default();
            let is_same = |own| (cases.iter()).all(|case| given(input, case) == given(own, case));
            let is_new = !alike.iter().any(is_same);
            alike.extend(is_new.then(|| input.clone()));
            *room -= usize::from(is_new);
            is_new && !first.contains(input)
        })
    }

    /// The same format with no limit on recursion, where that can be lifted.
    pub fn deeper(&self, input: &InputFormat) -> Option<InputFormat> {
        let can_lift = self.harness.is_some_and(|harness| harness.deep) && input.is_function();
        let is_open = self.challenge.flexible && self.challenge.puzzle().is_none();
        (can_lift && is_open && !input.has(&Switch::Deep)).then(|| input.then(Switch::Deep))
    }

    /// Every format that a sidecar could name, or at least those that this `pin` could.
    pub(super) fn all_inputs(&self, pin: Option<&str>) -> Vec<InputFormat> {
        let any = Arity {
            wants_more: true,
            ..Arity::default()
        };
        let channels = self.channels().into_iter();
        let listed = channels.flat_map(|own| self.listed(own, any, pin));
        let with_deeper = |input| self.deeper(&input).into_iter().chain([input]);
        listed.flat_map(with_deeper).collect()
    }

    fn listed(&self, channel: Channel, arity: Arity, pin: Option<&str>) -> Vec<InputFormat> {
        let plain = self.plain_inputs(channel);
        if let Some(puzzle) = self.challenge.puzzle() {
            return [plain, puzzle::other_inputs(puzzle, channel)].concat();
        }
        let source = &self.submission.source;
        let natives = self.harness.map(|own| own.forms_for(source));
        let is_list = |own: &Value| own.contains(&|part| matches!(part, Value::List(_)));
        let mut outputs = self.expected.views.iter().flat_map(|(_, values)| values);
        let floats_if = self.harness.and_then(|own| own.floats_if.as_ref());
        let setting = Setting {
            challenge: self.challenge,
            wants_order: !self.challenge.any_order && outputs.any(is_list),
            cases: self.first_cases(),
            first_term: self.sequence.as_ref().map(|sequence| sequence.first),
            natives: natives.into_iter().flatten().collect(),
            wants_floats: pin.is_some() || floats_if.is_none_or(|it| it.is_in(source)),
            list_syntax: self.submission.language.list_syntax.as_ref(),
            arity,
            pin,
        };
        let mut inputs = steps::formats(&setting, channel);
        inputs.retain(|input| input.words().is_some());
        if channel == Channel::Program(Via::Stdin) {
            inputs.insert(inputs.len().min(8), plain[0].then(Switch::NoNewline));
        }
        [plain, inputs].concat()
    }
}
