//! The flow field that any number of walkers share.
//!
//! A [`Graph`] says which moves exist. A [`FlowField`] holds, for each state of the graph, the
//! distance to an exit and an arrow towards it. It keeps five rules:
//!
//! 1. The field is complete when made. After that it is only repaired, but for one rebuild in about a million steps
//!    of a goal that moves.
//! 2. A tick of repair examines at most `budget` states, and later edits join the repair.
//! 3. Once edits stop the field becomes exact, after work linear in the map's size.
//! 4. At every tick the arrows form no loop, and [`FlowField::next`] leads into no solid cell and
//!    onto no pad from which no exit can be reached.
//! 5. [`Graph::would_strand`] is exact at once, because it never reads the stale distances.
//!
//! Walkers with different destinations need a field each. [`FlowFields`] holds them under one budget.
//!
//! ```
//! use longway_field::field::{FlowField, Graph, Ground};
//! use longway_field::grid::{Cell, Size};
//!
//! let graph = Graph::new(Size::new(5, 3), 1, |_| Ground::FLOOR).with_exits([Cell::new(4, 1)]);
//! let mut field = FlowField::new(graph, 2);
//! let start = field.graph().state(Cell::new(0, 1), 0);
//! assert_eq!(field.distance(start), Some(4 * 70));
//!
//! field.edit(Cell::new(2, 1).into(), Ground::SOLID);
//! while field.is_repairing() {
//!     assert!(field.repair() <= 2);
//! }
//! assert_eq!(field.distance(start), Some(2 * 70 + 2 * 99));
//! ```

mod build;
mod fields;
mod flow;
mod graph;
mod ground;
mod journal;
#[cfg(feature = "bevy")]
mod plugin;
mod queries;
mod repair;
mod saved;
mod sealing;
mod search;
mod terms;

use crate::grid::Fixed;

pub use fields::FlowFields;
pub(crate) use fields::repair_by_turns;
pub(crate) use flow::budget_or_default;
pub use flow::{DEFAULT_BUDGET, FlowField, Next, Spread};
pub use graph::Graph;
pub(crate) use graph::SOLID;
pub use ground::Ground;
#[cfg(feature = "bevy")]
pub use plugin::{FlowFieldPlugin, RepairFields};
pub use queries::{Path, Status};
#[doc(hidden)]
pub use saved::{SavedField, SavedFields};
pub use sealing::Cut;
#[doc(hidden)]
pub use search::Scan;
pub use terms::{Arrow, DIAGONAL, MAX_COST, STRAIGHT, State};

/// A length, which must not be negative, as a field distance.
#[doc(hidden)]
#[inline]
pub const fn in_units(length: Fixed) -> u32 {
    length.scaled(STRAIGHT as i32, Fixed::ONE.0).0 as u32
}

/// A field distance as a number of cells.
#[inline]
pub fn in_cells(distance: u32) -> f64 {
    f64::from(distance) / f64::from(STRAIGHT)
}
