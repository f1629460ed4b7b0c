//! Checks of the field's rules, and boards to try them on.

use std::collections::HashSet;

use longway_field::field::{FlowField, Ground, Next, Spread};
use longway_field::grid::{Area, Cell, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::TestRng;
use crate::board_model::{Model, Node, state};

/// Rule 4. It follows the arrows as stored, including those that point into walls.
pub fn assert_safe(field: &FlowField, model: &Model, reachable: &HashSet<Node>, seed: u64) {
    let stored = |node: Node| match field.arrow(state(field, node))?.direction() {
        Some(direction) => Some((node.0.step(direction), node.1)),
        None => model.pads.iter().find(|(pad, _)| *pad == node).map(|&(_, landing)| landing),
    };
    let nodes = model.nodes();
    for &node in &nodes {
        assert!(
            std::iter::successors(Some(node), |&node| stored(node)).nth(nodes.len()).is_none(),
            "seed {seed}: a loop from {node:?}"
        );
        if let Next::Step(to) | Next::Jump(to) = field.next(state(field, node)) {
            let to = (field.graph().cell(to), field.graph().colour(to));
            assert!(
                model.moves(node).iter().any(|&(legal, _)| legal == to),
                "seed {seed}: an illegal move from {node:?}"
            );
            assert!(
                reachable.contains(&to) || !reachable.contains(&node),
                "seed {seed}: {node:?} is sent to a dead end"
            );
        }
    }
}

pub fn assert_exact(field: &FlowField, model: &Model, seed: u64) {
    let (expected, (fresh, _)) = (model.distances(), model.field(1));
    for node in model.nodes() {
        let state = state(field, node);
        assert_eq!(field.distance(state), expected.get(&node).copied(), "seed {seed}, {node:?}");
        assert_eq!(field.arrow(state), fresh.arrow(state), "seed {seed}, {node:?}");
        assert!(!field.awaits_repair(state));
        if let Next::Step(to) | Next::Jump(to) = field.next(state) {
            let cost = model
                .moves(node)
                .into_iter()
                .find(|&(next, _)| self::state(field, next) == to)
                .unwrap()
                .1;
            assert_eq!(
                field.distance(to).unwrap() + cost,
                expected[&node],
                "seed {seed}: the arrow at {node:?} is no shortest move"
            );
        } else {
            assert!(
                expected.get(&node).is_none_or(|&distance| distance == 0),
                "seed {seed}: {node:?} has a route and no arrow"
            );
        }
    }
}

pub fn edit(field: &mut FlowField, area: Area, ground: Ground, shifts: bool) {
    field.set_spread(if shifts { Spread::Quickest } else { Spread::Even });
    field.edit(area, ground);
}

/// A board of several tiles, with no pads: scattered rock, or a maze of corridors.
pub fn shifting_board(rng: &mut TestRng, most: Size) -> Model {
    let size = Size::new(rng.random_range(6..=most.width), rng.random_range(1..=most.height));
    let (rock, rough) = (rng.random_range(0.0..0.35), *[0.0, 0.0, 0.01, 0.2].choose(rng).unwrap());
    let count = rng.random_range(1..3);
    let exits = Vec::from_iter(Vec::from_iter(size.cells()).sample(rng, count).copied());
    // Each cell of a maze with even coordinates opens to the left or upwards, and a few do both.
    let is_maze = rng.random_bool(0.35);
    let opens_left = Vec::from_iter(size.cells().map(|_| rng.random_bool(0.5)));
    let kind = |cell: Cell| {
        let room = Cell::new(cell.x + cell.x % 2, cell.y + cell.y % 2);
        let is_left = room.y == 0 || room.x > 0 && size.index(room).is_some_and(|i| opens_left[i]);
        let rock = match (cell.x % 2, cell.y % 2) {
            _ if !is_maze => rock,
            (0, 0) => 0.0,
            (1, 0) if is_left => 0.0,
            (0, 1) if !is_left => 0.0,
            _ => 1.0 - rock / 4.0,
        };
        let kind = if rng.random_bool(rough) { rng.random_range(1..4) } else { 0 };
        (exits.contains(&cell) || !rng.random_bool(rock)).then_some((cell, kind))
    };
    let kinds = size.cells().filter_map(kind).collect();
    Model { size, colours: 1, kinds, exits, pads: Vec::new(), doors: Vec::new() }
}
