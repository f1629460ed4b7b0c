//! A game as a person plays it: against the wall clock, with previews, ghosts and undo by strokes.
//!
//! Nothing here is part of the game's state, and nothing here needs a window.

mod builder;
mod forecast;
mod game;
mod outlook;
mod progress;

pub use builder::{Builder, Site, line};
pub use forecast::{Forecast, Routes, Step};
pub use game::{SPEEDS, Session};
pub use outlook::{Detour, featured};
pub use progress::Progress;
