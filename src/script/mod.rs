//! From a board with objectives, doors and pads to a raider's route. `docs/scripts.md` has the rules.
//!
//! A [`Survey`] measures the paths between the few states that matter, and poses them as a tour
//! problem, so the planner never deals with cells. Its answer comes back as a [`Route`]. When a build
//! breaks a route, `rewalk` finds a way through the same objectives in the same order.

mod fault;
mod greedy;
mod look;
mod model;
mod queue;
mod rewalk;
mod route;
mod search;
mod sidestep;
mod survey;
mod sweep;

pub use fault::Fault;
pub use greedy::go_greedily;
pub use look::Look;
pub use model::{
    Colour, CompletedObjectives, Door, LARGE_BOARD, MAX_CELLS, Objective, Quest, Script, Teleporter,
};
pub use rewalk::rewalk;
pub use route::{Act, Move, Route, Stop};
pub use search::{Search, solver};
pub use sidestep::Sidesteps;
pub use survey::{Survey, SurveyProgress};
