//! The daily maze: a board that is made from the date, a number of walls, and a par for the longest route.
//!
//! People compare results and keep old ones, so a day's puzzle must never change. The board and the search
//! use only integers, the generator's raw numbers and the field's distances, and a test pins several days.

mod board;
mod day;
mod history;
mod medal;
mod puzzle_text;
mod rng;
mod search;

pub use board::DailyBoard;
pub use day::Day;
pub use history::{DailyHistory, Maze};
pub use medal::{Medal, as_shown};
pub use puzzle_text::puzzle_text;
pub use search::Search;
