//! The driver for a game that is watched: the orders come from its recording.

use std::time::Duration;

use super::{Clock, Driver, DriverKind, TimeRequest};
use crate::session::{Mailbox, Playthrough};

const MIN_SPEED: f64 = 0.125;
const MAX_SPEED: f64 = 64.0;

pub struct Replaying(pub Clock);

impl Driver for Replaying {
    fn kind(&self) -> DriverKind {
        DriverKind::Replay
    }

    fn clock(&self) -> Clock {
        self.0
    }

    fn request(&mut self, request: TimeRequest) {
        request.apply(&mut self.0.speed, &mut self.0.is_paused);
        self.0.speed = self.0.speed.clamp(MIN_SPEED, MAX_SPEED);
    }

    fn pass_time(&mut self, elapsed: Duration, _: &Playthrough) {
        self.0.pass_time(elapsed);
    }

    /// Orders wait for their tick, so that whoever pauses and takes over is not handed them too.
    fn give_orders(&mut self, game: &mut Playthrough, _: &mut Mailbox) {
        if self.0.is_tick_due() && !game.has_ended() {
            game.give_recorded_orders();
        }
    }

    fn take_tick(&mut self, game: &mut Playthrough) -> bool {
        !game.has_ended() && self.0.take_tick()
    }
}
