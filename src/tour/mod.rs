//! The planner's problems as people write and read them: tour files, TSPLIB's `.sop` files,
//! itineraries and drawings.

mod drawing;
mod file;
mod itinerary;
mod layout;
mod sop;

pub use drawing::draw;
pub use itinerary::{describe, to_json};

use crate::planner::Problem;
use crate::source::quote;

/// A problem, with the names that the planner has no use for.
#[derive(Clone, Debug)]
pub struct NamedProblem {
    pub name: String,
    pub problem: Problem,
    pub places: Vec<String>,
    /// For an ordering problem, its nodes.
    pub objectives: Vec<String>,
}

/// The message for a cycle in which each comes after the next, and the last after the first.
fn describe_cycle<'a>(names: impl Iterator<Item = &'a str> + Clone) -> String {
    let round: Vec<String> = names.clone().chain(names.take(1)).map(quote).collect();
    format!(
        "the prerequisites form a cycle: {} comes after {}",
        round[0],
        round[1..].join(", which comes after ")
    )
}
