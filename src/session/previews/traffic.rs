//! Where creeps will pass, and how much of that a tower can reach.

use bevy::platform::collections::HashSet;

use crate::grid::{Area, Cell, Facing, Fixed, Point, Size};
use crate::level::{Group, Level, TowerRules};
use crate::session::Routes;
use crate::sim::{Simulation, Tower};
use crate::weapons::{Behaviour, Reach, Strip};

/// Creeps stray this far from the middle of their cells.
const STRAY: Fixed = Fixed::ratio(2, 5);
/// More flight paths than this would blur together.
const MAX_FLIGHT_PATHS: usize = 32;

/// The cells of the routes, of the raiders' tours and of the flyers' paths.
pub struct Traffic {
    ground: HashSet<Cell>,
    air: HashSet<Cell>,
}

impl Traffic {
    pub fn of(game: &Simulation, routes: &Routes) -> Self {
        let mut ground =
            HashSet::from_iter(routes.steps.iter().flat_map(|step| [step.from, step.to]));
        for (_, plan) in game.raid().plans() {
            ground.extend(plan.route.moves.iter().map(|step| game.board().cell(step.to)));
        }
        let level = game.level();
        let waves = level.waves.iter().chain(level.cues.iter().flat_map(|cue| &cue.wave));
        let mut air = HashSet::new();
        for (from, to) in flight_paths(level, waves.flat_map(|wave| &wave.groups)) {
            let steps = from.middle().distance(to.middle()).ceil() as u32 + 1;
            let along = |step: u32| from.middle().lerp(to.middle(), step as f32 / steps as f32);
            air.extend((0..=steps).map(along).map(Cell::containing));
        }
        Self { ground, air }
    }

    /// How many of these cells a tower could act on, at a level that is counted from 0.
    pub fn in_reach(&self, rules: &TowerRules, level: u8, area: Area, facing: Facing) -> usize {
        let Some((weapon, hits)) = rules.weapon(level).zip(rules.hits_at(level)) else { return 0 };
        let is_reached = |cell: &Cell| match weapon.reach() {
            Reach::Circle { radius } => {
                Point::centre(*cell).is_within(radius + STRAY, Point::centre(area))
            }
            Reach::Strip { length } => {
                Strip::in_front_of(area, facing, length + STRAY).contains(Point::centre(*cell))
            }
            Reach::Neighbours => false,
        };
        let (first, last) = match weapon.reach() {
            Reach::Circle { radius } => {
                let span = radius.cells().ceil() as i32 + area.side;
                (area.corner.offset(-span, -span), area.corner.offset(span, span))
            }
            Reach::Strip { length } => Strip::in_front_of(area, facing, length + STRAY).cells(),
            Reach::Neighbours => return 0,
        };
        let span = Size::new(last.x - first.x + 1, last.y - first.y + 1);
        let count_among = |cells: &HashSet<Cell>| {
            // A level may give a tower a range that covers the whole board.
            if cells.len() < span.count() {
                cells.iter().copied().filter(is_reached).count()
            } else {
                let near = span.cells().map(|cell| first.offset(cell.x, cell.y));
                near.filter(is_reached).filter(|cell| cells.contains(cell)).count()
            }
        };
        let layers = [(&self.ground, false), (&self.air, true)];
        layers
            .into_iter()
            .filter(|&(_, is_air)| hits.reaches(is_air))
            .map(|(cells, _)| count_among(cells))
            .sum()
    }

    /// Whether a weapon reaches no route, or a booster touches no weapon.
    pub fn leaves_idle(&self, tower: &Tower, game: &Simulation) -> bool {
        let rules = game.rules();
        match tower.weapon(rules).map(Behaviour::reach) {
            None => false,
            Some(Reach::Neighbours) => {
                let mut neighbours = tower.area.ring().filter_map(|cell| game.tower_at(cell));
                neighbours.all(|other| rules[other.kind].hits().is_none())
            }
            Some(_) => {
                self.in_reach(&rules[tower.kind], tower.level, tower.area, tower.facing) == 0
            }
        }
    }
}

/// Where the flyers among `groups` set out, and where they leave.
pub fn flight_paths<'a>(
    level: &Level,
    groups: impl Iterator<Item = &'a Group>,
) -> Vec<(Cell, Cell)> {
    let (map, mut flights) = (&level.map, Vec::new());
    // A board that is being edited may have no spawn or exit yet.
    if map.exits().is_empty() || map.spawns().is_empty() {
        return flights;
    }
    for group in groups.filter(|group| level.rules[group.creep].flies).take(MAX_FLIGHT_PATHS) {
        for index in (0..group.count.min(map.spawns().len() as u32)).take(MAX_FLIGHT_PATHS) {
            let spawn = group.spawn(index, map);
            let flight = (spawn, group.flight_goal(spawn, map));
            if flights.len() < MAX_FLIGHT_PATHS && !flights.contains(&flight) {
                flights.push(flight);
            }
        }
    }
    flights
}
