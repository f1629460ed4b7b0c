//! The trick of slow word: shut a gate just as creeps come to it.

use super::moves::{Move, cheapest_wall};
use crate::grid::{Area, Cell, Facing, Fixed, Point};
use crate::level::{Level, Tile, TowerKind};
use crate::sim::{Simulation, TowerChange};

const MAX_GATES: usize = 16;
/// The cells on either side of a gate that are kept clear.
const APPROACH: i32 = 4;

/// Cells that one wall closes: floor between two rocks.
pub(super) struct Gates {
    gates: Vec<Gate>,
    wall: TowerKind,
    /// The gold to keep in hand for shutting them.
    pub reserve: u64,
}

#[derive(Clone, Copy)]
struct Gate {
    cell: Cell,
    /// The side from which creeps come.
    front: Facing,
}

impl Gate {
    fn at(cell: Cell, level: &Level) -> Option<Self> {
        let (field, board) = (&level.fields[0], level.fields.board());
        let beside = |side: Facing| cell.step(side.direction());
        let is_rock = |side: Facing| level.map.tile(beside(side)) == Tile::Rock;
        let distance = |side: Facing| {
            board.is_open(beside(side)).then(|| field.distance(board.state(beside(side), 0)))?
        };
        let is_front = |side: &Facing| {
            is_rock(side.turned(1))
                && is_rock(side.turned(3))
                && distance(side.turned(2)).is_some_and(|behind| Some(behind) < distance(*side))
        };
        let front: Facing = Facing::ALL.into_iter().find(is_front)?;
        Some(Self { cell, front })
    }

    const fn porch(self) -> Cell {
        self.cell.step(self.front.direction())
    }
}

impl Gates {
    pub fn find(level: &Level) -> Option<Self> {
        let wall: TowerKind = cheapest_wall(level)?;
        let floor = level.map.size().cells().filter(|&cell| level.map.tile(cell) == Tile::Floor);
        let gates: Vec<Gate> =
            floor.filter_map(|cell| Gate::at(cell, level)).take(MAX_GATES + 1).collect();
        let reserve: u64 = 10 * level.rules[wall].cost;
        (2..=MAX_GATES).contains(&gates.len()).then_some(Self { gates, wall, reserve })
    }

    /// Whether a tower would stand in the way to a gate, or from it.
    pub fn are_blocked_by(&self, area: Area) -> bool {
        self.gates.iter().any(|&Gate { cell, front }| {
            let (x, y) = front.direction().offset();
            let end = |way: i32| cell.offset(way * APPROACH * x, way * APPROACH * y);
            area.meets(end(-1), end(1))
        })
    }

    /// Where creeps stand when a gate has been shut.
    pub fn porches(&self) -> impl Iterator<Item = Cell> {
        self.gates.iter().map(|gate| gate.porch())
    }

    /// If a creep is about to pass an open gate, opens the others and shuts that one.
    pub fn work(&self, game: &Simulation) -> Vec<Move> {
        if game.fields().is_repairing() {
            return Vec::new();
        }
        let is_near = |gate: &&Gate| {
            let porch = Point::centre(gate.porch());
            game.creeps().any(|(_, position, _)| position.now.is_within(Fixed::ratio(1, 2), porch))
        };
        let is_shut = |gate: &&Gate| game.tower_at(gate.cell).is_some();
        let Some(gate) = self.gates.iter().filter(is_near).find(|gate| !is_shut(gate)) else {
            return Vec::new();
        };
        let shut = self.gates.iter().filter(is_shut);
        let opening = shut.map(|other| Move::Change(other.cell, TowerChange::Sell));
        opening.chain([Move::build(self.wall, gate.cell, game)]).collect()
    }
}
