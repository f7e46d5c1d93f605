//! The lengths of the lists as inputs too, or those of the strings if there is no list.

use itertools::iproduct;

use super::draft::{Draft, Setting};
use super::grouping::spread;
use crate::convention::input::{Argument, Given, Step};
use crate::value::{Shape, Value};

struct Lengths {
    sizes: Sizes,
    /// Whether a matrix's cells come in one list.
    is_flat: bool,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Each after its list.
    After,
    Before,
    /// All after the last input.
    Last,
    First,
    /// After the last input, and once for lists that are equally long.
    Once,
}

/// What is told of a matrix: its height alone, or its width too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sizes {
    Height,
    HeightAndWidth,
    WidthAndHeight,
}

pub fn offer(draft: &Draft, setting: &Setting) -> Vec<Draft> {
    use Place::{After, Before, First, Last, Once};
    let (arity, is_function) = (setting.arity, draft.input.is_function());
    let has_enough = is_function
        && !arity.wants_more
        && arity.required.is_some_and(|count| count <= draft.fewest);
    if has_enough || draft.has_more || !draft.has_depth(1) && !draft.has(Shape::is_text) {
        return Vec::new();
    }
    let has_texts = (draft.untyped.iter()).any(|shape| shape.item().is_some_and(Shape::is_text));
    let has_matrix = setting.pin.is_some() || draft.has_depth(2) || draft.has_lines || has_texts;
    let both = iproduct!(
        [false, true],
        [Sizes::HeightAndWidth, Sizes::WidthAndHeight]
    );
    let all = [(false, Sizes::Height)]
        .into_iter()
        .chain(both.filter(|_| has_matrix));
    // With one input, the other places are the same as the first two.
    let places = &[After, Before, Last, First, Once][..if draft.shapes.len() > 1 { 5 } else { 2 }];
    let with = |((is_flat, sizes), &place)| {
        let cost = if is_function { 1 } else { 2 }
            + u32::from(![After, Before].contains(&place))
            + u32::from(!draft.has_depth(1));
        let step = Lengths {
            sizes,
            is_flat,
            place,
        };
        draft.then(cost, step).with_more()
    };
    iproduct!(all, places).map(with).collect()
}

impl Lengths {
    fn measure(&self, list: &mut Value) -> Option<Vec<usize>> {
        let items = list.items()?;
        let width = |row: &Value| {
            let characters = row.text().map(|text| text.chars().count());
            row.items().map(<[_]>::len).or(characters)
        };
        let (rows, columns) = (items.len(), items.first().map_or(Some(0), width));
        let sizes = match (self.sizes, columns) {
            (Sizes::Height, _) | (_, None) => return Some(vec![rows]),
            _ if items.iter().any(|row| width(row) != columns) => return None,
            (Sizes::HeightAndWidth, Some(columns)) => vec![rows, columns],
            (Sizes::WidthAndHeight, Some(columns)) => vec![columns, rows],
        };
        if self.is_flat {
            *list = Value::List(spread(items.to_vec()).collect());
        }
        Some(sizes)
    }
}

impl Step for Lengths {
    fn words(&self) -> String {
        let cells = self.is_flat.then_some("the cells in one list, and ");
        let what = match self.sizes {
            Sizes::Height => "length",
            Sizes::HeightAndWidth => "height and width",
            Sizes::WidthAndHeight => "width and height",
        };
        let place = match self.place {
            Place::After => "after the list",
            Place::Before => "before the list",
            Place::Last => "last",
            Place::First => "first",
            Place::Once => "once, last",
        };
        format!("{}the {what} {place}", cells.unwrap_or_default())
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        let has_list = given.values.iter().any(|own| own.value.items().is_some());
        let (mut all, mut apart) = (Vec::new(), Vec::new());
        let told = |sizes: Vec<usize>| sizes.into_iter().map(Value::integer).map(Argument::from);
        for mut input in given.values {
            let sizes = match &input.value {
                Value::Text(text) if !has_list => vec![text.chars().count()],
                Value::List(_) | Value::Set(_) => self.measure(&mut input.value)?,
                _ => Vec::new(),
            };
            match self.place {
                Place::Before => all.extend(told(sizes).chain([input])),
                Place::After => all.extend([input].into_iter().chain(told(sizes))),
                _ => {
                    all.push(input);
                    apart.extend(Some(sizes).filter(|sizes| !sizes.is_empty()));
                }
            }
        }
        if self.place == Place::Once {
            apart.dedup();
            (apart.len() < 2).then_some(())?;
        }
        let is_first = self.place == Place::First;
        let at = if is_first { 0 } else { all.len() };
        all.splice(at..at, told(apart.concat()));
        (given.values, given.has_lengths) = (all, true);
        Some(given)
    }

    fn is_far_fetched(&self) -> bool {
        true
    }
}
