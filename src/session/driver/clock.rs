//! The speed and the pause, and how many ticks real time calls for.

use std::time::Duration;

use crate::units::TICKS_PER_SECOND;

/// The speeds of a game that is being played.
pub const SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];
/// A longer frame, such as the first after a tab was hidden, counts as only this long.
const MAX_FRAME_TIME: Duration = Duration::from_millis(250);

/// What the player can ask of the clock. The driver decides whether and how to apply it.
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

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Ticks for each sixtieth of a second.
    pub speed: f64,
    pub is_paused: bool,
    /// The ticks that are due. Between frames, this is the fraction of a tick that has passed.
    pub owed: f64,
}

impl Clock {
    pub const RUNNING: Self = Self { speed: 1.0, is_paused: false, owed: 0.0 };
    pub const PAUSED: Self = Self { is_paused: true, ..Self::RUNNING };

    pub(super) fn pass_time(&mut self, elapsed: Duration) {
        self.owed = self.owed.fract();
        if !self.is_paused {
            self.owed += elapsed.min(MAX_FRAME_TIME).as_secs_f64()
                * self.speed
                * f64::from(TICKS_PER_SECOND);
        }
    }

    pub(super) fn is_tick_due(&self) -> bool {
        self.owed >= 1.0 && !self.is_paused
    }

    pub(super) fn take_tick(&mut self) -> bool {
        let is_due: bool = self.is_tick_due();
        if is_due {
            self.owed -= 1.0;
        }
        is_due
    }
}
