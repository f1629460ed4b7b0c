//! Sharing a large crowd's work among threads.
//!
//! Work is cut into parts that depend on the crowd alone, and the results are merged in the order of the parts.
//! So no number of threads can change the game.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};

/// With no pool of its own, a game uses Bevy's [`ComputeTaskPool`].
#[derive(Resource, Clone, Default)]
pub struct Threads(pub Option<Arc<TaskPool>>);

impl Threads {
    /// Does `work` on each part, and `merge`s the results one at a time, in the order of the parts. Merging
    /// overlaps the work on later parts. A single part is done on this thread, so a small game wakes no other.
    pub fn share<P: Send, R: Send>(
        &self,
        parts: impl ExactSizeIterator<Item = P>,
        work: impl Fn(P) -> R + Sync,
        mut merge: impl FnMut(R) + Send,
    ) {
        if parts.len() <= 1 {
            for part in parts {
                merge(work(part));
            }
            return;
        }
        let unmerged = Mutex::new(Unmerged { next: 0, results: BTreeMap::new() });
        let merge = Mutex::new(merge);
        let merge_what_is_due = || {
            // A thread that finds another merging goes on to its next part.
            let Ok(mut merge) = merge.try_lock() else { return };
            let take = || unmerged.lock().expect(UNPOISONED).take_next();
            while let Some(result) = take() {
                merge(result);
            }
        };
        let pool = match &self.0 {
            Some(pool) => &**pool,
            None => ComputeTaskPool::get_or_init(TaskPool::default),
        };
        pool.scope(|scope| {
            for (number, part) in parts.enumerate() {
                let (work, unmerged) = (&work, &unmerged);
                scope.spawn(async move {
                    let result = work(part);
                    unmerged.lock().expect(UNPOISONED).results.insert(number, result);
                    merge_what_is_due();
                });
            }
        });
        merge_what_is_due();
    }
}

const UNPOISONED: &str = "nothing panics while it holds the results";

/// The results that have yet to be merged, by the number of their part.
struct Unmerged<R> {
    next: usize,
    results: BTreeMap<usize, R>,
}

impl<R> Unmerged<R> {
    fn take_next(&mut self) -> Option<R> {
        let result = self.results.remove(&self.next)?;
        self.next += 1;
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use bevy::tasks::TaskPoolBuilder;

    use super::*;

    #[test]
    fn results_are_merged_in_order_though_a_later_part_finishes_first() {
        let threads = Threads(Some(Arc::new(TaskPoolBuilder::new().num_threads(2).build())));
        let (meeting, mut merged) = (Barrier::new(2), Vec::new());
        let work = |part: usize| {
            if part == 0 || part == 9 {
                meeting.wait();
            }
            part
        };
        threads.share(0..10, work, |part| merged.push(part));
        assert_eq!(merged, Vec::from_iter(0..10));
    }
}
