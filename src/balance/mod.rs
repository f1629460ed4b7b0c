//! Players with no window, which show a level's maker how hard it is.
//!
//! Each keeps buying whatever adds most to its defence for the price, by a rough model of damage that is
//! made from the level's own rules. They give only the orders that a person could.

mod attempt;
mod bot;
mod damage;
mod defence;
mod fences;
mod gates;
mod moves;
mod player;
mod plugs;
mod report;
mod shopper;
mod sites;
mod threats;
mod trial;

pub use bot::Bot;
pub use player::Player;
pub use report::{TrialReport, WaveReport};
pub use trial::{Terms, Trial};
