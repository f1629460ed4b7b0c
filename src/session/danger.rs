//! How near a game is to going wrong, for the music to follow.

use crate::field::in_cells;
use crate::sim::{Outcome, Simulation};

/// In a larger crowd, the rest would change little.
const MAX_CREEPS_WEIGHED: usize = 2000;

/// From 0, with nothing on the board, to 1. `route` is the length of the shortest route, in cells.
pub fn danger(game: &Simulation, route: f64) -> f32 {
    let status = game.status();
    if game.creep_count() == 0 || status.outcome != Outcome::Running {
        return 0.0;
    }
    let (mut furthest, mut has_menace): (f32, bool) = (0.0, false);
    for (creep, ..) in game.creeps().take(MAX_CREEPS_WEIGHED) {
        let to_go = game.to_go(creep.id).map_or(route, in_cells);
        furthest = furthest.max((1.0 - to_go / route.max(1.0)) as f32);
        has_menace |= game.rules()[creep.kind].is_boss() || game.raid().loot_of(creep.id) > 0;
    }
    let lives_lost = (1.0 - status.lives as f32 / game.level().lives as f32).max(0.0);
    let crowd = (game.creep_count() as f32 / 60.0).min(1.0);
    (0.2 + 0.5 * furthest * furthest
        + 0.3 * f32::from(has_menace)
        + 0.3 * lives_lost
        + 0.15 * crowd)
        .min(1.0)
}
