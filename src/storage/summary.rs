//! A saved game's small summary file. Listing reads only summaries, and each order rewrites one.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::level::{Difficulty, Level};
use crate::session::Journal;
use crate::sim::{Outcome, Simulation};
use crate::source::{Diagnostics, Schema, Source, stored};

/// Roughly the time at which a game was first saved, in milliseconds since 1970.
pub type GameId = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Label", deny_unknown_fields)]
pub struct SaveSummary {
    pub(super) format: u32,
    pub name: String,
    pub difficulty: Difficulty,
    pub wave: u32,
    pub lives: u32,
    pub score: u64,
    pub outcome: Outcome,
    /// In milliseconds since 1970.
    pub saved_at: u64,
    /// See [`level_id`].
    #[serde(default)]
    pub level: Option<String>,
    /// If the game has been rewound, the id of its first branch.
    #[serde(default)]
    pub family: Option<GameId>,
    /// The id that the game has had in a room. Joining that game again adds a branch to this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_id: Option<u64>,
    /// What has happened in the game since its recording was last stored.
    #[serde(default)]
    pub journal: Journal,
}

impl Schema for SaveSummary {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

/// Tells levels apart: the `key` of a built-in one, or else a hash of the text.
pub fn level_id(key: Option<&str>, level: &Level) -> String {
    key.map_or_else(|| format!("{:016x}", xxh3_64(level.text.as_bytes())), str::to_owned)
}

impl SaveSummary {
    /// A summary of `game`, without its time, level, family and orders.
    pub(super) fn of(game: &Simulation) -> Self {
        let status = game.status();
        Self {
            format: Self::FORMAT,
            name: game.level().name.clone(),
            difficulty: status.difficulty,
            wave: game.waves().begun() as u32,
            lives: status.lives,
            score: status.score,
            outcome: status.outcome,
            saved_at: 0,
            level: None,
            family: None,
            shared_id: None,
            journal: Journal { tick: status.tick, ..Journal::default() },
        }
    }

    pub(super) fn outside_family(&self) -> Self {
        Self { family: None, ..self.clone() }
    }

    /// This summary, updated to the current state of `game`.
    pub(super) fn updated(&self, game: &Simulation) -> Self {
        Self {
            level: self.level.clone(),
            family: self.family,
            shared_id: self.shared_id,
            saved_at: self.saved_at,
            ..Self::of(game)
        }
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Source::decode(name, bytes)?.parse()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }
}
