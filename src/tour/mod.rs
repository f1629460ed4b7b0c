//! The planner's problems as people write and read them: tour files, TSPLIB's `.sop` files,
//! itineraries and drawings.

mod drawing;
mod file;
mod itinerary;
mod layout;
mod sop;

pub use drawing::draw;
pub use itinerary::{describe, to_json, verdict};

use crate::planner::Problem;

/// A problem, with the names that the planner does not need.
#[derive(Clone, Debug)]
pub struct NamedProblem {
    pub name: String,
    pub problem: Problem,
    pub places: Vec<String>,
    /// The objectives' names or, for an ordering problem, its nodes' names.
    pub objectives: Vec<String>,
}
