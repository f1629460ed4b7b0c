//! Taking a route round a build, and leaving the rest of it as it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Act, Move, Route};
use crate::field::{Graph, State};
use crate::grid::Area;

/// The most states that the search for one detour may examine.
const PATIENCE: usize = 4096;

/// The detours round one build on one board. Raiders that took the same way share them.
#[derive(Default)]
pub struct Sidesteps(FxHashMap<(State, State), Option<Vec<Move>>>);

impl Sidesteps {
    /// `route` with a detour wherever `area`, which is solid in `graph`, has broken it.
    /// Returns `None` if there is no short detour.
    pub fn repair(&mut self, route: &Route, area: Area, graph: &Graph) -> Option<Route> {
        let (mut repaired, mut copied) = (Route::new(route.start), 0);
        repaired.moves.reserve(route.moves.len() + 2 * area.side as usize);
        for index in route.broken_steps(area, graph) {
            repaired.moves.extend(route.moves.range(copied..index));
            copied = index + 1;
            let (from, to) = (repaired.end(), route.moves[index].to);
            if !area.contains(graph.cell(to)) {
                let known = self.0.entry((from, to)).or_insert_with(|| detour(from, to, graph));
                repaired.moves.extend(known.as_ref()?);
            }
        }
        repaired.moves.extend(route.moves.range(copied..));
        Some(repaired)
    }
}

/// The shortest walk, with no jumps.
fn detour(start: State, goal: State, graph: &Graph) -> Option<Vec<Move>> {
    let mut came_by: FxHashMap<State, (State, u32)> = FxHashMap::default();
    let mut open = BinaryHeap::from([Reverse((0, start, start, 0))]);
    while !came_by.contains_key(&goal) {
        let Reverse((so_far, state, from, cost)) =
            open.pop().filter(|_| came_by.len() < PATIENCE)?;
        if let Entry::Vacant(entry) = came_by.entry(state) {
            entry.insert((from, cost));
            let steps = graph.moves_from(state).filter(|(arrow, ..)| arrow.direction().is_some());
            open.extend(steps.map(|(_, to, cost)| Reverse((so_far + cost, to, state, cost))));
        }
    }
    let back = std::iter::successors(Some(goal), |state| Some(came_by[state].0));
    let mut moves: Vec<Move> = (back.take_while(|&state| state != start))
        .map(|to| Move { act: Act::Step, to, cost: came_by[&to].1 })
        .collect();
    moves.reverse();
    Some(moves)
}
