//! Tours on a board, against trying every order.

use std::collections::HashMap;

use longway_field::prelude::{Cell, Graph, Ground, Size, Stop, TourPlanner};
use longway_field::tour::{NoTourReason, ProblemError};
use pathfinding::prelude::dijkstra;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::board_model::Model;
use crate::rules::shifting_board;
use crate::seeded;

/// Searches over the walker's state and the set of stops that it has made.
fn cheapest(model: &Model, start: Cell, stops: &[Stop], end: Option<Cell>) -> Option<u32> {
    let moves: HashMap<_, _> =
        model.nodes().into_iter().map(|node| (node, model.moves(node))).collect();
    let next = |&(node, done): &((Cell, u8), u32)| {
        let is_due = |&(_, stop): &(usize, &Stop)| {
            stop.at.contains(&node.0) && stop.after.iter().all(|i| done >> i & 1 == 1)
        };
        let made = stops.iter().enumerate().filter(is_due).map(|(i, _)| ((node, done | 1 << i), 0));
        Vec::from_iter(made.chain(moves[&node].iter().map(|&(to, cost)| ((to, done), cost))))
    };
    let is_over = |&(node, done): &((Cell, u8), u32)| {
        done + 1 == 1 << stops.len() && end.is_none_or(|end| end == node.0)
    };
    dijkstra(&((start, 0), 0), next, is_over).map(|(_, cost)| cost)
}

#[test]
fn a_tour_is_as_short_as_a_search_of_every_order_finds() {
    let (mut possible, mut impossible) = (0, 0);
    for seed in 0..crate::cases(200) {
        let rng = &mut seeded(seed);
        let model =
            if seed % 2 == 0 { Model::random(rng) } else { shifting_board(rng, Size::new(24, 14)) };
        let (field, _) = model.field(1);
        let floor =
            Vec::from_iter(model.size.cells().filter(|cell| model.kinds.contains_key(cell)));
        let mut stops = Vec::new();
        for index in 0..rng.random_range(0..5) {
            let count = rng.random_range(1..3);
            let stop = Stop { at: floor.sample(rng, count).copied().collect(), after: Vec::new() };
            stops.push(if index > 0 && rng.random_bool(0.4) {
                stop.after(rng.random_range(0..index))
            } else {
                stop
            });
        }
        let (start, end) = (
            *floor.choose(rng).unwrap(),
            floor.choose(rng).copied().filter(|_| rng.random_bool(0.5)),
        );
        let mut planner = TourPlanner::new(field.graph(), start, &stops, end).unwrap();
        let budget = *[1, 500, 1_000_000].choose(rng).unwrap();
        while !planner.is_finished() {
            planner.step(budget);
        }
        let open = Model { exits: Vec::new(), ..model };
        let (itinerary, expected) = (planner.itinerary(), cheapest(&open, start, &stops, end));
        assert_eq!(
            itinerary.as_ref().map(|itinerary| itinerary.cost),
            expected.map(u64::from),
            "seed {seed}"
        );
        assert_eq!(planner.no_tour_reason().is_some(), expected.is_none(), "seed {seed}");
        let Some(itinerary) = itinerary else {
            impossible += 1;
            continue;
        };
        possible += 1;
        let step = |(node, cost), &cell| {
            let (next, more) =
                open.moves(node).into_iter().find(|(next, _)| next.0 == cell).unwrap();
            (next, cost + more)
        };
        let (_, walked) = itinerary.cells[1..].iter().fold(((start, 0), 0), step);
        assert!(
            itinerary.is_shortest
                && Some(walked) == expected
                && itinerary.order.len() == stops.len()
        );
        let mut rest = &itinerary.cells[..];
        for &stop in &itinerary.order {
            rest = &rest[rest.iter().position(|cell| stops[stop].at.contains(cell)).unwrap()..];
        }
    }
    assert!(possible > 100 && impossible > 10, "{possible} and {impossible}");
}

#[test]
fn a_tour_that_cannot_be_made_says_why() {
    let board =
        Graph::new(
            Size::new(5, 1),
            1,
            |cell| if cell.x == 2 { Ground::SOLID } else { Ground::FLOOR },
        );
    let [near, wall, beyond, off] = [1, 2, 4, 9].map(|x| Cell::new(x, 0));
    let no_tour_reason = |stops: &[Stop], end| {
        let mut planner = TourPlanner::new(&board, Cell::new(0, 0), stops, end)?;
        planner.step(0);
        Ok(planner.no_tour_reason())
    };
    for bad in [wall, beyond, off] {
        assert_eq!(
            no_tour_reason(&[Stop::at(near), Stop::at(bad)], None),
            Ok(Some(NoTourReason::OutOfReach(1)))
        );
        assert_eq!(
            no_tour_reason(&[Stop::at(near)], Some(bad)),
            Ok(Some(NoTourReason::NoWayToEnd))
        );
    }
    assert_eq!(
        no_tour_reason(&[Stop::at(near).after(3)], None),
        Err(ProblemError::NoSuchObjective(3))
    );
}
