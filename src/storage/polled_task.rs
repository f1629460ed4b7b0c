//! Work that takes several requests to the store.

use std::pin::Pin;

use bevy::platform::cell::SyncCell;
use bevy::tasks::futures::check_ready;

/// A future that makes progress only when it is polled.
pub struct PolledTask<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T> PolledTask<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(work)))
    }

    /// Returns the result if the job in `slot` has finished, and then empties the slot.
    pub fn poll(slot: &mut Option<Self>) -> Option<T> {
        let result = check_ready(slot.as_mut()?.0.get())?;
        *slot = None;
        Some(result)
    }
}
