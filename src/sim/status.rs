//! The game's status: the clock, gold, lives, score and the result.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::level::{Difficulty, Level};

/// Earnings stop at this much gold, so that no level's figures can make it overflow.
const RICHEST: u64 = 1 << 52;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Running,
    Won,
    Lost,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameStatus {
    /// How many ticks have run.
    pub tick: u64,
    pub gold: u64,
    /// Thousandths of a gold piece, which bounties with a factor leave over until they add up to one.
    pub(super) small_change: u16,
    pub lives: u32,
    pub score: u64,
    pub kills: u64,
    pub outcome: Outcome,
    pub difficulty: Difficulty,
}

impl GameStatus {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            tick: 0,
            gold: level.opening_gold(),
            small_change: 0,
            lives: level.lives,
            score: 0,
            kills: 0,
            outcome: Outcome::Running,
            difficulty: Difficulty::Normal,
        }
    }

    /// In a sandbox nothing is spent or lost.
    pub(super) const fn refill(&mut self, level: &Level) {
        if level.sandbox {
            self.gold = level.gold;
            self.lives = level.lives;
        }
    }

    /// Gives gold or, if `gold` is negative, takes as much of it as there is.
    pub(super) fn earn(&mut self, gold: i64) {
        self.gold = self.gold.saturating_add_signed(gold).min(RICHEST);
    }

    /// Pays `bounty` times a `factor` in thousandths, and returns the whole pieces that this came to.
    pub(super) fn earn_bounty(&mut self, bounty: u64, factor: u32) -> u64 {
        let thousandths = bounty * u64::from(factor) + u64::from(self.small_change);
        self.small_change = (thousandths % 1000) as u16;
        self.earn((thousandths / 1000) as i64);
        thousandths / 1000
    }

    pub const fn afford(&self, price: u64) -> Result<(), Refusal> {
        if self.gold >= price { Ok(()) } else { Err(Refusal::NoGold) }
    }
}
