//! What a client has lately sent, apart from orders.

use std::time::Duration;

use crate::room::protocol::Pointer;

#[derive(Default)]
pub(super) struct Signals {
    pub now: Duration,
    pub pointer: Option<Pointer>,
    pub sent_pointer: Option<Pointer>,
    pub pointer_due: Duration,
    pub is_renamed: bool,
    pub name_due: Duration,
    /// What this client has just asked of the clock, so that a second press builds on the first.
    pub expected_clock: Option<ExpectedClock>,
}

#[derive(Clone, Copy)]
pub(super) struct ExpectedClock {
    pub speed: f64,
    pub is_paused: bool,
    pub until: Duration,
}
