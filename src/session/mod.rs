//! A game as a person plays it: against the wall clock, with previews, ghosts, undo and rewind.
//!
//! Nothing here is part of the game's state, and nothing here needs a window.

mod builder;
mod commands;
mod forecast;
mod game;
mod label;
mod outlook;
mod progress;
mod settings;
mod stress;
mod tape;
mod travel;

pub use builder::{Builder, Site, line};
pub use commands::{COMMANDS, Command};
pub use forecast::{Forecast, Routes, Step};
pub use game::{SPEEDS, Session};
pub use label::Label;
pub use outlook::{Detour, featured};
pub use progress::{MOST_STARS, Progress, stars_for};
pub use settings::{SCALES, Settings};
pub use stress::{Packing, Stress};
