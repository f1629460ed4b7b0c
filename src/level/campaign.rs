//! The levels that are built into the game. The build script lists the files in `levels/`.

use super::{Level, Rules};
use crate::source::{Source, unknown};

/// One built-in level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInLevel {
    /// The file's name without its ending, such as `01-first-steps`.
    pub id: &'static str,
    pub text: &'static str,
}

/// The campaign's levels, in playing order.
pub const LEVELS: &[BuiltInLevel] = include!(concat!(env!("OUT_DIR"), "/campaign.rs"));

/// The arenas of Versus, from `levels/versus/`.
pub const ARENAS: &[BuiltInLevel] = include!(concat!(env!("OUT_DIR"), "/arenas.rs"));

pub const LEVELS_IN_A_CHAPTER: usize = 5;
pub const CHAPTERS: [&str; 4] = ["The Long Way", "Fog and Iron", "Thieves", "The Flood"];

pub const ENDLESS: BuiltInLevel =
    BuiltInLevel { id: "endless", text: include_str!("../../assets/endless.ron") };
pub const SANDBOX: BuiltInLevel =
    BuiltInLevel { id: "sandbox", text: include_str!("../../assets/sandbox.ron") };

/// The campaign's levels, and then Endless and the Sandbox.
pub fn all() -> impl Iterator<Item = BuiltInLevel> {
    LEVELS.iter().copied().chain([ENDLESS, SANDBOX])
}

/// Those, and then the arenas.
pub fn with_arenas() -> impl Iterator<Item = BuiltInLevel> {
    all().chain(ARENAS.iter().copied())
}

impl BuiltInLevel {
    /// Finds a level by its id. The number is ignored, so that links still work after a reordering.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_suffix(".ron").unwrap_or(name);
        let key = name.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches('-');
        with_arenas().find(|entry| entry.key() == key)
    }

    /// The built-in level that `level` is, with the same text and the same rules.
    pub fn of(level: &Level) -> Option<Self> {
        with_arenas()
            .find(|entry| *entry.text == *level.text && level.rules.text == Rules::standard().text)
    }

    /// The message for a name that [`named`](Self::named) does not find.
    pub fn unknown(name: &str) -> String {
        unknown("level", name, with_arenas().map(|entry| entry.id))
    }

    /// The id without its number, which stays the same when the campaign is reordered.
    pub fn key(self) -> &'static str {
        self.id.split_once('-').map_or(self.id, |(_, key)| key)
    }

    pub fn next(self) -> Option<Self> {
        LEVELS.iter().copied().skip_while(|entry| entry.id != self.id).nth(1)
    }

    /// # Panics
    /// If the level is invalid, which the tests rule out.
    pub fn load(self) -> Level {
        Level::read(&Source::new(self.id, self.text)).unwrap_or_else(|errors| panic!("{errors}"))
    }
}
