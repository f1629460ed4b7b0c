//! The built-in players, which show a level's maker how hard it is. They give only the orders that a person could.

mod casual;
mod expert;
mod gates;
mod margin;
mod moves;
mod profile;
mod report;
mod terms;

pub use casual::{Bot, Player, Trial};
pub use expert::Expert;
pub use margin::margin;
pub use report::{TrialReport, WaveReport};
pub use terms::Terms;
