//! Input while a replay, or the other side's board, is being watched.

use crate::session::Session;
use crate::ui::action::PlayAction;
use crate::units::TICKS_PER_SECOND;

const SKIP_SECONDS: i64 = 5;

/// What an action means to someone who is watching a replay, or `None` if it would change the game.
pub(super) fn as_spectator(play: PlayAction, session: &Session) -> Option<PlayAction> {
    use PlayAction::*;
    let now = session.simulation().status().tick;
    match play {
        Step { by, .. } if by.y == 0 => Some(Seek(
            now.saturating_add_signed(i64::from(by.x) * SKIP_SECONDS * i64::from(TICKS_PER_SECOND)),
        )),
        // Seek to the start of the next wave, or back to the last start that is over a second ago.
        Step { by, .. } => {
            let mut starts = session.wave_starts().into_iter().map(|(tick, _)| tick);
            let earlier =
                starts.clone().rfind(|&tick| tick + u64::from(TICKS_PER_SECOND) < now).unwrap_or(0);
            Some(Seek(if by.y < 0 {
                earlier
            } else {
                starts.find(|&tick| tick > now).unwrap_or(u64::MAX)
            }))
        }
        Confirm => Some(TakeOver),
        Send(_) => None,
        _ => Some(play).filter(|&play| !is_for_own_board(play)),
    }
}

/// Whether an action builds on the board in view, or changes what is on it.
pub(super) const fn is_for_own_board(play: PlayAction) -> bool {
    use PlayAction::*;
    matches!(
        play,
        Pick(_)
            | TowerKey(_)
            | ShiftedDigit(_)
            | Browse(_)
            | Turn
            | Undo
            | Redo
            | Upgrade
            | Fork
            | Sell
            | Target(_)
            | NextTargeting
            | SendWave
            | RepairBudget(_)
            | ScaleRepair { .. }
    )
}
