//! A game as a person plays it: against the wall clock, with previews, replays and rewind.
//!
//! Nothing here is part of the game's state, and nothing here needs a window.

mod building;
mod clock;
mod commands;
mod forecast;
mod game;
mod orders;
mod outlook;
mod progress;
mod recorder;
mod settings;
mod stress;
mod tape;
mod travel;

pub use building::{Site, line};
pub use clock::{SPEEDS, TimeRequest};
pub use commands::{COMMANDS, Command, CommandInfo};
pub use forecast::{Forecast, Routes, Step};
pub use game::{Session, Warning};
pub use orders::{Delivery, LocalPlayer, OrderSource, Verdict};
pub use outlook::{Detour, featured};
pub use progress::{MOST_STARS, Progress, stars_for};
pub use recorder::Recorder;
pub use settings::{SCALES, Settings};
pub use stress::{Packing, Stress};
pub use travel::Journal;
