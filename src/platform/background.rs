//! Long work that must not hold up a frame.

use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::platform::cell::SyncCell;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool};

/// Natively `work` runs on another thread, and in a browser in slices between frames. It must yield often. Dropping the
/// task stops it.
pub fn in_background<T: Send + Sync + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> Task<T> {
    #[cfg(target_arch = "wasm32")]
    let work = super::host::in_slices(work);
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work)
}

/// Work [`in_background`] that sends what it has found so far. Dropping this stops it.
pub struct BackgroundJob<T> {
    /// As of the last [`update`](Self::update).
    pub latest: T,
    updates: SyncCell<Receiver<T>>,
    _task: Task<()>,
}

impl<T: Default> BackgroundJob<T> {
    pub fn start<F: Future<Output = ()> + Send + 'static>(
        work: impl FnOnce(Sender<T>) -> F,
    ) -> Self {
        let (sender, updates) = channel();
        Self {
            latest: T::default(),
            updates: SyncCell::new(updates),
            _task: in_background(work(sender)),
        }
    }

    pub fn update(&mut self) {
        if let Some(newest) = self.updates.get().try_iter().last() {
            self.latest = newest;
        }
    }
}
