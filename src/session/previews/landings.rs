//! Where a catapult's throws will come down, for each kind of creep.

use crate::grid::{Cell, Fixed, Point};
use crate::level::{CreepKind, Level, Tile};
use crate::sim::{Simulation, Tower};
use crate::weapons::{Boost, goal_of_throw};

/// More lanes than this are not searched for one that passes the tower.
const MAX_LANES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    pub kind: CreepKind,
    pub at: Cell,
    /// Whether the creep's weight keeps it from going the whole way.
    pub is_short: bool,
}

/// For a fresh creep of each kind that the level sends, picked up where its route comes into the tower's
/// range. Empty if the tower does not throw, or no route passes it.
pub fn landings(game: &Simulation, tower: &Tower, spot: Option<Cell>) -> Vec<Landing> {
    let (level, board) = (game.level(), game.board());
    let Some(weapon) = tower.weapon(game.rules()) else { return Vec::new() };
    let Some(full) = weapon.aiming_range() else { return Vec::new() };
    let is_in_range = |&cell: &Cell| {
        Point::centre(cell).is_within(weapon.reach().length(), Point::centre(tower.area))
    };
    let approach = level.lanes.iter().take(MAX_LANES).find_map(|lane| {
        let mut route = Vec::from_iter(lane.route(game.fields()).map(|state| board.cell(state)));
        route.truncate(route.iter().position(is_in_range)? + 1);
        Some(route)
    });
    let Some(approach) = approach else { return Vec::new() };
    let from = Point::centre(approach[approach.len() - 1]);

    let can_land = |&cell: &Cell| board.is_open(cell) || level.map.tile(cell) == Tile::Pit;
    let landing = |reach: Fixed| match spot {
        Some(spot) => {
            let goal = goal_of_throw(from, Point::centre(spot), reach, full);
            let halves = 2 * from.distance(goal).0 / Fixed::ONE.0 + 1;
            (0..=halves)
                .rev()
                .map(|half| (from + (goal - from).scaled(half, halves)).cell())
                .find(can_land)
        }
        None => approach.iter().copied().find(|&cell| Point::centre(cell).is_within(reach, from)),
    };
    let of_kind = |kind: CreepKind| {
        let at = landing(weapon.throw_of(level.rules[kind].mass, Boost(tower.boost))?)?;
        Some(Landing { kind, at, is_short: Some(at) != landing(full) })
    };
    throwable_kinds(level).into_iter().filter_map(of_kind).collect()
}

fn throwable_kinds(level: &Level) -> Vec<CreepKind> {
    let mut kinds =
        Vec::from_iter(level.all_waves().flat_map(|wave| &wave.groups).map(|group| group.creep));
    kinds.sort_unstable();
    kinds.dedup();
    kinds.retain(|&kind| !level.rules[kind].flies && level.rules[kind].raids.is_none());
    kinds
}
