//! Goals that come, move and go on a live field, against a model of the board.

use longway_field::field::{FlowField, Graph, Ground, Next, Spread, Status, in_cells};
use longway_field::grid::{Cell, Direction, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board_model::{Model, state};
use crate::rules::{assert_exact, assert_safe, shifting_board};
use crate::{TestRng, seeded};

fn random_cell(size: Size, rng: &mut TestRng) -> Cell {
    Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height))
}

/// Steps a goal, or now and then makes it leap, adds one or removes one.
fn change_goals(field: &mut FlowField, model: &mut Model, rng: &mut TestRng) {
    let (old, anywhere) = (model.exits.choose(rng).copied(), random_cell(model.size, rng));
    let beside = old.map(|old| old.step(*Direction::ALL.choose(rng).unwrap()));
    let (gone, new) = match rng.random_range(0..12) {
        0 => (old, None),
        1 | 2 => (None, Some(anywhere)),
        3 => (old, Some(anywhere)),
        _ => (old, beside.filter(|&cell| model.size.contains(cell)).or(Some(anywhere))),
    };
    model.exits.retain(|&exit| Some(exit) != gone && Some(exit) != new);
    model.exits.extend(new);
    match (gone, new) {
        _ if rng.random_bool(0.3) => field.set_goals(model.exits.iter().copied()),
        _ if rng.random_bool(0.1) => field.conform_to(model.field(1).0.graph()),
        (Some(from), Some(to)) => field.move_goal(from, to),
        (Some(cell), None) => field.remove_goal(cell),
        (None, Some(cell)) => field.add_goal(cell),
        (None, None) => {}
    }
}

#[test]
fn storms_of_goals_and_edits_keep_the_rules() {
    for seed in 0..crate::cases(500) {
        let rng = &mut seeded(seed);
        let mut model =
            if seed % 3 == 0 { Model::random(rng) } else { shifting_board(rng, Size::new(19, 11)) };
        let budget = *[1, 3, 13, 30, 70, 200, 1000].choose(rng).unwrap();
        let (mut field, grounds) = model.field(budget);
        let share_of_goals = *[0.2, 0.6, 1.0].choose(rng).unwrap();
        for _storm in 0..2 {
            for _ in 0..rng.random_range(1..20) {
                field.set_spread(if rng.random_bool(0.8) {
                    Spread::Quickest
                } else {
                    Spread::Even
                });
                if rng.random_bool(share_of_goals) {
                    change_goals(&mut field, &mut model, rng);
                } else if let Some(area) = model.random_area(rng) {
                    let kind =
                        rng.random_bool(0.5).then(|| *[0, 0, 0, 1, 2, 3].choose(rng).unwrap());
                    model.set(area, kind);
                    field.edit(area, kind.map_or(Ground::SOLID, |kind| grounds[kind]));
                }
                let reachable = model.flood();
                for _ in 0..*[0, 1, 1, 2, 7].choose(rng).unwrap() {
                    assert!(field.repair() <= budget, "seed {seed}");
                    assert_safe(&field, &model, &reachable, seed);
                }
            }
            let mut work = 0;
            while field.is_repairing() {
                work += field.repair() as usize;
                assert!(
                    work <= 16 * model.nodes().len() + 500,
                    "seed {seed}: the work is not linear"
                );
            }
            assert_exact(&field, &model, seed);
        }
    }
}

/// Rays and large branches need more room than the storms have.
#[test]
fn a_chase_among_edits_ends_exact_on_larger_boards() {
    for seed in 0..crate::cases(60) {
        let rng = &mut seeded(seed);
        let mut model = shifting_board(rng, Size::new(60, 45));
        let (mut field, grounds) = model.field(*[80, 300, 1500, u32::MAX].choose(rng).unwrap());
        let share_of_goals = *[0.0, 0.3, 0.8].choose(rng).unwrap();
        for step in 1..=60 {
            for _ in 0..rng.random_range(1..4) {
                if rng.random_bool(share_of_goals) {
                    change_goals(&mut field, &mut model, rng);
                } else if let Some(area) = model.random_area(rng) {
                    let kind =
                        rng.random_bool(0.6).then(|| *[0, 0, 0, 0, 1, 2].choose(rng).unwrap());
                    model.set(area, kind);
                    field.edit(area, kind.map_or(Ground::SOLID, |kind| grounds[kind]));
                }
            }
            for _ in 0..rng.random_range(0..4) {
                field.repair();
            }
            if step % 20 == 0 {
                field.settle();
                assert_exact(&field, &model, seed);
            }
        }
    }
}

/// A goal walks round a ring of rock, a cell in each tick, under a budget of a tenth of the board.
#[test]
fn every_route_leads_to_a_goal_that_never_stops_and_none_grows_very_stale() {
    let size = Size::new(64, 64);
    let is_rock = |cell: Cell| (12..52).contains(&cell.x) && (12..52).contains(&cell.y);
    let graph =
        Graph::new(size, 1, |cell| if is_rock(cell) { Ground::SOLID } else { Ground::FLOOR });
    let ring = Vec::from_iter(longway_field::grid::Area::new(Cell::new(6, 6), 52).ring());
    for spread in [Spread::Quickest, Spread::Even] {
        let mut field =
            FlowField::new(graph.clone().with_exits([ring[0]]), 400).with_spread(spread);
        for (tick, &goal) in ring.iter().cycle().take(3 * ring.len()).enumerate() {
            field.set_goals([goal]);
            field.repair();
            let exact = FlowField::from(graph.clone().with_exits([goal]));
            for cell in size.cells().filter(|&cell| !is_rock(cell)).skip(tick % 37).step_by(37) {
                let start = graph.state(cell, 0);
                let route = Vec::from_iter(field.route(start));
                assert_eq!(
                    field.next(*route.last().unwrap()),
                    Next::Leave,
                    "{spread:?}, tick {tick}"
                );
                let excess = route.len() as f64 - exact.route(start).count() as f64;
                let is_near = in_cells(exact.distance(start).unwrap()) < 5.0;
                assert!(!is_near || field.distance(start) == exact.distance(start));
                assert!(
                    spread == Spread::Even || excess < 70.0,
                    "tick {tick}: {excess} cells too long"
                );
            }
        }
    }
}

#[test]
fn a_goal_can_move_for_ever() {
    let graph = Graph::new(Size::new(8, 2), 1, |_| Ground::costing(600.0));
    for spread in [Spread::Quickest, Spread::Even] {
        let mut field =
            FlowField::from(graph.clone().with_exits([Cell::new(0, 0)])).with_spread(spread);
        // These steps cost more in all than a `u32` holds.
        for step in 1..20_000 {
            let x = 7 * (step % 2);
            field.set_goals([Cell::new(x, 0)]);
            field.repair();
            assert_eq!(field.distance(graph.state(Cell::new(7 - x, 0), 0)), Some(7 * 600 * 70));
        }
    }
}

#[test]
fn a_goal_that_is_built_over_counts_again_once_it_is_cleared() {
    for seed in 0..60 {
        let rng = &mut seeded(seed);
        let mut model =
            if seed % 2 == 0 { Model::random(rng) } else { shifting_board(rng, Size::new(20, 12)) };
        model.exits.truncate(1);
        let ((mut field, _), goal) = (model.field(rng.random_range(1..50)), model.exits[0]);
        field.edit(goal.into(), Ground::SOLID);
        for _ in 0..*[0, 1, 5, 10_000].choose(rng).unwrap() {
            field.repair();
        }
        if !field.is_repairing() {
            assert!(
                model.nodes().into_iter().all(|node| field.distance(state(&field, node)).is_none())
            );
            let is_told = |cell: Cell| field.status_at(cell.middle()) == Status::NoGoal;
            assert!(model.kinds.keys().all(|&cell| cell == goal || is_told(cell)), "seed {seed}");
        }
        field.edit(goal.into(), Ground::FLOOR);
        model.set(goal.into(), Some(0));
        while field.is_repairing() {
            field.repair();
        }
        assert_exact(&field, &model, seed);
    }
}
