//! How one player fares on a level. A player that loses tries again in another style.

use std::sync::Arc;

use super::attempt::Attempt;
use super::player::Style;
use super::{Player, TrialReport};
use crate::level::{Challenge, Difficulty, Level};
use crate::sim::{Outcome, Replay};

/// What a player is up against, apart from the level.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub difficulty: Difficulty,
    /// The player does nothing that would miss this, and tries again if it does.
    pub challenge: Option<Challenge>,
    /// How many games the player may play to get a win.
    pub tries: u32,
}

impl Terms {
    pub const USUAL_TRIES: u32 = 3;
}

impl From<Difficulty> for Terms {
    fn from(difficulty: Difficulty) -> Self {
        Self { difficulty, challenge: None, tries: Self::USUAL_TRIES }
    }
}

pub struct Trial {
    level: Arc<Level>,
    player: Player,
    terms: Terms,
    latest: Attempt,
    /// The earlier attempt that got furthest.
    best_defeat: Option<Attempt>,
    /// How many attempts have been begun.
    attempts: u32,
}

impl Trial {
    pub fn new(level: Arc<Level>, player: Player, terms: impl Into<Terms>) -> Self {
        let terms = terms.into();
        let latest = Attempt::new(
            level.clone(),
            player,
            Style::of_attempt(0, terms.challenge),
            terms.difficulty,
        );
        Self { level, player, terms, latest, best_defeat: None, attempts: 1 }
    }

    /// The best attempt so far.
    pub fn report(&self) -> &TrialReport {
        self.best().report()
    }

    /// The orders of the best attempt. With the level, they play the same game again.
    pub fn replay(&self) -> Replay {
        self.best().replay()
    }

    /// The tick that the best attempt has reached.
    pub fn tick(&self) -> u64 {
        self.best().tick()
    }

    pub fn is_finished(&self) -> bool {
        let report = self.latest.report();
        let is_lost = report.outcome == Outcome::Lost || report.challenge == Some(false);
        self.latest.is_finished() && (!is_lost || self.attempts >= self.terms.tries)
    }

    pub fn finish(mut self) -> Self {
        while !self.is_finished() {
            self.step();
        }
        self
    }

    /// Makes one decision, or else plays for under a second.
    pub fn step(&mut self) {
        if !self.latest.is_finished() {
            self.latest.step();
        } else if !self.is_finished() {
            let is_latest_best = self.has_latest_got_furthest();
            let next = Attempt::new(
                self.level.clone(),
                self.player,
                Style::of_attempt(self.attempts, self.terms.challenge),
                self.terms.difficulty,
            );
            let defeat = std::mem::replace(&mut self.latest, next);
            if is_latest_best {
                self.best_defeat = Some(defeat);
            }
            self.attempts += 1;
        }
    }

    fn best(&self) -> &Attempt {
        match &self.best_defeat {
            Some(defeat) if !self.has_latest_got_furthest() => defeat,
            _ => &self.latest,
        }
    }

    fn has_latest_got_furthest(&self) -> bool {
        self.best_defeat.as_ref().is_none_or(|defeat| {
            self.latest.is_finished() && self.latest.report().rank() > defeat.report().rank()
        })
    }
}
