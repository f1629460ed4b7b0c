//! How one player fares on a level. A player that loses tries again in another style.

use std::sync::Arc;

use super::Player;
use super::attempt::Attempt;
use super::player::Style;
use crate::balance::{Terms, TrialReport};
use crate::level::Level;
use crate::sim::Replay;

pub struct Trial {
    level: Arc<Level>,
    player: Player,
    terms: Terms,
    latest: Attempt,
    /// The best of the earlier attempts.
    earlier: Option<Attempt>,
    /// Whose ways the latest attempt follows, and how many have been begun in those.
    ways: Player,
    attempts: u32,
}

impl Trial {
    pub fn new(level: Arc<Level>, player: Player, terms: impl Into<Terms>) -> Self {
        let terms: Terms = terms.into();
        let style = Style::of_attempt(0, terms.challenge);
        let latest = Attempt::new(level.clone(), player.name(), player, style, terms.difficulty);
        Self { level, player, terms, latest, earlier: None, ways: player, attempts: 1 }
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
        self.latest.is_finished() && self.next_attempt().is_none()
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
        } else if let Some((ways, number)) = self.next_attempt() {
            let (is_latest_best, terms): (bool, Terms) = (self.is_latest_best(), self.terms);
            let style = Style::of_attempt(number, terms.challenge);
            let next =
                Attempt::new(self.level.clone(), self.player.name(), ways, style, terms.difficulty);
            let finished: Attempt = std::mem::replace(&mut self.latest, next);
            if is_latest_best {
                self.earlier = Some(finished);
            }
            self.ways = ways;
            self.attempts = number + 1;
        }
    }

    /// Whose ways it follows, and its number among those. Machines are a poor buy on many levels, and the rough model
    /// cannot tell which. So an engineer that has lost any life also tries doing without them.
    fn next_attempt(&self) -> Option<(Player, u32)> {
        let report: &TrialReport = self.latest.report();
        if !report.is_success() && self.attempts < self.terms.tries {
            return Some((self.ways, self.attempts));
        }
        let is_flawless: bool = report.is_success() && report.lives >= self.level.lives;
        (self.ways == Player::Engineer && !is_flawless).then_some((Player::Hunter, 0))
    }

    fn best(&self) -> &Attempt {
        match &self.earlier {
            Some(earlier) if !self.is_latest_best() => earlier,
            _ => &self.latest,
        }
    }

    fn is_latest_best(&self) -> bool {
        self.earlier.as_ref().is_none_or(|earlier| {
            self.latest.is_finished() && self.latest.report().rank() > earlier.report().rank()
        })
    }
}
