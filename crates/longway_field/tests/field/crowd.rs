//! Agents that move freely: steering, keeping out of walls, and keeping apart.

use std::collections::HashMap;

use longway_field::crowd::{Body, Steering};
use longway_field::field::in_cells;
use longway_field::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::rules::shifting_board;
use crate::seeded;

#[test]
fn an_agent_that_steers_from_anywhere_arrives_by_a_short_way_and_enters_no_wall() {
    let (size, exit, mut arrivals) = (Size::new(14, 10), Cell::new(13, 5), 0);
    for seed in 0..300 {
        let rng = &mut seeded(seed);
        let walls =
            Vec::from_iter(size.cells().filter(|&cell| cell != exit && rng.random_bool(0.25)));
        let ground = |cell| if walls.contains(&cell) { Ground::SOLID } else { Ground::FLOOR };
        let field = FlowField::new(Graph::new(size, 1, ground).with_exits([exit]), 1);
        let mut at = Vec2::new(rng.random_range(0.0..14.0), rng.random_range(0.0..10.0));
        let Some(distance) = field.distance(field.graph().state(Cell::containing(at), 0)) else {
            continue;
        };
        let (stride, mut walked) = (rng.random_range(0.02..0.49), 0.0);
        while let Some(direction) = field.direction_at(at) {
            at += direction * stride;
            walked += f64::from(stride);
            assert!(field.graph().is_open(Cell::containing(at)), "seed {seed}");
            assert!(walked < 1.2 * in_cells(distance) + 1.5, "seed {seed}");
        }
        assert_eq!(Cell::containing(at), exit, "seed {seed}");
        arrivals += 1;
    }
    assert!(arrivals > 150, "{arrivals}");
}

/// Whether a square of this half side overlaps no wall.
fn is_clear(board: &Graph, middle: Vec2, half: f32) -> bool {
    let (first, last) = (Cell::containing(middle - half), Cell::containing(middle + half));
    (first.x..=last.x).all(|x| (first.y..=last.y).all(|y| board.is_open(Cell::new(x, y))))
}

#[test]
fn steering_at_any_angle_enters_no_wall_and_is_no_longer_than_the_field_says() {
    let (mut walked_in_all, mut promised_in_all) = (0.0, 0.0);
    for seed in 0..crate::cases(400) {
        let rng = &mut seeded(seed);
        let mut model = shifting_board(rng, Size::new(60, 40));
        model.kinds.values_mut().for_each(|kind| *kind = 0);
        let (field, _) = model.field(1);
        let start = *Vec::from_iter(model.size.cells()).choose(rng).unwrap();
        let Some(promised) = field.distance(field.graph().state(start, 0)).map(in_cells) else {
            continue;
        };
        let mut at =
            start.middle() + Vec2::new(rng.random_range(-0.5..0.5), rng.random_range(-0.5..0.5));
        let (stride, mut walked, mut steering) =
            (rng.random_range(0.02..0.49), 0.0, Steering::default());
        while let Some(direction) = steering.direction(&field, at, 0.0) {
            at += direction * stride;
            walked += f64::from(stride);
            assert!(field.graph().is_open(Cell::containing(at)), "seed {seed}");
            assert!(walked < promised + 1.5, "seed {seed}");
        }
        assert_eq!(field.status_at(at), Status::Arrived, "seed {seed}");
        walked_in_all += walked;
        promised_in_all += promised;
    }
    assert!(walked_in_all < 0.95 * promised_in_all, "{walked_in_all} against {promised_in_all}");
}

#[test]
fn a_walker_of_any_size_arrives_and_touches_no_wall_however_it_is_pushed() {
    let mut arrivals = 0;
    for seed in 0..crate::cases(600) {
        let rng = &mut seeded(seed);
        let size = Size::new(40, 28);
        let mut navigator = Navigator::new(Graph::new(size, 1, |_| Ground::FLOOR));
        let cells = Vec::from_iter(size.cells());
        for &corner in cells.sample(rng, 45) {
            let ground =
                *[Ground::SOLID, Ground::SOLID, Ground::costing(4.0), Ground::costing(0.5)]
                    .choose(rng)
                    .unwrap();
            navigator.edit(Area::new(corner, rng.random_range(1..5)), ground);
        }
        navigator.set_goals((), [*cells.choose(rng).unwrap()]);
        let (board, start) = (navigator.board().clone(), *cells.choose(rng).unwrap());
        let mut walker =
            Walker::new(start.middle(), *[0.0, 0.2, 0.5, 0.7, 1.0, 1.3].choose(rng).unwrap());
        walker.position += f32::from(walker.size() - 1) / 2.0;
        let field = navigator.field((), walker.size());
        let Some(promised) = field.distance(field.graph().state(start, 0)).map(in_cells) else {
            continue;
        };
        let (stride, is_pushed) = (*[0.05, 0.3, 2.5].choose(rng).unwrap(), rng.random_bool(0.5));
        for step in 1.. {
            let mut nudge = Nudge::default();
            nudge.push = Vec2::from_angle((step / 20) as f32 * 2.4) * f32::from(is_pushed);
            let status = walker.step(field, stride, nudge);
            assert!(
                is_clear(&board, walker.position, (walker.radius - 0.06).max(0.0)),
                "seed {seed}"
            );
            let allowed = if is_pushed { 14.0 * promised + 60.0 } else { 1.25 * promised + 4.0 };
            assert!(f64::from(stride) * f64::from(step - 1) < allowed, "seed {seed}");
            if status == Status::Arrived {
                break;
            }
        }
        arrivals += 1;
    }
    assert!(arrivals > 200, "{arrivals}");
}

#[test]
fn a_building_of_any_size_lets_out_the_agents_that_it_is_dropped_on() {
    for side in 1..12 {
        let graph =
            Graph::new(Size::new(20, 20), 1, |_| Ground::FLOOR).with_exits([Cell::new(19, 19)]);
        let (mut field, building) = (FlowField::from(graph), Area::new(Cell::new(0, 3), side));
        field.edit(building, Ground::SOLID);
        field.repair();
        for cell in building.cells() {
            let (mut at, mut walker) = (cell.middle(), Walker::new(cell.middle(), 0.4));
            for _ in 0..200 {
                at += field.direction_at(at).map_or(Vec2::ZERO, |direction| direction * 0.3);
                walker.step(&field, 0.3, Nudge::default());
            }
            assert_eq!(
                [at, walker.position].map(|at| field.status_at(at)),
                [Status::Arrived; 2],
                "{building:?}, {cell}"
            );
        }
    }
}

#[test]
fn nudges_agree_with_comparing_every_pair() {
    let (mut separation, mut touching) = (Separation::default(), 0);
    for seed in 0..crate::cases(100) {
        let rng = &mut seeded(seed);
        let count = *[0, 1, 2, 9, 60, 400].choose(rng).unwrap();
        let extent = (count as f32).sqrt() * *[1.0, 4.0].choose(rng).unwrap() + 1.0;
        let mut body = |_| Body {
            position: Vec2::new(
                rng.random_range(-extent..extent),
                rng.random_range(-extent..extent),
            ),
            radius: *[0.0, 0.1, 0.3, 0.3, 0.45, 0.45, 0.9, 2.0].choose(rng).unwrap(),
            group: rng.random_range(0..2),
            to_go: rng.random(),
            has_arrived: false,
        };
        let bodies = Vec::from_iter((0..count).map(&mut body));
        for (a, nudge) in bodies.iter().zip(separation.nudges(&bodies)) {
            let (mut push, mut gives_way) = (Vec2::ZERO, false);
            for b in bodies.iter().filter(|b| *b != a && a.radius > 0.0 && b.radius > 0.0) {
                let overlap = (a.radius + b.radius - a.position.distance(b.position)).max(0.0);
                let share = b.radius.powi(2) / (a.radius.powi(2) + b.radius.powi(2));
                push += (a.position - b.position).normalize() * 0.6 * overlap * share;
                let is_junior =
                    if a.group == b.group { a.to_go > b.to_go } else { b.radius > 2.0 * a.radius };
                gives_way |= overlap > 0.0 && is_junior;
            }
            assert!(
                nudge.push.distance(push) < 1e-3 && gives_way == (nudge.adjust(Vec2::X) != Vec2::X),
                "seed {seed}"
            );
            touching += usize::from(push != Vec2::ZERO);
        }
    }
    assert!(touching > 1000, "{touching}");
}

/// Each walker follows the field of its group.
fn run(
    fields: &[FlowField],
    walkers: &mut [(Walker, u32)],
    separation: &mut Separation,
) -> Vec<Status> {
    let bodies = Vec::from_iter(
        walkers.iter().map(|(walker, group)| walker.body(&fields[*group as usize], *group)),
    );
    let nudged = walkers.iter_mut().zip(separation.nudges(&bodies));
    nudged
        .map(|((walker, group), &nudge)| walker.step(&fields[*group as usize], 0.15, nudge))
        .collect()
}

#[test]
fn a_crowd_that_starts_in_one_spot_gathers_round_its_goal_without_stacking() {
    let goal = Cell::new(40, 30);
    let fields =
        [FlowField::from(Graph::new(Size::new(60, 60), 1, |_| Ground::FLOOR).with_exits([goal]))];
    let mut walkers = vec![(Walker::new(Vec2::new(5.5, 30.5), 0.3), 0); 1500];
    let separation = &mut Separation::default();
    for _ in 0..2000 {
        run(&fields, &mut walkers, separation);
    }
    let mut counts = HashMap::new();
    for (walker, _) in &walkers {
        *counts.entry(Cell::containing(walker.position)).or_insert(0) += 1;
        assert!(walker.position.distance(goal.middle()) < 20.0);
    }
    assert!(counts.values().all(|&count| count <= 10), "{:?}", counts.values().max());
}

#[test]
fn two_crowds_get_through_one_narrow_door_from_opposite_sides() {
    let size = Size::new(31, 15);
    let is_wall = |cell: Cell| (14..17).contains(&cell.x) && cell.y != 7;
    let board =
        Graph::new(size, 1, |cell| if is_wall(cell) { Ground::SOLID } else { Ground::FLOOR });
    let fields = [30, 0].map(|x| FlowField::from(board.clone().with_exits([Cell::new(x, 7)])));
    let places = Vec::from_iter(size.cells().filter(|cell| cell.x % 21 < 10));
    for seed in 0..crate::cases(12) {
        let rng = &mut seeded(seed);
        let radius = *[0.2, 0.35, 0.45, 0.5].choose(rng).unwrap();
        let walker = |cell: &Cell| (Walker::new(cell.middle(), radius), u32::from(cell.x > 15));
        let mut walkers = Vec::from_iter(places.sample(rng, 100).map(walker));
        let separation = &mut Separation::default();
        for _ in 0..6000 {
            let mut statuses = run(&fields, &mut walkers, separation).into_iter();
            assert!(walkers.iter().all(|(walker, _)| is_clear(
                &board,
                walker.position,
                radius - 0.06
            )));
            walkers.retain(|_| statuses.next() != Some(Status::Arrived));
        }
        assert!(walkers.is_empty(), "seed {seed}: {walkers:?}");
    }
}

#[test]
fn a_small_walker_goes_round_a_large_one_that_is_bound_elsewhere() {
    let mut navigator = Navigator::new(Graph::new(Size::new(41, 21), 1, |_| Ground::FLOOR));
    navigator.set_goals(0, [Cell::new(40, 10)]);
    navigator.set_goals(1, [Cell::new(2, 10)]);
    for radius in [0.9, 2.0] {
        for aside in [0.0, 0.01, -0.02, -0.04, -0.1, 0.3] {
            let small = Walker::new(Vec2::new(5.5, 10.5), 0.3);
            let large = Walker::new(Vec2::new(20.5, 10.5 + aside), radius);
            let fields = [(0, small), (1, large)]
                .map(|(to, walker)| navigator.field(to, walker.size()).clone());
            let (mut walkers, separation) = ([(small, 0), (large, 1)], &mut Separation::default());
            let mut nearest = f32::MAX;
            for _ in 0..400 {
                run(&fields, &mut walkers, separation);
                nearest = nearest.min(walkers[0].0.position.distance(walkers[1].0.position));
            }
            assert!(nearest > radius / 2.0, "{nearest}, from {aside} beside one of {radius}");
            assert_eq!(fields[0].status_at(walkers[0].0.position), Status::Arrived);
        }
    }
}
