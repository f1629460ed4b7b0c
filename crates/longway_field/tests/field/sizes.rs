//! Agents of several sizes on one board, against a search that moves a whole square.

use longway_field::prelude::{Area, Cell, Graph, Ground, Navigator, Size};
use pathfinding::prelude::dijkstra_all;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::seeded;

/// For each top left cell, the cost for a square to come to cover a goal. `factors` has 0 for a wall.
fn distances(size: Size, factors: &[u32], side: i32, goals: &[Cell]) -> Vec<Option<u32>> {
    let factor = |corner: Cell| {
        let each = |cell| size.index(cell).map(|index| factors[index]).filter(|&factor| factor > 0);
        Area::new(corner, side).cells().try_fold(0, |most, cell| Some(each(cell)?.max(most)))
    };
    let into = |to: &Option<Cell>| -> Vec<(Option<Cell>, u32)> {
        let Some(to) = *to else {
            let is_goal =
                |&corner: &Cell| goals.iter().any(|&goal| Area::new(corner, side).contains(goal));
            let corners = size.cells().filter(is_goal).filter(|&corner| factor(corner).is_some());
            return corners.map(|corner| (Some(corner), 0)).collect();
        };
        let step = |from: Cell| {
            factor(Cell::new(from.x, to.y)).and(factor(Cell::new(to.x, from.y)))?;
            Some((
                Some(from),
                factor(from)? * if from.x == to.x || from.y == to.y { 70 } else { 99 },
            ))
        };
        Area::from(to).ring().filter_map(step).collect()
    };
    let found = dijkstra_all(&None, into);
    size.cells().map(|corner| found.get(&Some(corner)).map(|&(_, distance)| distance)).collect()
}

#[test]
fn goals_for_one_size_leave_the_others_alone_until_all_are_set_again() {
    let mut navigator = Navigator::new(Graph::new(Size::new(9, 9), 1, |_| Ground::FLOOR));
    let (near, far) = (Cell::new(0, 0), Cell::new(8, 0));
    navigator.set_goals((), [far]);
    navigator.set_goals_for_size((), 1, [near]);
    assert_eq!(Vec::from_iter(navigator.field((), 1).goals()), [near]);
    assert!(navigator.field((), 2).goals().all(|corner| corner.x >= 7));
    navigator.set_goals((), [far]);
    assert_eq!(Vec::from_iter(navigator.field((), 1).goals()), [far]);
}

#[test]
fn each_size_and_destination_ends_exact_after_edits_that_are_made_once() {
    let (mut with_routes, mut without) = (0, 0);
    for seed in 0..crate::cases(120) {
        let rng = &mut seeded(seed);
        let size = Size::new(rng.random_range(3..24), rng.random_range(3..16));
        let (cells, mut factors) = (Vec::from_iter(size.cells()), vec![1; size.count()]);
        let mut navigator = Navigator::new(Graph::new(size, 1, |_| Ground::FLOOR));
        let (budget, mut goals) = (*[5, 60, 5000].choose(rng).unwrap(), [Vec::new(), Vec::new()]);
        navigator.set_budget(budget);
        for _ in 0..50 {
            let (cell, destination) = (*cells.choose(rng).unwrap(), rng.random_range(0..2));
            match rng.random_range(0..10) {
                0 => navigator.request(destination, rng.random_range(1..=4)),
                1 => _ = navigator.field(destination, rng.random_range(1..=4)),
                2 => goals[destination] = vec![cell, *cells.choose(rng).unwrap()],
                3 | 4 => goals[destination]
                    .iter_mut()
                    .take(1)
                    .for_each(|goal: &mut Cell| *goal = goal.offset(1, 0)),
                _ => {
                    let (area, factor) = (
                        Area::new(cell, rng.random_range(1..3)),
                        *[0, 0, 1, 1, 2, 100].choose(rng).unwrap(),
                    );
                    navigator.edit(
                        area,
                        if factor == 0 { Ground::SOLID } else { Ground::costing(factor as f32) },
                    );
                    area.cells()
                        .filter_map(|cell| size.index(cell))
                        .for_each(|index| factors[index] = factor);
                }
            }
            navigator.set_goals(destination, goals[destination].iter().copied());
            assert!(navigator.repair() <= budget, "seed {seed}");
        }
        while navigator.is_repairing() {
            navigator.repair();
        }
        for (destination, side, field) in navigator.fields() {
            let found = Vec::from_iter(
                size.cells().map(|cell| field.distance(field.graph().state(cell, 0))),
            );
            assert_eq!(
                found,
                distances(size, &factors, side.into(), &goals[destination]),
                "seed {seed}, size {side}"
            );
            with_routes += found.iter().flatten().count();
            without += found.iter().filter(|distance| distance.is_none()).count();
        }
    }
    assert!(with_routes > 10_000 && without > 10_000, "{with_routes} and {without}");
}

#[test]
fn a_dropped_field_takes_nothing_from_those_that_are_kept() {
    let mut navigator = Navigator::new(Graph::new(Size::new(9, 9), 1, |_| Ground::FLOOR));
    for x in 0..3 {
        navigator.set_goals(x, [Cell::new(x, 0)]);
        navigator.request(x, 1);
    }
    navigator.retain(|x, _| x != 0);
    assert!(navigator.get(0, 1).is_none());
    assert_eq!(navigator.field(0, 1).goals().count(), 0);
    assert_eq!(Vec::from_iter(navigator.get(2, 1).unwrap().goals()), [Cell::new(2, 0)]);
    assert_eq!(navigator.field(1, 2).goals().count(), 2);
}
