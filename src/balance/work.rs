//! Counting a built-in player's work, and sharing it among the cores.
//!
//! The counts depend only on what is done, so the same effort gives the same answer on any machine.

use bevy::tasks::futures_lite::future::yield_now;

use crate::field::FlowFields;
use crate::level::Level;
use crate::sim::Simulation;

/// The work between two yields.
const SLICE: u64 = 500;

/// A unit is about a microsecond on the machine of the benchmarks.
#[derive(Default)]
pub struct Meter {
    pub spent: u64,
    /// The thousandths of a unit that ticks have left over.
    fraction: u64,
    yielded_at: u64,
}

impl Meter {
    /// Counts a tick of the real game, and the orders before it. With raiders, each order has them plan again.
    pub fn count_tick(&mut self, game: &Simulation, orders: usize) {
        let level: &Level = game.level();
        let order: usize =
            if level.parties.is_empty() { 10 } else { 40 * level.objectives().len() };
        self.fraction += 900 + 10 * game.creep_count() as u64;
        self.spent += self.fraction / 1000 + (orders * order) as u64;
        self.fraction %= 1000;
    }

    /// Counts an edit to a copy of `fields` with its repair, and [breathes](Self::breathe).
    pub async fn count_repair(&mut self, fields: &FlowFields) {
        self.count((fields.board().state_count() * fields.len() / 16) as u64).await;
    }

    /// Counts `units`, and [breathes](Self::breathe).
    pub async fn count(&mut self, units: u64) {
        self.spent += units;
        self.breathe().await;
    }

    /// Lets a frame be drawn, or the search be dropped, if that has not been possible for a while.
    pub async fn breathe(&mut self) {
        if self.spent >= self.yielded_at + SLICE {
            self.yielded_at = self.spent;
            yield_now().await;
        }
    }
}

/// Does the jobs on every core, and returns their results in their order.
#[cfg(not(target_arch = "wasm32"))]
pub async fn all<T: Send + 'static>(jobs: Vec<impl Future<Output = T> + Send + 'static>) -> Vec<T> {
    use std::collections::BTreeMap;
    use std::sync::{Arc, LazyLock, Mutex};

    use bevy::tasks::{Task, TaskPool};

    // Bevy's own pools each have only some of the cores.
    static POOL: LazyLock<TaskPool> = LazyLock::new(TaskPool::new);

    // A job may hold several copies of a game, so no more are begun than can run.
    let queue = Arc::new(Mutex::new(jobs.into_iter().enumerate()));
    let start_worker = |_| {
        let queue = queue.clone();
        let take = move || queue.lock().expect("taking a job does not panic").next();
        POOL.spawn(async move {
            let mut done: Vec<(usize, T)> = Vec::new();
            while let Some((number, job)) = take() {
                done.push((number, job.await));
            }
            done
        })
    };
    let workers: Vec<Task<Vec<(usize, T)>>> = (0..POOL.thread_num()).map(start_worker).collect();
    let mut results: BTreeMap<usize, T> = BTreeMap::new();
    for worker in workers {
        results.extend(worker.await);
    }
    results.into_values().collect()
}

/// A page has one thread.
#[cfg(target_arch = "wasm32")]
pub async fn all<T>(jobs: Vec<impl Future<Output = T>>) -> Vec<T> {
    let mut results: Vec<T> = Vec::new();
    for job in jobs {
        results.push(job.await);
    }
    results
}
