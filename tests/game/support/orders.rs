//! Random orders.

use std::sync::{Arc, LazyLock};

use longway::grid::{Cell, Facing, Size};
use longway::level::{Difficulty, Rules};
use longway::sim::{Order, Targeting, TowerChange};
use rand::RngExt;
use rand::seq::IndexedRandom;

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
        0..3 => Order::Build { tower: MACHINES.choose(rng).unwrap().to_string(), at },
        3..5 => {
            let (tower, stroke) = (MACHINES.choose(rng).unwrap().to_string(), Some(at.y as u32));
            Order::Place { tower, at, facing: None, stroke }
        }
        5 | 6 => Order::Upgrade { at },
        7 | 8 => Order::Turn { at, facing: *Facing::ALL.choose(rng).unwrap() },
        9 => Order::Aim { at, spot: Some(any_cell(rng)) },
        10 => Order::Sell { at },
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
        0..20 => Order::Build { tower, at },
        20..35 => Order::Place { tower, at, facing: Some(facing), stroke: Some(at.y as u32) },
        35..42 => Order::Upgrade { at },
        42..52 => Order::Fork { at },
        52..55 => Order::Target { at, choice },
        55..60 => Order::Turn { at, facing },
        60..72 => Order::Aim { at, spot },
        72..78 => Order::Sell { at },
        78..90 => {
            Order::Change { tower: rng.random_range(1..30), change: *changes.choose(rng).unwrap() }
        }
        90..95 => Order::Undo,
        95 => Order::SendWave,
        96 | 97 => Order::Difficulty(*Difficulty::ALL.choose(rng).unwrap()),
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
