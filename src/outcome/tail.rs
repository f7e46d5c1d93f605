//! The end of a long list, held once for all the lists that end alike.

use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Tail<T> {
    list: Arc<[T]>,
    start: usize,
}

impl<T: PartialEq> Tail<T> {
    /// These items as a part of this list, if it ends with them. If not, they take its place.
    pub(crate) fn share(&mut self, items: Vec<T>) -> Self {
        let length = items.len();
        if !self.list.ends_with(&items) {
            (self.list, self.start) = (items.into(), 0);
        }
        Self {
            list: Arc::clone(&self.list),
            start: self.list.len() - length,
        }
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.list[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_that_end_alike_are_held_once() {
        let mut known = Tail::default();
        let lists = [vec![2, 3], vec![1, 2, 3], vec![3], vec![4]];
        let tails = lists.clone().map(|items| known.share(items));
        assert_eq!(tails.each_ref().map(|tail| tail.items()), lists);
        assert!(Arc::ptr_eq(&tails[1].list, &tails[2].list));
    }
}
