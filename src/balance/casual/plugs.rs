//! Walling up the doors, so that opening them gains the horde nothing.

use crate::balance::moves::{Move, cheapest_wall};
use crate::grid::Facing;
use crate::sim::Simulation;

/// A wall on the east or south side of each cell of each door. The game refuses those that would leave a
/// raider no tour.
pub(super) fn plugs(game: &Simulation) -> Vec<Move> {
    let Some(wall) = cheapest_wall(game.level()) else { return Vec::new() };
    let script = game.level().script.iter();
    let doors = script.flat_map(|script| &script.doors).flat_map(|door| &door.at);
    let sides = doors
        .flat_map(|cell| [Facing::East, Facing::South].map(|side| cell.step(side.direction())));
    sides.map(|at| Move::build(wall, at, game)).collect()
}
