//! Other symbols for the few that a picture, a list or some labels among the inputs have.

use itertools::Itertools;

use super::draft::{Draft, Setting};
use crate::convention::freedom::Freedom;
use crate::convention::input::{Given, Start, Step};
use crate::outcome::Allowance;
use crate::value::{Reader, Shape, Value};

/// With more, there would be too many orders to try.
const MOST_SYMBOLS: usize = 4;

#[derive(Clone)]
struct Renamed {
    from: Vec<Value>,
    to: Vec<Value>,
    /// For each input, what its symbols are, if it has few.
    units: Vec<Option<Unit>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    /// Whole texts, or the items of a list.
    Leaves,
    Characters,
    /// The characters of a text of several lines.
    Cells,
}

/// The numbers from 0 in each order, as numbers and as digits, or else the symbols that a pin names.
pub fn offer(draft: &Draft, setting: &Setting) -> Vec<Draft> {
    let Start::Values(notation) = &draft.input.start else {
        return Vec::new();
    };
    let rows = Vec::from_iter(setting.cases.iter().filter_map(|case| notation.read(case)));
    let column = |place: usize| rows.iter().filter_map(move |row| row.get(place));
    let symbols = |place, unit| column(place).flat_map(move |value| symbols(value, unit));
    let are_few = |place, unit| {
        let count = symbols(place, unit).unique().take(MOST_SYMBOLS + 1).count();
        count <= MOST_SYMBOLS && symbols(place, unit).nth(count).is_some()
    };
    let unit = |(place, shape): (usize, &Shape)| {
        let units: &[Unit] = match shape.leaf() {
            _ if shape.is_number() => &[],
            _ if column(place).any(Value::has_lines) => &[Unit::Cells],
            Shape::Text { single: false } => &[Unit::Characters, Unit::Leaves],
            _ => &[Unit::Leaves],
        };
        units.iter().copied().find(|&unit| are_few(place, unit))
    };
    let units = Vec::from_iter(draft.shapes.iter().enumerate().map(unit));
    let all = (units.iter().enumerate()).filter_map(|(place, unit)| Some(symbols(place, (*unit)?)));
    let from = Vec::from_iter(all.flatten().unique().sorted_by_key(Value::to_string));
    if !(2..=MOST_SYMBOLS).contains(&from.len()) {
        return Vec::new();
    }
    let types: [fn(usize) -> Value; 2] = [Value::integer, |own| Value::Text(own.to_string())];
    let orders = |make| (0..from.len()).map(make).permutations(from.len());
    let choices = match setting.pin {
        Some(pin) => Vec::from_iter(pinned(pin).filter(|to| to.len() == from.len())),
        None => types.into_iter().flat_map(orders).collect(),
    };
    let with = |to: Vec<Value>| {
        let cost = 1 + u32::from(to[0].text().is_some());
        let (from, units) = (from.clone(), units.clone());
        let step = Renamed { from, to, units };
        let shape = |place| {
            let renamed = column(place).filter_map(|own| step.input(place, own));
            Shape::of(&Vec::from_iter(renamed))
        };
        let shapes = (0..draft.shapes.len()).map(shape).collect();
        draft.then(cost, step.clone()).regrouped(shapes)
    };
    choices.into_iter().map(with).collect()
}

fn symbols(value: &Value, unit: Unit) -> Vec<Value> {
    match (value.items(), value.text().filter(|_| unit != Unit::Leaves)) {
        (Some(items), _) => items.iter().flat_map(|own| symbols(own, unit)).collect(),
        (_, Some(text)) => {
            let characters = text.chars().filter(|&c| c != '\n').unique();
            characters.map(|c| Value::Text(c.into())).collect()
        }
        _ => vec![value.clone()],
    }
}

/// The distinct symbols after `the symbols [...] as`.
fn pinned(pin: &str) -> Option<Vec<Value>> {
    let mut reader = Reader::new(pin.split_once("the symbols")?.1);
    reader.skip().ok().filter(|()| reader.take("as"))?;
    let to = Value::read(&mut reader).ok()?.items()?.to_vec();
    to.iter().all_unique().then_some(to)
}

impl Renamed {
    fn input(&self, place: usize, value: &Value) -> Option<Value> {
        match self.units.get(place).or(self.units.last())? {
            Some(unit) => value.map_leaves(&|leaf| self.leaf(leaf, *unit)),
            None => Some(value.clone()),
        }
    }

    /// A text stays one if its new symbols are characters too.
    fn leaf(&self, leaf: &Value, unit: Unit) -> Option<Value> {
        let place = |own: &Value| self.from.iter().position(|it| it == own);
        if unit == Unit::Leaves {
            return Some(self.to[place(leaf)?].clone());
        }
        let symbol = |c: char| Some(self.to[place(&Value::Text(c.into()))?].clone());
        let row = |line: &str| line.chars().map(symbol).collect();
        let rows: Vec<Vec<Value>> = leaf.text()?.split('\n').map(row).collect::<Option<_>>()?;
        Some(if Shape::of(&self.to) == (Shape::Text { single: true }) {
            let line = |row: &Vec<Value>| String::from_iter(row.iter().filter_map(Value::text));
            Value::Text(rows.iter().map(line).join("\n"))
        } else if unit == Unit::Cells {
            Value::List(rows.into_iter().map(Value::List).collect())
        } else {
            Value::List(rows.concat())
        })
    }
}

impl Step for Renamed {
    fn words(&self) -> String {
        let [from, to] = [&self.from, &self.to].map(|own| Value::List(own.clone()));
        format!("the symbols {from} as {to}")
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        for (place, argument) in given.values.iter_mut().enumerate() {
            argument.value = self.input(place, &argument.value)?;
        }
        Some(given)
    }

    fn is_far_fetched(&self) -> bool {
        true
    }

    fn freedom(&self) -> Option<Freedom> {
        Some(Freedom::Allow(Allowance::Symbols))
    }
}
