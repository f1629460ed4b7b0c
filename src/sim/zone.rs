//! The strip in front of a pusher or a laser, and which way a new machine faces.

use crate::field::FlowField;
use crate::grid::{Area, Cell, Facing, Fixed, Point};
use crate::level::{Map, Method, Tile, TowerRules};

/// Beyond this many spawns, more routes would not change a machine's mind.
const ROUTES_CONSIDERED: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Zone {
    /// The middle of the tower's front edge.
    pub start: Point,
    pub facing: Facing,
    pub length: Fixed,
    pub half_width: Fixed,
}

impl Zone {
    pub fn of(tower: &TowerRules, level: u8, area: Area, facing: Facing) -> Option<Self> {
        let half_side = Fixed::ratio(area.side, 2);
        matches!(tower.method()?, Method::Push | Method::Beam).then_some(())?;
        Some(Self {
            start: Point::centre(area) + facing.times(half_side),
            facing,
            length: tower.at_level(level)?.range,
            half_width: half_side,
        })
    }

    pub fn end(&self) -> Point {
        self.start + self.facing.times(self.length)
    }

    pub fn contains(&self, point: Point) -> bool {
        let [along, across] =
            [0, 1].map(|quarters| self.facing.turned(quarters).part_of(point - self.start));
        (Fixed::ZERO..=self.length).contains(&along)
            && (-self.half_width..=self.half_width).contains(&across)
    }

    /// The first and last of the cells that it covers any of.
    pub(super) fn cells(&self) -> (Cell, Cell) {
        let across = self.facing.turned(1).times(self.half_width);
        let (a, b) = (self.start - across, self.end() + across);
        let last = Point::new(a.x.max(b.x) - Fixed(1), a.y.max(b.y) - Fixed(1));
        (Point::new(a.x.min(b.x), a.y.min(b.y)).cell(), last.cell())
    }
}

/// A conveyor runs against the creeps. Anything else faces the most of their route, by preference
/// head on, and a pusher with a pit beyond.
pub(super) fn default_facing(
    tower: &TowerRules,
    area: Area,
    field: &FlowField,
    map: &Map,
) -> Facing {
    let graph = field.graph();
    if tower.belt {
        let ahead = graph.states_at(area.corner).find_map(|state| field.arrow(state)?.direction());
        return ahead
            .map_or(Facing::West, |way| Facing::towards(area.corner.step(way), area.corner));
    }
    let Some(Zone { length, .. }) = Zone::of(tower, 0, area, Facing::East) else {
        return Facing::ALL[0];
    };
    let reach = length + Fixed::ratio(area.side, 1);
    let mut steps = Vec::new();
    for start in map.starts(graph).take(ROUTES_CONSIDERED) {
        let route = Vec::from_iter(field.route(start).map(|state| graph.cell(state)));
        let near = route
            .windows(2)
            .filter(|step| Point::centre(step[0]).is_within(reach, Point::centre(area)));
        steps.extend(near.map(|step| (step[0], step[1])));
    }
    let score = |facing: Facing| {
        let Some(zone) = Zone::of(tower, 0, area, facing) else { return 0 };
        let worth = |(from, to): (Cell, Cell)| match zone.contains(Point::centre(from)) {
            true => 2 - facing.part_of(Point::centre(to) - Point::centre(from)).0.signum(),
            false => 0,
        };
        let is_pit = |cells: i32| {
            map.tile((zone.start + facing.times(Fixed::ratio(2 * cells + 1, 2))).cell())
                == Tile::Pit
        };
        let bonus = if tower.method() == Some(Method::Push) && (0..4).any(is_pit) { 4 } else { 1 };
        bonus * steps.iter().copied().map(worth).sum::<i32>()
    };
    Facing::ALL.into_iter().min_by_key(|&facing| -score(facing)).unwrap_or(Facing::East)
}
