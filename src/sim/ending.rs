//! The last step of a tick: moving the clock on, and deciding whether the game is over.

use bevy::prelude::*;

use super::roster::Roster;
use super::setup::Setup;
use super::{Outcome, Standing, Waves};

pub(super) fn end_tick(
    mut standing: ResMut<Standing>,
    waves: Res<Waves>,
    roster: Res<Roster>,
    setup: Res<Setup>,
) {
    standing.tick += 1;
    standing.refill(&setup.level);
    if standing.lives == 0 {
        standing.outcome = Outcome::Lost;
    } else if waves.are_spent(&setup.level) && roster.count() == 0 {
        standing.outcome = Outcome::Won;
        standing.score += u64::from(standing.lives) * setup.rules.life_score;
    }
}
