//! What a person keeps from game to game: who they are, their settings and keys, their progress and their levels.

mod commands;
mod identity;
mod matches;
mod my_levels;
mod progress;
mod settings;

pub use commands::{COMMANDS, Command, CommandInfo, Layout};
pub use identity::Identity;
pub use matches::{MatchHistory, MatchRecord, Tally};
pub use my_levels::{Listed, MyLevel, MyLevels, PackEntry, Version, key_of_hash, own_level_key};
pub use progress::{MAX_STARS, Progress, endless_key, stars_for};
pub use settings::{SCALES, Settings};
