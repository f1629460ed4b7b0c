//! The game's status: the clock, gold, lives, score and the result.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::{Difficulty, Level};
use crate::sim::Refusal;

/// Earnings stop at this much gold, so that no level's figures can make it overflow.
const MAX_GOLD: u64 = 1 << 52;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Running,
    Won,
    Lost,
    /// Only a match can end so.
    Drawn,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameStatus {
    /// How many ticks have run.
    pub tick: u64,
    pub gold: u64,
    /// Thousandths of a gold piece, which bounties with a factor leave over until they add up to one.
    pub(in crate::sim) gold_fraction: u16,
    pub lives: u32,
    pub score: u64,
    pub kills: u64,
    pub outcome: Outcome,
    pub difficulty: Difficulty,
}

impl GameStatus {
    pub(in crate::sim) fn new(level: &Level) -> Self {
        Self {
            tick: 0,
            gold: level.opening_gold(),
            gold_fraction: 0,
            lives: level.lives,
            score: 0,
            kills: 0,
            outcome: Outcome::Running,
            difficulty: Difficulty::Normal,
        }
    }

    /// In a sandbox nothing is spent or lost.
    pub(in crate::sim) const fn refill(&mut self, level: &Level) {
        if level.sandbox {
            self.gold = level.gold;
            self.lives = level.lives;
        }
    }

    /// Gives gold or, if `gold` is negative, takes as much of it as there is.
    pub(in crate::sim) fn earn(&mut self, gold: i64) {
        self.gold = self.gold.saturating_add_signed(gold).min(MAX_GOLD);
    }

    /// Pays `bounty` times a `factor` in thousandths, and returns the whole pieces that this came to.
    pub(in crate::sim) fn earn_bounty(&mut self, bounty: u64, factor: u32) -> u64 {
        let thousandths = bounty * u64::from(factor) + u64::from(self.gold_fraction);
        self.gold_fraction = (thousandths % 1000) as u16;
        self.earn((thousandths / 1000) as i64);
        thousandths / 1000
    }

    pub const fn afford(&self, price: u64) -> Result<(), Refusal> {
        if self.gold >= price { Ok(()) } else { Err(Refusal::NoGold) }
    }
}
