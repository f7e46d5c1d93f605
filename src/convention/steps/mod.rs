//! The steps of an input format, and the list of the formats that they make.
//!
//! The list starts from the notations. Each kind of step in turn adds its variants of every draft
//! so far, at a cost that says how unusual they are, and whatever grows too costly is left out.

mod calling;
mod draft;
mod grouping;
mod index;
mod layout;
mod lengths;
mod native;
mod order;
mod symbols;
mod types;

use super::input::{Channel, InputFormat};
use super::notation::Notation;
use crate::language::harness::Target;
pub use calling::Switch;
use draft::Draft;
pub use draft::{Arity, Setting};
pub use index::Index;
pub use native::likenesses;
pub use order::MOST_REORDERED;

/// The most that a format may cost, and the most if the usual one is nearly right.
const HIGHEST_COST: [u32; 2] = [7, 5];

/// The variants of a draft that one kind of step offers.
type Offer = fn(&Draft, &Setting) -> Vec<Draft>;

const FUNCTION: [Offer; 11] = [
    symbols::offer,
    index::offer,
    order::offer,
    grouping::offer,
    |draft, setting| types::offer(draft, setting, Target::Text),
    |draft, setting| types::offer(draft, setting, Target::Integer),
    |draft, setting| types::offer(draft, setting, Target::List),
    |draft, setting| types::offer(draft, setting, Target::Call),
    lengths::offer,
    calling::offer_buffers,
    calling::offer_currying,
];

const PROGRAM: [Offer; 7] = [
    symbols::offer,
    index::offer,
    order::offer,
    grouping::offer,
    |draft, setting| types::offer(draft, setting, Target::Text),
    |draft, setting| types::offer(draft, setting, Target::Integer),
    lengths::offer,
];

/// A channel's formats, the likeliest first. With a pin, those whose words start it, at any cost.
pub fn formats(setting: &Setting, channel: Channel) -> Vec<InputFormat> {
    let pin = setting.pin.map(str::to_lowercase);
    let highest = HIGHEST_COST[usize::from(setting.arity.is_nearly_met)];
    let is_wanted = |draft: &Draft| match &pin {
        Some(pin) => pin.starts_with(&draft.input.words().unwrap_or_default().to_lowercase()),
        None => draft.cost <= highest,
    };
    let notations = Notation::all(setting.cases).into_iter();
    let mut drafts = Vec::from_iter(notations.filter_map(|own| Draft::new(channel, own, setting)));
    let offers: &[Offer] = match channel {
        Channel::Function => &FUNCTION,
        Channel::Program(_) => &PROGRAM,
    };
    for offer in offers {
        for draft in std::mem::take(&mut drafts) {
            let is_spent = pin.is_none() && draft.cost >= highest && !setting.arity.wants_more;
            let variants = (!is_spent).then(|| offer(&draft, setting));
            let variants = variants
                .into_iter()
                .flatten()
                .map(|own| own.with_toll(setting));
            drafts.extend([draft].into_iter().chain(variants).filter(is_wanted));
        }
    }
    if let Channel::Program(via) = channel {
        let laid_out = |draft| layout::offer(draft, setting, via);
        drafts = drafts.iter().flat_map(laid_out).collect();
    }
    drafts.retain(|draft| channel != Channel::Function || draft.may_fill(setting.arity));
    drafts.sort_by_key(|draft| (draft.input.is_barred, draft.cost));
    drafts.into_iter().map(|draft| draft.input).collect()
}
