//! Random orders.

use std::sync::{Arc, LazyLock};

use longway::grid::{Cell, Facing, Size};
use longway::level::{Difficulty, Rules};
use longway::sim::{Order, Targeting, TowerChange, TowerId};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::by_cell::ByCell;
use crate::support::{Game, TestRng, one_wave, open_map, test_rules};

pub const SIZE: Size = Size::new(16, 11);

const MACHINES: [&str; 9] =
    ["catapult", "catapult", "pusher", "pusher", "tractor", "bash", "boost", "conveyor", "laser"];

pub fn any_cell(rng: &mut TestRng) -> Cell {
    Cell::new(rng.random_range(0..SIZE.width), rng.random_range(0..SIZE.height))
}

pub fn random_machine_order(rng: &mut TestRng) -> Order {
    let at = any_cell(rng);
    match rng.random_range(0..12) {
        0..3 => ByCell::Build { tower: MACHINES.choose(rng).unwrap().to_string(), at }.order(),
        3..5 => {
            let (tower, stroke) = (MACHINES.choose(rng).unwrap().to_string(), Some(at.y as u32));
            Order::Place { tower, at, facing: None, stroke }
        }
        5 | 6 => ByCell::Upgrade { at }.order(),
        7 | 8 => ByCell::Turn { at, facing: *Facing::ALL.choose(rng).unwrap() }.order(),
        9 => ByCell::Aim { at, spot: Some(any_cell(rng)) }.order(),
        10 => ByCell::Sell { at }.order(),
        _ => Order::Undo,
    }
}

pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(test_rules);

/// Any order that there is, on any kind of tower.
pub fn random_order(rng: &mut TestRng) -> Order {
    let mut any_cell = || Cell::new(rng.random_range(0..18), rng.random_range(0..11));
    let (at, spot) = (any_cell(), Some(any_cell()));
    let tower = RULES.towers.choose(rng).unwrap().name.clone();
    let (choice, facing) =
        (*Targeting::ALL.choose(rng).unwrap(), *Facing::ALL.choose(rng).unwrap());
    let changes = [
        TowerChange::Sell,
        TowerChange::Upgrade,
        TowerChange::Fork,
        TowerChange::Target(choice),
        TowerChange::Turn(facing),
        TowerChange::Aim(spot),
    ];
    match rng.random_range(0..100) {
        0..20 => ByCell::Build { tower, at }.order(),
        20..35 => Order::Place { tower, at, facing: Some(facing), stroke: Some(at.y as u32) },
        35..42 => ByCell::Upgrade { at }.order(),
        42..52 => ByCell::Fork { at }.order(),
        52..55 => ByCell::Target { at, choice }.order(),
        55..60 => ByCell::Turn { at, facing }.order(),
        60..72 => ByCell::Aim { at, spot }.order(),
        72..78 => ByCell::Sell { at }.order(),
        78..90 => Order::Change {
            tower: TowerId(rng.random_range(1..30)),
            change: *changes.choose(rng).unwrap(),
        },
        90..95 => Order::Undo,
        95 => Order::SendWave,
        96 => Order::Hint,
        97 => Order::Difficulty(*Difficulty::ALL.choose(rng).unwrap()),
        98 => Order::RepairBudget(rng.random_range(1..9).try_into().unwrap()),
        _ => Order::Rebuild,
    }
}

pub fn melee() -> Game {
    let groups = r#"(creep: "walker", count: 30, every: 0.3), (creep: "runner", count: 30, every: 0.3), (creep: "flyer", count: 9)"#;
    let mut game = Game::new(
        &open_map(18, 11),
        &format!("repair_budget: 2, sandbox: true, {}", one_wave(groups)),
    );
    game.give(Order::Difficulty(Difficulty::Easy)).unwrap();
    game
}
