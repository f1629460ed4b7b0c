//! Walling up the doors, so that opening them gains the horde nothing.

use crate::grid::Facing;
use crate::level::Level;
use crate::sim::Order;

/// A wall on the east or south side of each cell of each door. The game refuses those that would leave a
/// raider no tour.
pub(super) fn plugs(level: &Level) -> Vec<Order> {
    let walls = level
        .towers
        .iter()
        .map(|&kind| &level.rules[kind])
        .filter(|tower| tower.size == 1 && !tower.belt);
    let Some(wall) = walls.min_by_key(|tower| tower.cost) else { return Vec::new() };
    let doors = level.script.iter().flat_map(|script| &script.doors).flat_map(|door| &door.at);
    let sides = doors
        .flat_map(|cell| [Facing::East, Facing::South].map(|side| cell.step(side.direction())));
    sides.map(|at| Order::Build { tower: wall.name.clone(), at }).collect()
}
