//! The daily maze: a board that is made from the date, a number of walls, and a par for the longest route.
//!
//! People compare results and keep old ones, so a day's board must never change, and its par must be the same for
//! everyone. The board and the search use only integers and the generator's raw numbers, and a test pins several days.

mod board;
mod day;
mod history;
mod medal;
mod par;
mod puzzle_text;
mod rng;

pub use board::DailyBoard;
pub use day::Day;
pub use history::{DailyHistory, Maze};
pub use medal::{Medal, as_shown};
pub use par::Par;
pub use puzzle_text::puzzle_text;
