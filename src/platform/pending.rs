//! An answer that has yet to arrive.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

/// An answer that its owner checks once a frame, with [`take`](Self::take) or by polling a future
/// that awaits it. The answer's arrival wakes no task.
pub struct Pending<T>(Arc<Mutex<Option<T>>>);

impl<T> Pending<T> {
    /// Returns an empty `Pending`, and the function that fills in its answer.
    pub(super) fn new() -> (Self, impl FnOnce(T)) {
        let slot = Arc::new(Mutex::new(None));
        let pending = Self(slot.clone());
        (pending, move |answer| *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer))
    }

    /// Returns the answer once.
    pub fn take(&mut self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Future for Pending<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<T> {
        self.take().map_or(Poll::Pending, Poll::Ready)
    }
}
