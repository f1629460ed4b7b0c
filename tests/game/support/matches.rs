//! A small arena that has everything, and random play on it.

use std::sync::Arc;

use longway::grid::Cell;
use longway::level::{Level, Rules};
use longway::sim::{Contest, GameStatus, Order, Side, Simulation};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::orders::random_order;
use crate::support::{TestRng, level_text, read_level};

/// The door at (6, 3) cuts the route short.
const MAP: &str = "......#....... ......#....... ......#....... S....._......E ......#....... ......#....... .............. ..............";

pub const SENDS: [&str; 6] = ["runner", "splitter", "flyer", "raider", "fog", "boss walker"];

/// `rest` has the level's lives and gold. The first wave comes after 2 s, and the next only after an hour.
pub fn arena_text(rest: &str, versus: &str) -> String {
    let rest = format!(
        r#"{rest}, repair_budget: 32,
        script: (
            objectives: [(name: "lever", at: [(1, 0)]), (name: "purse", at: [(12, 0)], loot: 2)],
            doors: [(name: "door", at: [(6, 3)], needs: ["lever"])],
        ),
        versus: (start: 2, income: 10, payday: 5, growth: 0, bounty: 50, doors_open: 4, {versus} sends: [
            (creep: "runner", count: 2, price: 12, income: 1, stock: 3, restock: 4),
            (creep: "splitter", price: 16, income: 2, unlock: 10, restock: 1),
            (creep: "flyer", count: 3, price: 24, restock: 1),
            (creep: "raider", price: 40, stock: 1, restock: 6),
            (creep: "fog", price: 5, stock: 1, restock: 12, lasts: 10, slow: 50),
            (creep: "boss walker", price: 60, stock: 1, restock: 9),
        ]),
        waves: [(rest: 3600, groups: [(creep: "walker", count: 1, delay: 3000)])]"#
    );
    level_text(MAP, &rest)
}

pub fn arena(rest: &str, versus: &str) -> Arc<Level> {
    read_level(&arena_text(rest, versus), &Rules::standard())
}

pub fn status(game: &Simulation, side: Side) -> &GameStatus {
    game.board_of(side).status()
}

pub fn contest(game: &Simulation, side: Side) -> &Contest {
    game.board_of(side).contest().unwrap()
}

/// Any order but a concession.
pub fn random_match_order(rng: &mut TestRng) -> Order {
    let at = Cell::new(rng.random_range(0..14), rng.random_range(0..8));
    match rng.random_range(0..10) {
        0..3 => Order::send(SENDS.choose(rng).unwrap()),
        3..5 => Order::place(["wall", "gun", "mortar"].choose(rng).unwrap(), at),
        5 => ByCell::Sell { at }.order(),
        6 => Order::Undo,
        _ => {
            Some(random_order(rng)).filter(|order| *order != Order::Rebuild).unwrap_or(Order::Undo)
        }
    }
}
