//! A saved game's small summary file. Listing reads only summaries, and each order rewrites one.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::level::{Difficulty, Level};
use crate::session::{Journal, LastRoom, Session};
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub towers: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_match: bool,
    /// If the game has been rewound or has forked, the id of its first branch.
    #[serde(default)]
    pub family: Option<GameId>,
    /// A random number that is new each time the game changes. Summaries that are older than this field have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) revision: Option<u64>,
    /// The revisions of the branches that were left for this one, by a rewind or by undoing one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) replaces: Vec<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<LastRoom>,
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
            towers: Some(game.tower_count() as u32),
            is_match: game.level().is_arena(),
            family: None,
            revision: None,
            replaces: Vec::new(),
            room: None,
            shared_id: None,
            journal: Journal { tick: status.tick, ..Journal::default() },
        }
    }

    /// Brings this summary up to date with `session`, but for the orders.
    pub(super) fn update(&mut self, session: &Session) {
        *self = Self {
            level: self.level.take(),
            family: self.family,
            revision: self.revision,
            replaces: std::mem::take(&mut self.replaces),
            room: session.last_room.as_ref().cloned(),
            shared_id: session.shared_id,
            saved_at: self.saved_at,
            ..Self::of(session.own_board())
        };
        self.journal.people = Some(session.people.clone());
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision.unwrap_or(self.saved_at)
    }

    /// Whether this branch was played in place of an earlier one of its family, as that one still stands. Before
    /// there were revisions, every branch was. So is each copy of a room's game.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        self.replaces.contains(&earlier.revision())
            || self.revision.is_none() && earlier.revision.is_none()
            || self.shared_id.is_some() && self.shared_id == earlier.shared_id
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Source::decode(name, bytes)?.parse()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }
}
