//! How a game went, wave by wave.

use serde::Serialize;

use crate::level::{Challenge, Level};
use crate::sim::{Event, Outcome, Simulation};
use crate::units::TICKS_PER_SECOND;

/// Waves that repeat are played up to this one.
const LAST_REPEATED_WAVE: usize = 100;
const MAX_GAME_TICKS: u64 = 6 * 3600 * TICKS_PER_SECOND as u64;

/// The number of the last wave that a built-in player plays.
pub(super) fn last_wave(level: &Level) -> usize {
    match level.repeat {
        Some(_) if !level.sandbox => LAST_REPEATED_WAVE.max(level.waves.len()),
        _ => level.waves.len(),
    }
}

/// Whether a built-in player plays no further.
pub(super) fn has_ended(game: &Simulation) -> bool {
    let (status, level) = (game.status(), game.level());
    status.outcome != Outcome::Running
        || game.waves().begun() > last_wave(level)
        || status.tick >= MAX_GAME_TICKS
}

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
    /// If it was asked for, and the level has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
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
    pub(super) const fn new(name: &'static str, level: &Level) -> Self {
        Self {
            name,
            outcome: Outcome::Running,
            lives: level.lives,
            score: 0,
            challenge: None,
            margin: None,
            waves: Vec::new(),
        }
    }

    /// Takes in the latest tick, or the wave that has just been sent.
    pub(super) fn note(
        &mut self,
        game: &Simulation,
        events: &[Event],
        challenge: Option<Challenge>,
    ) {
        let (status, wave) = (game.status(), game.waves().begun());
        let is_new: bool = self.waves.last().is_none_or(|last| last.wave != wave);
        if is_new && game.waves().has_started() && wave <= last_wave(game.level()) {
            self.waves.push(WaveReport { wave, lives: 0, gold: 0, leaked: 0 });
        }
        if let Some(current) = self.waves.last_mut() {
            let escapes = events.iter().filter(|event| matches!(event, Event::Escaped { .. }));
            current.leaked += escapes.count() as u64;
            current.lives = status.lives;
            current.gold = status.gold;
        }
        self.outcome = status.outcome;
        self.lives = status.lives;
        self.score = status.score;
        self.challenge = challenge.map(|challenge| game.statistics().keep_to(challenge));
    }

    /// Whether the player has neither lost nor missed its challenge.
    pub fn is_success(&self) -> bool {
        self.outcome != Outcome::Lost && self.challenge != Some(false)
    }

    /// Greater is better: a win, then the challenge, then getting further, then more lives, then a higher score.
    pub fn rank(&self) -> (bool, Option<bool>, usize, u32, u64) {
        (self.outcome != Outcome::Lost, self.challenge, self.waves.len(), self.lives, self.score)
    }
}
