//! Works through a list on several threads, and hands over the results in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope};

use parking_lot::{Condvar, Mutex};

/// How many results may wait behind a slow one.
const LOOK_AHEAD: usize = 256;

/// A number of threads, which nested lists share: those that run out of submissions help with the
/// cases of the last ones.
pub struct Pool {
    /// How many more may start.
    spare: AtomicUsize,
}

/// Tells a piece of work whether its result is still wanted.
pub type IsWanted<'a> = &'a dyn Fn() -> bool;

/// The state of one list.
struct Queue<W, T, K> {
    work: W,
    next: AtomicUsize,
    /// It drops to 0 once no more is wanted.
    end: AtomicUsize,
    /// The number that is due, the results that came early, and what takes them.
    line: Mutex<(usize, BTreeMap<usize, T>, K)>,
    advanced: Condvar,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self {
            spare: AtomicUsize::new(threads.saturating_sub(1)),
        }
    }

    /// How many threads a list would have now.
    pub fn available(&self) -> usize {
        1 + self.spare.load(Relaxed)
    }

    /// Calls `work` for each number from the lowest up, and hands the results to `take` in that
    /// order. Stops early once `take` returns false.
    pub fn in_order<T: Send>(
        &self,
        numbers: Range<usize>,
        work: impl Fn(usize, IsWanted) -> T + Sync,
        take: impl FnMut(usize, T) -> bool + Send,
    ) {
        let queue = Queue {
            work,
            next: numbers.start.into(),
            end: numbers.end.into(),
            line: Mutex::new((numbers.start, BTreeMap::new(), take)),
            advanced: Condvar::new(),
        };
        thread::scope(|scope| self.serve(scope, &queue));
    }

    /// The results of `work` for all numbers below `count`.
    pub fn map<T: Send>(&self, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let mut results = Vec::with_capacity(count);
        let take = |_, result| {
            results.push(result);
            true
        };
        self.in_order(0..count, |number, _| work(number), take);
        results
    }

    fn serve<'s, W, T: Send, K>(&'s self, scope: &'s Scope<'s, '_>, queue: &'s Queue<W, T, K>)
    where
        W: Fn(usize, IsWanted) -> T + Sync,
        K: FnMut(usize, T) -> bool + Send,
    {
        loop {
            let number = queue.next.fetch_add(1, Relaxed);
            let is_wanted = || number < queue.end.load(Relaxed);
            let is_early = |line: &mut (usize, _, _)| is_wanted() && number >= line.0 + LOOK_AHEAD;
            queue.advanced.wait_while(&mut queue.line.lock(), is_early);
            if !is_wanted() {
                return;
            }
            let has_more = queue.next.load(Relaxed) < queue.end.load(Relaxed);
            let claim = || (self.spare).fetch_update(Relaxed, Relaxed, |own| own.checked_sub(1));
            if has_more && claim().is_ok() {
                // If the machine refuses a thread, the work goes on with fewer.
                _ = thread::Builder::new().spawn_scoped(scope, move || {
                    self.serve(scope, queue);
                    self.spare.fetch_add(1, Relaxed);
                });
            }
            let result = (queue.work)(number, &is_wanted);
            let (due, early, take) = &mut *queue.line.lock();
            early.insert(number, result);
            while *due < queue.end.load(Relaxed)
                && let Some(result) = early.remove(due)
            {
                if !take(*due, result) {
                    queue.end.store(0, Relaxed);
                }
                *due += 1;
            }
            queue.advanced.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_come_in_order_and_end_where_they_are_refused() {
        let mut taken = Vec::new();
        let slower_first =
            |number: usize, _: IsWanted| thread::sleep(Duration::from_millis(20 - number as u64));
        Pool::new(4).in_order(2..20, slower_first, |number, ()| {
            taken.push(number);
            number < 9
        });
        assert_eq!(taken, (2..=9).collect::<Vec<_>>());
    }

    #[test]
    fn only_so_many_results_wait_behind_a_slow_one() {
        let begun = AtomicUsize::new(0);
        let work = |number| {
            begun.fetch_add(1, Relaxed);
            while number == 0 && begun.load(Relaxed) < LOOK_AHEAD {
                thread::yield_now();
            }
            if number == 0 {
                thread::sleep(Duration::from_millis(50));
            }
            begun.load(Relaxed)
        };
        assert_eq!(Pool::new(3).map(4 * LOOK_AHEAD, work)[0], LOOK_AHEAD);
    }

    #[test]
    fn nested_lists_share_the_threads() {
        let (pool, busy) = (Pool::new(3), AtomicUsize::new(0));
        let work = |_| {
            let company = 1 + busy.fetch_add(1, Relaxed);
            thread::sleep(Duration::from_millis(2));
            busy.fetch_sub(1, Relaxed);
            company
        };
        let most = pool
            .map(4, |_| pool.map(10, work))
            .concat()
            .into_iter()
            .max();
        assert!(most <= Some(3) && pool.available() == 3, "{most:?}");
    }
}
