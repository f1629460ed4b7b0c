//! The last step of a tick: moving the clock on, and deciding whether the game is over.

use bevy::prelude::*;

use super::creeps::creep_index::CreepIndex;
use super::state::setup::Setup;
use super::{GameStatus, Outcome, Waves};

pub(super) fn end_tick(
    mut status: ResMut<GameStatus>,
    waves: Res<Waves>,
    creep_index: Res<CreepIndex>,
    setup: Res<Setup>,
) {
    status.tick += 1;
    status.refill(&setup.level);
    if status.lives == 0 {
        status.outcome = Outcome::Lost;
    } else if waves.are_spent(&setup.level) && creep_index.count() == 0 {
        status.outcome = Outcome::Won;
        status.score += u64::from(status.lives) * setup.rules.life_score;
    }
}
