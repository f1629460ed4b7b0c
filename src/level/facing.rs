//! Which way a new machine faces, if the player does not say.

use super::{Lane, Map, Tile, TowerRules};
use crate::field::FlowFields;
use crate::grid::{Area, Cell, Facing, Fixed, Point};
use crate::weapons::{Behaviour, Reach, Strip};

/// The most lanes whose routes are considered. More would not change the choice of facing.
const ROUTES_CONSIDERED: usize = 16;

/// A conveyor runs against the creeps. Any other machine faces the way that covers most of their route,
/// preferably head on. A pusher also prefers to face a pit.
pub fn default_facing(
    tower: &TowerRules,
    area: Area,
    fields: &FlowFields,
    lanes: &[Lane],
    map: &Map,
) -> Facing {
    let (graph, lanes) = (fields.board(), &lanes[..lanes.len().min(ROUTES_CONSIDERED)]);
    if tower.belt {
        let passes =
            |lane: &&Lane| lane.route(fields).any(|state| graph.cell(state) == area.corner);
        let lane = if fields.len() > 1 { lanes.iter().find(passes) } else { None };
        let field = lane.map_or(&fields[0], |lane| lane.field(fields));
        let ahead = graph.states_at(area.corner).find_map(|state| field.arrow(state)?.direction());
        return ahead
            .map_or(Facing::West, |way| Facing::towards(area.corner.step(way), area.corner));
    }
    let Some(Reach::Strip { length }) = tower.weapon(0).map(Behaviour::reach) else {
        return Facing::ALL[0];
    };
    let reach = length + Fixed::ratio(area.side, 1);
    let mut steps = Vec::new();
    for lane in lanes {
        let route = Vec::from_iter(lane.route(fields).map(|state| graph.cell(state)));
        let near = route
            .windows(2)
            .filter(|step| Point::centre(step[0]).is_within(reach, Point::centre(area)));
        steps.extend(near.map(|step| (step[0], step[1])));
    }
    let score = |facing: Facing| {
        let strip = Strip::in_front_of(area, facing, length);
        let worth = |(from, to): (Cell, Cell)| match strip.contains(Point::centre(from)) {
            true => 2 - facing.part_of(Point::centre(to) - Point::centre(from)).0.signum(),
            false => 0,
        };
        let is_pit = |cells: i32| {
            map.tile((strip.start + facing.times(Fixed::ratio(2 * cells + 1, 2))).cell())
                == Tile::Pit
        };
        let bonus = if tower.weapon(0).is_some_and(Behaviour::faces_pits) && (0..4).any(is_pit) {
            4
        } else {
            1
        };
        bonus * steps.iter().copied().map(worth).sum::<i32>()
    };
    Facing::ALL.into_iter().min_by_key(|&facing| -score(facing)).unwrap_or(Facing::East)
}
