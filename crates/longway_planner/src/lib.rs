//! Shortest tours through objectives: exact, anytime and resumable.
//!
//! The [`Solver`] is plain Rust. With the default feature `bevy`, `RoutePlannerPlugin` runs it in any Bevy app.
//!
//! ```
//! use longway_planner::{Link, Objective, Solver, Status, TourProblem};
//!
//! // The key lies one way, and the locked door to the way out the other.
//! let problem = TourProblem {
//!     places: 3,
//!     starts: vec![1],
//!     ends: vec![2],
//!     energy: None,
//!     links: vec![Link::new(0, 1, 4), Link { needs: vec![0], ..Link::new(1, 2, 3) }],
//!     objectives: vec![Objective { optional: true, ..Objective::new(vec![0], 1) }],
//! };
//! let mut solver = Solver::new(problem.into(), Solver::DEFAULT_MEMORY)?;
//! while !solver.is_finished() {
//!     solver.step(1000);
//! }
//! assert_eq!(solver.plan().status(), Status::Optimal);
//! assert_eq!(solver.plan().bound, 4 + 1 + 4 + 3);
//! # Ok::<(), longway_planner::ProblemError>(())
//! ```

#![warn(missing_docs)]

mod order;
mod plan;
#[cfg(feature = "bevy")]
mod plugin;
mod precedence;
mod problem;
mod set;
mod solver;
mod task;
mod walk;

pub use plan::{Ending, Obstacle, Plan, Status, Step, Tour};
#[cfg(feature = "bevy")]
pub use plugin::{PlanRoutes, RoutePlan, RoutePlanned, RoutePlannerPlugin, RouteRequest};
pub use precedence::topological_order;
pub use problem::{
    Link, MAX_COST, MAX_NODES, MAX_OBJECTIVES, MAX_PLACES, Objective, OrderProblem, Problem,
    ProblemError, TourProblem,
};
pub use solver::Solver;

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
