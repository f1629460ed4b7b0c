//! A goal that moves by one cell, against our own rebuild.

use std::time::Duration;

use longway_field::field::{Next, State};
use longway_field::prelude::{Area, Cell, FlowField, Graph};

use crate::maps::{Map, Mud};
use crate::{mean, time, timed, worst};

const MOVES: usize = 24;
/// An agent is near if it has no more than this many cells to walk.
const NEAR: usize = 30;
/// Repair is timed in ticks of this budget, and checked after each.
const BUDGET: u32 = 1024;

pub fn run(maps: &[Map]) {
    println!(
        "{:<26}{:>13}{:>13}{:>13}{:>13}",
        "goal moved", "near, us", "mean near", "worst near", "mean all"
    );
    for map in maps {
        for mud in Mud::ALL {
            let board: Graph = map.with(mud);
            let (origin, route) = map.long_route(&board);
            let (_, build) = timed(|| FlowField::from(origin.graph().clone()));
            let moves = route.windows(2).step_by(route.len().div_ceil(MOVES));
            let (near, all): (Vec<Duration>, Vec<Duration>) =
                moves.map(|pair| measure(&board, pair[0], pair[1])).unzip();
            let shares = [mean(&near), worst(&near), mean(&all)]
                .map(|time| format!("{:>13.3}", time.div_duration_f64(build)));
            let micros: u128 = mean(&near).as_micros();
            println!(
                "{:<16}{:<10}{micros:>13}{}",
                map.name,
                format!("{mud:?}"),
                String::from_iter(shares)
            );
        }
    }
    println!(
        "In builds: until the arrows and distances within {NEAR} cells' walk are exact, and until all are."
    );
}

/// The times until the near cells are exact, and until the field is at rest.
fn measure(board: &Graph, from: Cell, to: Cell) -> (Duration, Duration) {
    let exact = FlowField::from(board.clone().with_exits([to]));
    let reach = NEAR as i32;
    let around = Area::new(to.offset(-reach, -reach), 2 * reach + 1)
        .cells()
        .map(|cell| board.state(cell, 0));
    let is_near = |&state: &State| {
        exact.distance(state).is_some() && exact.route(state).nth(NEAR + 1).is_none()
    };
    let near: Vec<State> = around.filter(is_near).collect();
    let is_exact = |field: &FlowField, state: State| {
        let takes_a_shortest_step = |next: State| {
            let cost =
                board.moves_from(state).find(|&(_, to, _)| to == next).map(|(_, _, cost)| cost);
            cost.zip(exact.distance(next)).map(|(cost, beyond)| cost + beyond)
                == exact.distance(state)
        };
        field.distance(state) == exact.distance(state)
            && match field.next(state) {
                Next::Step(next) => takes_a_shortest_step(next),
                next => next == exact.next(state),
            }
    };
    let mut field = FlowField::from(board.clone().with_exits([to]));
    let mut best: (Duration, Duration) = (Duration::MAX, Duration::MAX);
    for _ in 0..3 {
        field.move_goal(to, from);
        field.settle();
        field.set_budget(BUDGET);
        let ((), mut taken) = time(|| field.move_goal(from, to));
        while !near.iter().all(|&state| is_exact(&field, state)) {
            taken += time(|| field.repair()).1;
        }
        best = (best.0.min(taken), best.1.min(taken + time(|| field.settle()).1));
    }
    best
}
