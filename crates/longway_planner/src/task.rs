//! Work that can stop and go on.
//!
//! The searches are written as plain loops in `async` functions, and call [`WorkMeter::spend`] as they go.
//! That suspends them when their budget is gone. Nothing else wakes or drives them, and they never
//! learn where they were suspended, so how the work is sliced cannot change the result.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use super::{Ending, Plan, Tour};

/// Counts work, in units of about one table lookup. Atomics only make it `Sync`: one thread uses it.
#[derive(Default)]
pub(super) struct WorkMeter {
    spent: AtomicU64,
    limit: AtomicU64,
}

impl WorkMeter {
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, units: usize) -> impl Future<Output = ()> {
        let spent = self.spent() + units as u64;
        self.spent.store(spent, Relaxed);
        poll_fn(
            move |_| if spent < self.limit.load(Relaxed) { Poll::Ready(()) } else { Poll::Pending },
        )
    }
}

pub(super) struct Task<'a, T> {
    meter: Arc<WorkMeter>,
    /// Dropped on completion, which frees the search's memory.
    work: Option<Pin<Box<dyn Future<Output = T> + Send + 'a>>>,
}

impl<'a, T> Task<'a, T> {
    pub fn new<F: Future<Output = T> + Send + 'a>(start: impl FnOnce(Arc<WorkMeter>) -> F) -> Self {
        let meter = Arc::<WorkMeter>::default();
        Self { work: Some(Box::pin(start(meter.clone()))), meter }
    }

    pub fn spent(&self) -> u64 {
        self.meter.spent()
    }

    /// Works for `budget` more units, less any overshoot from before. Returns the result once.
    pub fn run(&mut self, budget: u64) -> Option<T> {
        let limit = self.meter.limit.load(Relaxed).saturating_add(budget);
        self.meter.limit.store(limit, Relaxed);
        let work = self.work.as_mut().filter(|_| self.meter.spent() < limit)?;
        let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return None;
        };
        self.work = None;
        Some(result)
    }

    /// Runs as part of another task, whose meter pays for it.
    pub async fn take_turn(&mut self, budget: u64, payer: &WorkMeter) -> Option<T> {
        let before = self.spent();
        let result = self.run(budget);
        payer.spend((self.spent() - before) as usize).await;
        result
    }
}

/// Where searches post what they find, for each other and for the caller.
#[derive(Default)]
pub(super) struct Findings(Mutex<Plan>);

impl Findings {
    pub fn plan(&self) -> MutexGuard<'_, Plan> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `u64::MAX` until there is a tour.
    pub fn best_cost(&self) -> u64 {
        self.plan().tour.as_ref().map_or(u64::MAX, |tour| tour.cost)
    }

    /// Keeps `tour` unless the best so far is cheaper, or as cheap with no more objectives.
    pub fn offer(&self, tour: Tour) {
        let rank = |tour: &Tour| (tour.cost, tour.order().count());
        let mut plan = self.plan();
        if plan.tour.as_ref().is_none_or(|best| rank(&tour) < rank(best)) {
            plan.tour = Some(tour);
        }
    }

    /// Notes that no tour better than the best so far costs less than `bound`.
    pub fn raise_bound(&self, bound: u64) {
        let bound = bound.min(self.best_cost());
        let mut plan = self.plan();
        plan.bound = plan.bound.max(bound);
    }

    pub fn gap_is_closed(&self) -> bool {
        let plan = self.plan();
        plan.tour.as_ref().is_some_and(|tour| tour.cost <= plan.bound)
    }

    pub fn end(&self, ending: Ending) {
        if ending == Ending::Proved {
            self.raise_bound(u64::MAX);
        }
        self.plan().ending = Some(ending);
    }
}
