//! The game's status: the clock, gold, lives, score and the result.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::level::{Difficulty, Level};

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
    pub lives: u32,
    pub score: u64,
    pub kills: u64,
    pub outcome: Outcome,
    pub difficulty: Difficulty,
}

impl GameStatus {
    pub(super) const fn new(level: &Level) -> Self {
        Self {
            tick: 0,
            gold: level.gold,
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

    pub const fn afford(&self, price: u64) -> Result<(), Refusal> {
        if self.gold >= price { Ok(()) } else { Err(Refusal::NoGold) }
    }
}
