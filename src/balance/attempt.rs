//! One game of one player, played a little at a time, and the report of it.

use std::sync::Arc;

use super::bot::{Bot, STRIDE};
use super::player::Style;
use super::{Player, TrialReport, WaveReport};
use crate::level::{Challenge, Difficulty, Level};
use crate::session::{Playthrough, Session, Unpaced};
use crate::sim::{Event, Order, Outcome, Replay};
use crate::units::TICKS_PER_SECOND;

/// Waves that repeat are played up to this one.
const LAST_REPEATED_WAVE: usize = 100;
const MAX_GAME_TICKS: u64 = 6 * 3600 * TICKS_PER_SECOND as u64;

pub(super) struct Attempt {
    session: Session,
    challenge: Option<Challenge>,
    report: TrialReport,
    is_finished: bool,
}

impl Attempt {
    pub fn new(level: Arc<Level>, player: Player, style: Style, difficulty: Difficulty) -> Self {
        let report = TrialReport {
            name: player.name(),
            outcome: Outcome::Running,
            lives: level.lives,
            score: 0,
            challenge: None,
            waves: Vec::new(),
        };
        let is_finished: bool = level.is_puzzle();
        let game = Playthrough::new(level, &Replay::default()).without_states();
        let mut session = Session::driven_by(game, Unpaced);
        if difficulty != Difficulty::Normal {
            session.order(Order::Difficulty(difficulty)).expect("no wave has been sent");
        }
        Bot::take_seat_in_style(&mut session, player, style);
        Self { session, challenge: style.challenge, report, is_finished }
    }

    pub const fn report(&self) -> &TrialReport {
        &self.report
    }

    pub const fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn tick(&self) -> u64 {
        self.session.simulation().status().tick
    }

    /// The orders that have been carried out. With the level, they play the same game again.
    pub fn replay(&self) -> Replay {
        Replay::of(self.session.orders().to_vec())
    }

    /// Makes one decision or move, or else plays for under a second.
    pub fn step(&mut self) {
        for _ in 0..STRIDE {
            let wave: usize = self.session.simulation().waves().begun();
            let has_ticked: bool = !self.is_finished && self.session.step();
            if has_ticked || wave != self.session.simulation().waves().begun() {
                self.note_progress();
            }
            if !has_ticked {
                return;
            }
        }
    }

    /// Takes in the latest tick, or the wave that has just been sent.
    fn note_progress(&mut self) {
        let events: Vec<Event> = self.session.playthrough.take_events();
        let game = self.session.simulation();
        let (status, level, wave) = (game.status(), game.level(), game.waves().begun());
        let last_wave = match level.repeat {
            Some(_) if !level.sandbox => LAST_REPEATED_WAVE.max(level.waves.len()),
            _ => level.waves.len(),
        };
        self.is_finished =
            status.outcome != Outcome::Running || wave > last_wave || status.tick >= MAX_GAME_TICKS;
        if wave <= last_wave && self.report.waves.last().is_none_or(|last| last.wave != wave) {
            self.report.waves.push(WaveReport { wave, lives: 0, gold: 0, leaked: 0 });
        }
        if let Some(current) = self.report.waves.last_mut() {
            let escapes = events.iter().filter(|event| matches!(event, Event::Escaped { .. }));
            current.leaked += escapes.count() as u64;
            current.lives = status.lives;
            current.gold = status.gold;
        }
        self.report.outcome = status.outcome;
        self.report.lives = status.lives;
        self.report.score = status.score;
        self.report.challenge =
            self.challenge.map(|challenge| game.statistics().keep_to(challenge));
    }
}
