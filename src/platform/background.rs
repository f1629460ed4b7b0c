//! Long work that must not hold up a frame.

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
