//! The trick of slow word: shut a gate just as creeps come to it.

use super::moves::Move;
use super::sites::cheapest_wall;
use super::threats::Path;
use crate::grid::{Area, Cell, Facing, Fixed, Point};
use crate::level::{Level, Tile, TowerKind};
use crate::sim::{Simulation, TowerChange};

const MAX_GATES: usize = 16;
/// About how many cells a creep could have walked while it stands at a gate.
const WAIT: usize = 20;

/// Cells that one wall closes: floor between two rocks, in a level where word is as slow as can be.
pub(super) struct Gates {
    cells: Vec<Cell>,
    wall: TowerKind,
    /// The gold to keep in hand for shutting them.
    pub reserve: u64,
}

impl Gates {
    pub fn find(level: &Level) -> Option<Self> {
        let wall: TowerKind = cheapest_wall(level).filter(|_| level.fields.budget() == 1)?;
        let is_rock =
            |cell: Cell, side: Facing| level.map.tile(cell.step(side.direction())) == Tile::Rock;
        let is_gate = |&cell: &Cell| {
            level.map.tile(cell) == Tile::Floor
                && is_rock(cell, Facing::North)
                && is_rock(cell, Facing::South)
        };
        let cells = Vec::from_iter(level.map.size().cells().filter(is_gate));
        (2..=MAX_GATES).contains(&cells.len()).then(|| Self {
            cells,
            wall,
            reserve: 10 * level.rules[wall].cost,
        })
    }

    /// Whether a tower would stand in the way to a gate, or from it.
    pub fn are_blocked_by(&self, area: Area) -> bool {
        self.cells.iter().any(|gate| area.meets(gate.offset(-4, 0), gate.offset(4, 0)))
    }

    /// Adds to a path the time that creeps will spend standing at the gates.
    pub fn add_waits(&self, path: &mut Path) {
        for gate in &self.cells {
            path.points.extend(std::iter::repeat_n(gate.offset(-1, 0).middle(), WAIT));
        }
    }

    /// If a creep is about to pass an open gate, opens the others and shuts that one.
    pub fn work(&self, game: &Simulation) -> Vec<Move> {
        if game.fields().is_repairing() {
            return Vec::new();
        }
        let is_near = |gate: Cell| {
            let porch = Point::centre(gate.offset(-1, 0));
            game.creeps().any(|(_, position, _)| position.now.is_within(Fixed::ratio(1, 2), porch))
        };
        let (shut, open): (Vec<Cell>, Vec<Cell>) =
            self.cells.iter().partition(|&&gate| game.tower_at(gate).is_some());
        let Some(&at) = open.iter().find(|&&gate| is_near(gate)) else { return Vec::new() };
        let opening = shut.into_iter().map(|at| Move::Change(at, TowerChange::Sell));
        opening.chain([Move::build(self.wall, at, game)]).collect()
    }
}
