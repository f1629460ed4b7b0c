//! How a game went, wave by wave.

use serde::Serialize;

use crate::sim::Outcome;

/// What `longway balance --json` prints for a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrialReport {
    pub name: &'static str,
    /// `Running` if the trial is unfinished, or was stopped because the waves repeat.
    pub outcome: Outcome,
    pub lives: u32,
    pub score: u64,
    /// Whether the player has kept to the level's challenge, if it was told to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<bool>,
    pub waves: Vec<WaveReport>,
}

/// How things stood as the next wave began, or as the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WaveReport {
    pub wave: usize,
    pub lives: u32,
    pub gold: u64,
    /// The creeps that got out during the wave.
    pub leaked: u64,
}

impl TrialReport {
    /// Greater is better: a win, then the challenge, then getting further, then more lives, then a higher score.
    pub fn rank(&self) -> (bool, Option<bool>, usize, u32, u64) {
        (self.outcome != Outcome::Lost, self.challenge, self.waves.len(), self.lives, self.score)
    }
}
