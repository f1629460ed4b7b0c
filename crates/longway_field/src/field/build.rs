//! Computing the whole field at once, when a level starts.
//!
//! This has no budget and is not shown, so it need not spread evenly as repair does. It casts rays from the exits.

use super::rays::{RayGraph, Rays};
use super::terms::{UNREACHED, step_cost};
use super::{Graph, State};

/// How many states have their supports computed together.
const RUN: usize = 16;

/// A graph's moves, reversed.
struct Backwards<'a>(&'a Graph);

impl RayGraph for Backwards<'_> {
    #[inline]
    fn plain_steps(&self, state: State) -> Option<u8> {
        self.0.plain_entries(state)
    }

    #[inline]
    fn next(&self, state: State, way: u8) -> State {
        self.0.behind(state, way)
    }

    fn for_moves(&self, state: State, mut visit: impl FnMut(State, u32)) {
        self.0.for_moves_into(state, |from, _, cost| visit(from, cost));
    }
}

/// For each state, the cost of its route to an exit.
pub(super) fn distances(graph: &Graph) -> Vec<u32> {
    let mut rays = Rays::default();
    rays.restart(graph.state_count(), graph.exits());
    rays.spread(&Backwards(graph), u64::MAX);
    rays.distances
}

/// For each state, a bit for each move that gives it its distance.
pub(super) fn supports(graph: &Graph, distances: &[u32]) -> Vec<u8> {
    let of = |state: State| {
        let is_shortest = |to: State, cost: u32| {
            distances[to.index()].checked_add(cost) == Some(distances[state.index()])
        };
        let shortest = graph.moves_from(state).filter(|&(_, to, cost)| is_shortest(to, cost));
        shortest.fold(0, |set, (arrow, ..)| set | arrow.bit())
    };
    let mut supports = vec![0; distances.len()];
    // The border's states have no moves, and not all their neighbours exist.
    let margin = graph.stride() as usize + 1;
    let inner = &mut supports[margin..distances.len() - margin];
    for (run, first) in inner.chunks_mut(RUN).zip((margin as u32..).step_by(RUN)) {
        match graph.plain_steps::<RUN>(State(first)).filter(|_| run.len() == RUN) {
            Some(steps) if steps == [0; RUN] => {}
            Some(steps) => run.copy_from_slice(&over_floor(graph, distances, State(first), steps)),
            None => {
                for (set, state) in run.iter_mut().zip(first..) {
                    *set = of(State(state));
                }
            }
        }
    }
    for pad in graph.pads() {
        supports[pad.index()] = of(pad);
    }
    supports
}

/// The supports of a run of states that have these steps. This function compiles to vector instructions.
#[inline]
fn over_floor(graph: &Graph, distances: &[u32], first: State, steps: [u8; RUN]) -> [u8; RUN] {
    let run = |first: State| &distances[first.index()..][..RUN];
    let mut sets = [0_u32; RUN];
    for way in 0..8 {
        let (own, next) = (run(first), run(graph.ahead(first, way)));
        for i in 0..RUN {
            let is_shortest = next[i].wrapping_add(step_cost(way)) == own[i];
            sets[i] |= u32::from(is_shortest & (next[i] != UNREACHED)) << way;
        }
    }
    std::array::from_fn(|i| sets[i] as u8 & steps[i])
}
