//! Searches over ground of every cost, which go by windows of 16-bit distances, against a plain Dijkstra.

use std::collections::HashMap;

use longway_field::field::State;
use longway_field::prelude::{Area, Cell, FlowField, Graph, Ground, Size};
use pathfinding::prelude::dijkstra_all;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{TestRng, seeded};

/// The highest cost that fits in a window.
const DEAREST: u16 = 16_383;

/// A board whose grounds cost anything up to `dearest`, each way by itself.
fn board(rng: &mut TestRng, dearest: u16) -> (Graph, Vec<Ground>) {
    let size = Size::new(rng.random_range(6..40), rng.random_range(1..30));
    let mut graph = Graph::new(size, 1, |_| Ground::FLOOR);
    let mut grounds = vec![Ground::SOLID, Ground::FLOOR];
    for _ in 0..rng.random_range(1..6) {
        let costs =
            std::array::from_fn(|_| *[1, 70, 99, dearest / 3, dearest].choose(rng).unwrap());
        grounds.push(graph.add_ground(costs));
    }
    for cell in size.cells() {
        graph.set_ground(cell.into(), *grounds.choose(rng).unwrap());
    }
    (graph, grounds)
}

fn any_cell(rng: &mut TestRng, size: Size) -> Cell {
    Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height))
}

fn assert_exact(field: &FlowField, seed: u64) {
    let graph = field.graph();
    let states = Vec::from_iter(graph.size().cells().map(|cell| graph.state(cell, 0)));
    let mut into: HashMap<Option<State>, Vec<(Option<State>, u32)>> = HashMap::new();
    for &state in &states {
        for (_, to, cost) in graph.moves_from(state) {
            into.entry(Some(to)).or_default().push((Some(state), cost));
        }
    }
    let goals = field.goals().filter(|&goal| graph.is_open(goal));
    into.insert(None, goals.map(|goal| (Some(graph.state(goal, 0)), 0)).collect());
    let found = dijkstra_all(&None, |node| into.get(node).cloned().unwrap_or_default());
    let distance = |state| found.get(&Some(state)).map(|&(_, distance)| distance);
    for state in states {
        let is_shortest =
            |to, cost| distance(to).is_some_and(|on| Some(on + cost) == distance(state));
        let first = graph.moves_from(state).find(|&(_, to, cost)| is_shortest(to, cost));
        assert_eq!(
            (field.distance(state), field.arrow(state)),
            (distance(state), first.map(|(arrow, ..)| arrow)),
            "seed {seed}, {}",
            graph.cell(state)
        );
    }
}

#[test]
fn fields_and_paths_are_exact_over_ground_of_any_cost() {
    for seed in 0..crate::cases(200) {
        let rng = &mut seeded(seed);
        let dearest = *[300, 3000, DEAREST, DEAREST + 1].choose(rng).unwrap();
        let (graph, _) = board(rng, dearest);
        let [start, goal] = [(); 2].map(|()| any_cell(rng, graph.size()));
        let field = FlowField::from(graph.clone().with_exits([goal]));
        assert_exact(&field, seed);
        let cost = graph.path(start, goal).map(|path| path.cost);
        assert_eq!(cost, field.distance(graph.state(start, 0)), "seed {seed}");
    }
}

/// A goal that moves starts a search, which then meets ground that is too dear for it.
#[test]
fn a_search_under_way_takes_on_ground_of_any_cost() {
    for seed in 0..crate::cases(1200) {
        let rng = &mut seeded(seed);
        let dearest = *[300, DEAREST].choose(rng).unwrap();
        let (graph, mut grounds) = board(rng, dearest);
        grounds.extend(rng.random_bool(0.5).then_some(Ground::costing(660.0)));
        let (size, budget) = (graph.size(), *[1, 7, 30, 200].choose(rng).unwrap());
        let mut goal = any_cell(rng, size);
        let mut field = FlowField::new(graph.with_exits([goal]), budget);
        for _ in 0..12 {
            goal = goal.offset(rng.random_range(-1..=1), rng.random_range(-1..=1));
            field.set_goals([goal]);
            for _ in 0..rng.random_range(0..40) {
                assert!(field.repair() <= budget, "seed {seed}");
            }
            field.edit(Area::new(any_cell(rng, size), 2), *grounds.choose(rng).unwrap());
            if rng.random_bool(0.3) {
                field.settle();
                assert_exact(&field, seed);
            }
        }
    }
}
