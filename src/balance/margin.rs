//! A level's margin for a player is the largest factor on all creeps' health at which that player still wins.

use std::sync::Arc;

use super::{Player, Terms, Trial};
use crate::level::Level;

/// The factor on health from one step to the next, and so how exact a margin is.
const STEP: f64 = 1.04;
/// About a thousand times the health, or a thousandth.
pub(super) const MAX_STEP: i32 = 176;
const LEAP: i32 = 8;
/// A casual player may lose at one step and win at the next, so this many more are tried after a defeat.
const SECOND_CHANCES: i32 = 2;

/// `powi` may differ from one machine to the next.
pub(super) fn health_at(step: i32) -> f64 {
    let factor: f64 = (0..step.abs()).map(|_| STEP).product();
    if step < 0 { 1.0 / factor } else { factor }
}

/// The margin of a player whose highest win is at this step, if it has any. It is rounded down.
pub(super) fn margin_at(step: Option<i32>) -> f64 {
    step.map_or(0.0, |step| (1000.0 * health_at(step)).floor() / 1000.0)
}

/// Whether a margin is the highest that is ever tried, as on a level with more lives than its creeps can take.
pub fn is_unlimited(margin: f64) -> bool {
    margin >= margin_at(Some(MAX_STEP))
}

/// Whether a level can be both won and lost.
pub(super) const fn has_margin(level: &Level) -> bool {
    level.repeat.is_none() && level.has_limits() && !level.is_puzzle()
}

/// A casual player's margin, if the level has one.
pub fn margin(level: &Level, player: Player, terms: Terms) -> Option<f64> {
    let wins = |step: i32| {
        let level = Arc::new(level.with_health(health_at(step)));
        Trial::new(level, player, terms).finish().report().is_success()
    };
    has_margin(level).then(|| margin_at(highest_win(wins)))
}

fn highest_win(wins: impl Fn(i32) -> bool) -> Option<i32> {
    let mut won: i32 = (0..=MAX_STEP / LEAP).map(|leaps| -leaps * LEAP).find(|&step| wins(step))?;
    while won >= 0 && won + LEAP <= MAX_STEP && wins(won + LEAP) {
        won += LEAP;
    }
    let next_win =
        |won: i32| (won + 1..=MAX_STEP.min(won + 1 + SECOND_CHANCES)).find(|&step| wins(step));
    while let Some(higher) = next_win(won) {
        won = higher;
    }
    Some(won)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highest_win_is_found_past_a_stray_defeat() {
        for limit in -MAX_STEP..=MAX_STEP {
            assert_eq!(highest_win(|step| step <= limit), Some(limit));
        }
        assert_eq!(highest_win(|step| step <= 11 && step != 8), Some(11));
        assert_eq!((highest_win(|_| false), highest_win(|_| true)), (None, Some(MAX_STEP)));
    }
}
