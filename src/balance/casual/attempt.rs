//! One game of one player, played a little at a time, and the report of it.

use std::sync::Arc;

use super::Player;
use super::bot::{Bot, STRIDE};
use super::player::Style;
use crate::balance::TrialReport;
use crate::balance::report::has_ended;
use crate::level::{Challenge, Difficulty, Level};
use crate::session::{Playthrough, Session, Unpaced};
use crate::sim::{Event, Order, Replay};

pub(super) struct Attempt {
    session: Session,
    challenge: Option<Challenge>,
    report: TrialReport,
    is_finished: bool,
}

impl Attempt {
    pub fn new(
        level: Arc<Level>,
        name: &'static str,
        player: Player,
        style: Style,
        difficulty: Difficulty,
    ) -> Self {
        let report = TrialReport::new(name, &level);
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
        self.report.note(self.session.simulation(), &events, self.challenge);
        self.is_finished = has_ended(self.session.simulation());
    }
}
