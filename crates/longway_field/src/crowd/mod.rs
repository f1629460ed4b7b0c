//! Crowds with no engine: many destinations and sizes on one board, and agents that move freely over it.
//!
//! Positions here are in cells: `(0.5, 0.5)` is the middle of the first, and `y` runs down the rows.
//!
//! ```
//! use longway_field::prelude::*;
//!
//! let mut navigator = Navigator::new(Graph::new(Size::new(20, 10), 1, |_| Ground::FLOOR));
//! navigator.edit(Area::new(Cell::new(8, 0), 7), Ground::SOLID);
//! navigator.set_goals("home", [Cell::new(18, 2)]);
//!
//! let mut ox = Walker::new(Vec2::new(2.0, 2.0), 0.9);
//! while ox.step(navigator.field("home", ox.size()), 0.2, Nudge::default()) != Status::Arrived {
//!     navigator.repair();
//! }
//! ```

mod clearance;
mod navigator;
mod separation;
mod sizes;
mod steering;
mod walker;

pub use navigator::Navigator;
pub use separation::{Body, Nudge, Separation};
#[cfg(feature = "bevy")]
pub(crate) use sizes::corners_covering;
pub use steering::Steering;
pub use walker::Walker;
#[cfg(feature = "bevy")]
pub(crate) use walker::{anchor_offset, size_for};
