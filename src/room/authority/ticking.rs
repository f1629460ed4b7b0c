//! Running a room's game against the clock, within its limits.

use std::time::Duration;

use super::Room;
use crate::room::limits::{CREEPS, TICK_WORK, TICK_WORK_OVERDRAFT};
use crate::room::protocol::{Clock, Goodbye, Update};
use crate::sim::Simulation;
use crate::units::TICKS_PER_SECOND;

/// A hash goes out this often, even in a pause, so a client also knows that the room is alive.
const BETWEEN_CHECKS: Duration = Duration::from_secs(1);
/// A longer wait between two pulses counts as only this long, so the game slows down and does not leap.
const MAX_PULSE_TIME: Duration = Duration::from_millis(250);
/// The ticks of one pulse get this much of the processor's time, so that orders are never kept waiting.
const MAX_WORK_IN_A_PULSE: Duration = Duration::from_millis(25);

impl Room {
    /// Runs the ticks that are due, and tells everyone.
    pub fn pulse(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.timing.pulsed_at).min(MAX_PULSE_TIME);
        self.timing.pulsed_at = now;
        if self.members.have_all_gone() {
            self.closing = Some(Goodbye::for_now("Everyone has left."));
        }
        if self.members.iter().all(|member| member.connection.is_none()) {
            // Nothing happens to the game while nobody can defend it. A match goes on as soon as anyone is back.
            let is_under_way =
                self.game.simulation().waves().has_started() && self.referee.is_none();
            self.clock = Clock {
                is_paused: self.clock.is_paused || is_under_way,
                set_by: None,
                ..self.clock
            };
            return;
        }

        let was_over = self.game.is_over();
        if !self.clock.is_paused && !was_over {
            if let Err(cause) = self.run_ticks(elapsed) {
                self.closing =
                    Some(Goodbye::for_good(format!("This game has outgrown its room: {cause}.")));
                return;
            }
            self.members.broadcast(&Update::Advance(self.game.simulation().status().tick));
        }
        if now >= self.timing.checked_at + BETWEEN_CHECKS || was_over != self.game.is_over() {
            self.timing.checked_at = now;
            self.members.broadcast(&Update::Check(self.game.simulation().hash()));
        }
        self.members.announce_pointers();
    }

    /// The error says which limit the game has passed.
    fn run_ticks(&mut self, elapsed: Duration) -> Result<(), String> {
        self.timing.owed += elapsed.as_secs_f64() * self.clock.speed * f64::from(TICKS_PER_SECOND);
        let began = (self.work_done)();
        let (mut ticks, mut work) = (0, Duration::ZERO);
        while self.timing.owed >= 1.0 && work < MAX_WORK_IN_A_PULSE && !self.game.is_over() {
            self.play_built_in();
            self.game.tick();
            self.game.take_events();
            self.timing.owed -= 1.0;
            ticks += 1;
            work = (self.work_done)().saturating_sub(began);
            if self.game.simulation().boards().map(Simulation::creep_count).sum::<usize>() > CREEPS
            {
                return Err(format!("it has more than {CREEPS} creeps at once"));
            }
        }
        self.timing.owed = self.timing.owed.fract();
        self.timing.overdraft = (self.timing.overdraft + work).saturating_sub(TICK_WORK * ticks);
        if self.timing.overdraft > TICK_WORK_OVERDRAFT {
            return Err(format!("a tick takes the server more than {} ms", TICK_WORK.as_millis()));
        }
        Ok(())
    }
}
