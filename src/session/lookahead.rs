//! Finding out how long a replay is, if it holds only orders. A second game plays ahead of the one that is watched.

use std::time::Duration;

use bevy::platform::time::Instant;

use super::{Mode, Session};
use crate::sim::{Outcome, Simulation};
use crate::units::TICKS_PER_SECOND;

/// A game that goes on this long after its last order is taken to have no end.
const LONGEST_AFTERMATH: u64 = 3600 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub(super) struct Lookahead {
    /// The game that plays ahead, until it has reached the end.
    game: Option<Box<Simulation>>,
    given: usize,
    pub reached: u64,
    wave_starts: Vec<u64>,
    is_done: bool,
}

impl Session {
    /// Whether [`length`](Self::length) is the whole length of the replay that is being watched.
    pub const fn knows_length(&self) -> bool {
        self.timeline.end.is_some() || self.timeline.lookahead.is_done
    }

    /// The tick at which each wave begins, with its number, as far as is known.
    pub fn wave_starts(&self) -> Vec<(u64, usize)> {
        if self.timeline.end.is_some() {
            self.checkpoints()
                .iter()
                .map(|checkpoint| (checkpoint.tick, checkpoint.waves + 1))
                .collect()
        } else {
            self.timeline.lookahead.wave_starts.iter().copied().zip(1..).collect()
        }
    }

    /// Plays ahead for about `budget`, unless the length is known.
    pub fn look_ahead(&mut self, budget: Duration) {
        if self.mode() != Mode::Watching || self.knows_length() {
            return;
        }
        let (began, timeline) = (Instant::now(), &mut self.timeline);
        let (lookahead, orders) = (&mut timeline.lookahead, &timeline.orders);
        let start = || Box::new(Simulation::new(self.simulation.level().clone(), timeline.seed));
        let mut game = lookahead.game.take().unwrap_or_else(start);
        while began.elapsed() < budget {
            let now = game.status().tick;
            while let Some(timed) = orders.get(lookahead.given).filter(|timed| timed.tick <= now) {
                // A refused order changes nothing.
                game.order(timed.player, &timed.order).ok();
                lookahead.given += 1;
            }
            let is_waiting = game.creep_count() == 0 && game.waves().is_waiting_for_player();
            let is_spent = lookahead.given == orders.len()
                && (is_waiting
                    || now > orders.last().map_or(0, |last| last.tick) + LONGEST_AFTERMATH);
            if is_spent || game.status().outcome != Outcome::Running {
                lookahead.is_done = true;
                return;
            }
            game.tick();
            lookahead.reached = game.status().tick;
            lookahead.wave_starts.resize(game.waves().begun(), now);
        }
        lookahead.game = Some(game);
    }
}
