//! The speed and the pause, and how many ticks real time calls for.

use std::time::Duration;

use crate::units::TICKS_PER_SECOND;

/// The speeds of a game that is being played.
pub const SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];
/// The slowest and the fastest that a replay can be watched at.
const REPLAY_SPEEDS: (f64, f64) = (0.125, 64.0);
/// A longer frame, such as the first after a tab was hidden, counts as only this long.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// What the player can ask of the clock. The session decides whether and how to apply it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeRequest {
    Pause,
    Resume,
    TogglePause,
    /// Sets the speed, and resumes a paused game.
    Speed(f64),
    Faster,
    Slower,
}

impl TimeRequest {
    pub const fn sets_speed(self) -> bool {
        matches!(self, Self::Speed(_) | Self::Faster | Self::Slower)
    }

    /// The caller keeps the speed within its limits.
    pub fn apply(self, speed: &mut f64, is_paused: &mut bool) {
        match self {
            Self::Pause => *is_paused = true,
            Self::Resume => *is_paused = false,
            Self::TogglePause => *is_paused = !*is_paused,
            Self::Speed(wanted) => {
                *speed = wanted;
                *is_paused = false;
            }
            Self::Faster => *speed *= 2.0,
            Self::Slower => *speed /= 2.0,
        }
    }
}

pub(super) struct Clock {
    /// Ticks for each sixtieth of a second.
    pub speed: f64,
    pub is_paused: bool,
    /// The ticks that are due. Between frames, this is the fraction of a tick that has passed.
    pub owed: f64,
}

impl Clock {
    pub const RUNNING: Self = Self { speed: 1.0, is_paused: false, owed: 0.0 };

    pub fn apply(&mut self, request: TimeRequest, is_replay: bool) {
        request.apply(&mut self.speed, &mut self.is_paused);
        let (slowest, fastest) =
            if is_replay { REPLAY_SPEEDS } else { (SPEEDS[0], SPEEDS[SPEEDS.len() - 1]) };
        self.speed = self.speed.clamp(slowest, fastest);
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.owed +=
            elapsed.min(LONGEST_FRAME).as_secs_f64() * self.speed * f64::from(TICKS_PER_SECOND);
    }
}
