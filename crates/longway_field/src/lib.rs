//! Pathfinding for crowds on a grid: flow fields that any number of agents share, and that repair themselves on a
//! budget. The README is the guide, and this is the reference.
//!
//! | Module | Holds | Feature |
//! |---|---|---|
//! | `navigation` | the plugin, and components for obstacles, goals and agents, in world coordinates | `bevy` |
//! | [`crowd`] | fields for several sizes and destinations, steering and separation | |
//! | [`field`] | the board as a graph, a single field, and queries | |
//! | `tour` | the shortest round of some errands | `tours` |
//! | [`grid`] | cells, sizes and directions | |

#![warn(missing_docs)]

pub mod crowd;
pub mod field;
pub mod grid;
#[cfg(feature = "bevy")]
pub mod navigation;
#[cfg(feature = "tours")]
pub mod tour;

/// What most programs need. No name here clashes with one in Bevy's prelude.
pub mod prelude {
    pub use glam::Vec2;

    pub use crate::crowd::{Navigator, Nudge, Separation, Walker};
    pub use crate::field::{FlowField, Graph, Ground, Spread, Status};
    pub use crate::grid::{Area, Cell, Size};
    #[cfg(feature = "bevy")]
    pub use crate::navigation::*;
    #[cfg(feature = "tours")]
    pub use crate::tour::{Itinerary, Stop, TourPlanner};
}

/// The README's examples run as tests.
#[cfg(all(doctest, feature = "bevy", feature = "tours"))]
#[doc = include_str!("../README.md")]
struct Readme;
