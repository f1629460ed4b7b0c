//! How many of a room's ticks to play in each frame.
//!
//! Ticks arrive in batches, and unevenly. A client keeps a small reserve of them, in proportion to the
//! longest recent gap between two batches, and runs a little faster or slower to hold that reserve.
//! Times here are in seconds.

use std::time::Duration;

use crate::room::Room;

const MIN_GAP: f64 = Room::PULSE.as_secs_f64();
const MAX_GAP: f64 = 0.5;
/// The time in which a long gap is mostly forgotten, and the time that the reserve is averaged over.
const GAP_MEMORY: f64 = 20.0;
const RESERVE_MEMORY: f64 = 0.4;
/// The reserve to aim for is this share of the gap, and a margin.
const SHARE_OF_GAP: f64 = 0.7;
const MARGIN: f64 = 0.02;
/// The time in which an error in the reserve is made up, and the most that the pace changes for it.
const CORRECTION_TIME: f64 = 0.8;
const MAX_CORRECTION: f64 = 0.12;
/// A reserve that is too large by this much is skipped at once.
const MAX_EXCESS: f64 = 0.5;

#[derive(Default)]
pub(super) struct Pacing {
    /// The fraction of a tick that has passed.
    owed: f64,
    since_arrival: f64,
    gap: f64,
    reserve: f64,
}

impl Pacing {
    pub fn restart(&mut self) {
        *self = Self { gap: self.gap, ..Self::default() };
    }

    pub fn note_arrival(&mut self) {
        self.gap = self.gap.max(self.since_arrival).min(MAX_GAP);
        self.since_arrival = 0.0;
    }

    pub const fn between_ticks(&self) -> f64 {
        self.owed
    }

    /// `available` ticks have arrived, and the room runs `rate` of them in a second. Unless the room
    /// `is_flowing`, no more are expected.
    pub fn ticks_due(
        &mut self,
        elapsed: Duration,
        available: u64,
        rate: f64,
        is_flowing: bool,
    ) -> u64 {
        let elapsed = elapsed.as_secs_f64();
        let most = available as f64 + 1.0;
        let reserve = ((most - self.owed) / rate - elapsed).max(0.0);
        self.gap = (self.gap * (-elapsed / GAP_MEMORY).exp()).max(MIN_GAP);
        let wanted = SHARE_OF_GAP * self.gap + MARGIN;

        let mut seconds = elapsed;
        if reserve > wanted + MAX_EXCESS {
            seconds += reserve - wanted;
            self.reserve = wanted;
        } else if is_flowing {
            self.reserve += (reserve - self.reserve) * (elapsed / RESERVE_MEMORY).min(1.0);
            let correction = (self.reserve - wanted) / CORRECTION_TIME;
            seconds *= 1.0 + correction.clamp(-MAX_CORRECTION, MAX_CORRECTION);
        }
        // A slow frame says nothing about the network.
        self.since_arrival =
            if is_flowing { self.since_arrival + elapsed.min(MIN_GAP) } else { 0.0 };

        let owed = (self.owed + seconds * rate).min(most);
        let due = (owed as u64).min(available);
        self.owed = owed - due as f64;
        due
    }
}
