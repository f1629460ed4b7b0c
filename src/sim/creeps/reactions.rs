//! Whether creeps have noticed a change to their route, which decides the price of undoing it.

use bevy::prelude::*;

use super::creep::MAX_KNOWN_DISTANCE;

/// A distance that is off by less than this, in the field's units, is put down to rounding.
const TOLERANCE: u32 = 20;

/// How the creeps on the ground have reacted in this tick.
#[derive(Resource, Clone, Copy, Default)]
pub struct Reactions {
    /// Whether any change may be fresh, and has yet to be felt. If not, the reactions do not matter.
    pub is_watched: bool,
    /// A creep has found its route longer or shorter than it was.
    pub has_heard: bool,
    /// A creep has taken a new heading, or has stopped.
    pub has_turned: bool,
}

/// Whether a creep that expected one distance to go, and finds another, has had news of a change.
pub const fn is_news(expected: u32, found: u32) -> bool {
    (expected < MAX_KNOWN_DISTANCE) & (expected.abs_diff(found) > TOLERANCE)
}
