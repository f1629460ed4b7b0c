//! The trick of slow word: shut a gate just as creeps come to it.

use longway::grid::{Cell, Facing, Fixed, Point};
use longway::level::Tile;
use longway::sim::{Order, Simulation};

/// Cells that one wall closes: floor between two rocks, in a level where word is as slow as can be.
pub fn find(game: &Simulation) -> Vec<Cell> {
    let map = &game.level().map;
    let is_rock = |cell: Cell, side: Facing| map.tile(cell.step(side.direction())) == Tile::Rock;
    let is_gate = |&cell: &Cell| {
        map.tile(cell) == Tile::Floor
            && is_rock(cell, Facing::North)
            && is_rock(cell, Facing::South)
    };
    map.size().cells().filter(is_gate).filter(|_| game.field().budget() == 1).collect()
}

/// If a creep is about to pass an open gate, opens the others and shuts that one.
pub fn work(game: &Simulation, gates: &[Cell]) -> Vec<Order> {
    let is_near = |gate: Cell| {
        let porch = Point::centre(gate.offset(-1, 0));
        game.creeps().any(|(_, position, _)| position.now.is_within(Fixed::ratio(1, 2), porch))
    };
    let (shut, open): (Vec<Cell>, Vec<Cell>) =
        gates.iter().partition(|&&gate| game.tower_at(gate).is_some());
    let Some(&at) = open.iter().find(|&&gate| is_near(gate) && !game.field().is_repairing()) else {
        return Vec::new();
    };
    let opening = shut.into_iter().map(|at| Order::Sell { at });
    opening.chain([Order::Build { tower: "wall".to_owned(), at }]).collect()
}
