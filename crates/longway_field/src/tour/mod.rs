//! The shortest round of some errands on a board.
//!
//! A survey finds the paths between the few cells that matter, and [`longway_planner`] puts them in order. So the
//! planner never deals with cells, and both work on a budget.
//!
//! ```
//! use longway_field::prelude::*;
//!
//! let board = Graph::new(Size::new(20, 10), 1, |_| Ground::FLOOR);
//! let (parcel, door, shop) = (Cell::new(9, 0), Cell::new(2, 0), Cell::new(5, 0));
//! let stops = [Stop::at(parcel), Stop::at(door).after(0), Stop::at(shop)];
//! let mut planner = TourPlanner::new(&board, Cell::new(0, 0), &stops, None)?;
//! while !planner.is_finished() {
//!     planner.step(TourPlanner::DEFAULT_BUDGET);
//! }
//! let itinerary = planner.itinerary().unwrap();
//! assert!(itinerary.is_shortest && itinerary.order.ends_with(&[1]));
//! assert_eq!(itinerary.cells.len(), 1 + 9 + 7);
//! # Ok::<(), longway_field::tour::ProblemError>(())
//! ```

mod leg;
mod planner;
#[doc(hidden)]
mod survey;

pub use longway_planner::{Obstacle as NoTourReason, ProblemError};
pub use planner::{Itinerary, Stop, TourPlanner};
#[doc(hidden)]
pub use survey::{Progress, Survey};
