//! The time for motion that is only decoration, such as a flickering lamp.

use bevy::prelude::*;

/// The clock starts again after this many seconds, to keep its precision.
const PERIOD: f32 = 3600.0;

/// The interface advances this. It stands still while the game does, and with reduced motion.
#[derive(Resource, Default)]
pub struct DecorClock(f32);

impl DecorClock {
    pub const fn seconds(&self) -> f32 {
        self.0
    }

    pub fn advance(&mut self, seconds: f32) {
        self.0 = (self.0 + seconds) % PERIOD;
    }
}
