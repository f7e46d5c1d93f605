//! The inputs in another order.

use itertools::Itertools;

use super::draft::{Draft, Setting};
use crate::convention::input::{Given, Step};

/// The most inputs that may come in any order.
pub const MOST_REORDERED: usize = 4;

/// For each input in turn, its written place.
struct Order(Vec<usize>);

pub fn offer(draft: &Draft, _: &Setting) -> Vec<Draft> {
    let count = draft.shapes.len();
    if count != draft.fewest || count > MOST_REORDERED {
        return Vec::new();
    }
    let reordered = |order: Vec<usize>| {
        let shapes = order.iter().map(|&at| draft.shapes[at].clone()).collect();
        let cost = if count > 2 { 2 } else { 1 };
        draft.then(cost, Order(order)).regrouped(shapes)
    };
    // The reverse order is the likeliest, and the written one is the draft itself.
    let orders = (0..count).rev().permutations(count);
    orders
        .filter(|order| !order.is_sorted())
        .map(reordered)
        .collect()
}

impl Step for Order {
    fn words(&self) -> String {
        match self.0.len() {
            2 => "the second input first".to_owned(),
            _ => format!(
                "the inputs in the order {}",
                self.0.iter().map(|at| at + 1).join(" ")
            ),
        }
    }

    fn reorders(&self) -> bool {
        true
    }

    fn apply(&self, mut given: Given) -> Option<Given> {
        (given.values.len() == self.0.len()).then_some(())?;
        given.values = self.0.iter().map(|&at| given.values[at].clone()).collect();
        Some(given)
    }
}
