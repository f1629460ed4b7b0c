//! The drivers for one player alone: every order is due at once.

use std::time::Duration;

use super::{Clock, Driver, DriverKind, SPEEDS, TimeRequest};
use crate::level::Level;
use crate::session::{Mailbox, Playthrough};

/// Plays by the wall clock.
pub struct LocalPlayer {
    clock: Clock,
    can_pause: bool,
}

impl LocalPlayer {
    /// A level with no waves has nothing to pause, and a pause would only keep its field from being repaired.
    pub fn new(clock: Clock, level: &Level) -> Self {
        let mut player = Self { clock, can_pause: !level.is_puzzle() };
        player.keep_clock_in_limits();
        player
    }

    fn keep_clock_in_limits(&mut self) {
        self.clock.speed = self.clock.speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
        self.clock.is_paused &= self.can_pause;
    }
}

impl Driver for LocalPlayer {
    fn kind(&self) -> DriverKind {
        DriverKind::Local
    }

    fn clock(&self) -> Clock {
        self.clock
    }

    fn request(&mut self, request: TimeRequest) {
        request.apply(&mut self.clock.speed, &mut self.clock.is_paused);
        self.keep_clock_in_limits();
    }

    fn pass_time(&mut self, elapsed: Duration, _: &Playthrough) {
        self.clock.pass_time(elapsed);
    }

    fn give_orders(&mut self, game: &mut Playthrough, mailbox: &mut Mailbox) {
        while mailbox.carry_out_oldest(game) {}
    }

    fn take_tick(&mut self, game: &mut Playthrough) -> bool {
        let is_due: bool = !game.is_over() && self.clock.take_tick();
        if is_due {
            // What is played alone is no longer the game that the others have.
            game.shared_id = None;
        }
        is_due
    }
}

/// Has a tick due whenever it is asked, for a game that nobody watches.
pub struct Unpaced;

impl Driver for Unpaced {
    fn kind(&self) -> DriverKind {
        DriverKind::Local
    }

    fn clock(&self) -> Clock {
        Clock::RUNNING
    }

    fn request(&mut self, _: TimeRequest) {}

    fn pass_time(&mut self, _: Duration, _: &Playthrough) {}

    fn give_orders(&mut self, game: &mut Playthrough, mailbox: &mut Mailbox) {
        while mailbox.carry_out_oldest(game) {}
    }

    fn take_tick(&mut self, game: &mut Playthrough) -> bool {
        !game.is_over()
    }
}
