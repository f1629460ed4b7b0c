//! Finding out how long a replay is, if it holds only orders. A second game plays ahead of the one that is watched.

use std::time::Duration;

use bevy::platform::time::Instant;

use crate::sim::{Outcome, Simulation, TimedOrder};
use crate::units::TICKS_PER_SECOND;

/// A game that goes on this long after its last order is taken to have no end.
const MAX_AFTERMATH: u64 = 3600 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub(super) struct Lookahead {
    /// The game that plays ahead, until it has reached the end.
    game: Option<Box<Simulation>>,
    given: usize,
    pub reached: u64,
    pub wave_starts: Vec<u64>,
    pub is_done: bool,
}

impl Lookahead {
    /// Plays on for about `budget`. `start` makes the game as it was before any of the `orders`.
    pub fn work(
        &mut self,
        start: impl FnOnce() -> Simulation,
        orders: &[TimedOrder],
        budget: Duration,
    ) {
        let began = Instant::now();
        let mut game = self.game.take().unwrap_or_else(|| Box::new(start()));
        while began.elapsed() < budget {
            let now = game.status().tick;
            while let Some(timed) = orders.get(self.given).filter(|timed| timed.tick <= now) {
                // A refused order changes nothing.
                game.order(timed.player, &timed.order).ok();
                self.given += 1;
            }
            let is_waiting = game.creep_count() == 0 && game.waves().is_waiting_for_player();
            let is_spent = self.given == orders.len()
                && (is_waiting || now > orders.last().map_or(0, |last| last.tick) + MAX_AFTERMATH);
            if is_spent || game.status().outcome != Outcome::Running {
                self.is_done = true;
                return;
            }
            game.tick();
            self.reached = game.status().tick;
            self.wave_starts.resize(game.waves().begun(), now);
        }
        self.game = Some(game);
    }
}
