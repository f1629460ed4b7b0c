//! The clock and the timeline.

use crate::level::TICKS_PER_SECOND;
use crate::session::{SPEEDS, Session};
use crate::ui::action::Play;

const REPLAY_SPEEDS: (f64, f64) = (0.125, 64.0);
const SKIP_SECONDS: i64 = 5;

pub(super) fn perform(play: Play, session: &mut Session) {
    match play {
        Play::TogglePause => session.paused ^= true,
        Play::Speed(speed) => (session.speed, session.paused) = (speed, false),
        Play::Faster => session.speed *= 2.0,
        Play::Slower => session.speed /= 2.0,
        Play::Seek(tick) if session.is_watching() => session.seek(tick),
        Play::TakeOver if !session.is_over() => {
            session.take_over();
            (session.speed, session.paused) = (1.0, true);
        }
        _ => {}
    }
    let (slowest, fastest) =
        if session.is_watching() { REPLAY_SPEEDS } else { (SPEEDS[0], SPEEDS[SPEEDS.len() - 1]) };
    session.speed = session.speed.clamp(slowest, fastest);
}

/// What an action means to someone who is watching a replay, or `None` if it would change the game.
pub(super) fn as_spectator(play: Play, session: &Session) -> Option<Play> {
    use Play::*;
    let now = session.simulation().standing().tick;
    match play {
        Step { by, .. } if by.y == 0 => Some(Seek(
            now.saturating_add_signed(i64::from(by.x) * SKIP_SECONDS * i64::from(TICKS_PER_SECOND)),
        )),
        // To the start of the next wave or, with a second's grace, the previous.
        Step { by, .. } => {
            let mut starts = session.checkpoints().iter().map(|checkpoint| checkpoint.tick);
            let earlier =
                starts.clone().rfind(|&tick| tick + u64::from(TICKS_PER_SECOND) < now).unwrap_or(0);
            Some(Seek(if by.y < 0 {
                earlier
            } else {
                starts.find(|&tick| tick > now).unwrap_or(u64::MAX)
            }))
        }
        Confirm => Some(TakeOver),
        Pick(_)
        | Browse(_)
        | Turn
        | Undo
        | Upgrade
        | Sell
        | Target(_)
        | NextTargeting
        | SendWave
        | RepairBudget(_)
        | ScaleRepair { .. } => None,
        _ => Some(play),
    }
}
