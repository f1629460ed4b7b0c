//! The parts of `Update`.

use bevy::prelude::*;

/// They run in this order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// The game takes its orders, and runs the ticks that are due.
    Advance,
    /// Previews and all else that follows the game catch up with it.
    Preview,
    Draw,
}
