//! The few facts about a saved game that its list shows, kept apart so that listing reads little.

use serde::{Deserialize, Serialize};

use crate::level::Difficulty;
use crate::sim::{Outcome, Simulation};
use crate::source::{Diagnostics, Schema, Source, stored};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    format: u32,
    pub name: String,
    pub difficulty: Difficulty,
    pub wave: u32,
    pub lives: u32,
    pub score: u64,
    pub outcome: Outcome,
    /// In milliseconds since 1970.
    pub saved_at: u64,
}

impl Schema for Label {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Label {
    pub fn of(game: &Simulation, saved_at: u64) -> Self {
        let standing = game.standing();
        Self {
            format: Self::FORMAT,
            name: game.level().name.clone(),
            difficulty: standing.difficulty,
            wave: game.waves().begun() as u32,
            lives: standing.lives,
            score: standing.score,
            outcome: standing.outcome,
            saved_at,
        }
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        Source::decode(name, bytes)?.parse()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }
}
