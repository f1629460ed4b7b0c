//! What the tests share.

pub mod boards;
pub mod by_cell;
pub mod command;
pub mod delayed;
#[cfg(all(feature = "gui", target_os = "linux"))]
pub mod desktop;
pub mod editing;
pub mod fuzzing;
mod game;
#[cfg(feature = "gui")]
pub mod headless;
pub mod instance;
#[cfg(feature = "gui")]
pub mod journeys;
pub mod manual;
pub mod map_drawing;
pub mod matches;
pub mod maze_drawing;
pub mod network;
pub mod orders;
pub mod sessions;

pub use game::*;
