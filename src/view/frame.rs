//! The parts of `Update`.

use bevy::prelude::*;

/// The sets run in this order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// The game takes its orders, and runs the ticks that are due.
    Advance,
    /// Previews and everything else that depends on the game are updated.
    Preview,
    Draw,
}
