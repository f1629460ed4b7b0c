//! Computing the whole field at once, which has no budget.

use super::graph::{FLOOR, SOLID};
use super::search::{Backwards, Queue, rays};
use super::terms::{FIRST_BASE, UNREACHED};
use super::{Graph, Ground, State};

/// How many states have their supports computed together.
pub(super) const RUN: usize = 16;

/// For each state, [`FIRST_BASE`] plus the cost of its route to an exit, and its [`supports`].
pub(super) fn labels(graph: &Graph) -> (Vec<u32>, Vec<u8>) {
    let mut distances: Vec<u32> = vec![UNREACHED; graph.state_count()];
    let mut queue = Queue::quickest(graph);
    for exit in graph.open_exits() {
        distances[exit.index()] = FIRST_BASE;
        queue.seed(graph, exit, FIRST_BASE);
    }
    let moves = Backwards { graph };
    match queue {
        Queue::Rays(mut frontier) => {
            rays::spread(&mut frontier, &moves, &mut distances, u64::MAX, |_, _| {});
            let supports: Vec<u8> = supports(graph, &distances);
            (distances, supports)
        }
        Queue::Sweeps(mut sweeps) => {
            let mut supports: Vec<u8> = vec![0; distances.len()];
            sweeps.spread(&moves, &mut distances, u64::MAX, |row| row.update(&mut supports));
            (distances, supports)
        }
    }
}

/// For each state, a bit for each move that gives it its distance.
pub(super) fn supports(graph: &Graph, distances: &[u32]) -> Vec<u8> {
    let mut supports: Vec<u8> = vec![0; distances.len()];
    if graph.exits().is_empty() {
        return supports;
    }
    for (run, first) in supports.chunks_mut(RUN).zip((0..).step_by(RUN)) {
        find_supports(graph, distances, State(first), run);
    }
    for pad in graph.pads() {
        supports[pad.index()] = supports_of(graph, distances, pad);
    }
    supports
}

/// Fills in the supports of the `run` of states that begins at `first`, but for the jumps of pads.
#[inline]
pub(super) fn find_supports(graph: &Graph, distances: &[u32], first: State, run: &mut [u8]) {
    // The border's states have no moves, and not all their neighbours exist.
    let margin: usize = graph.stride() as usize + 1;
    if first.index() < margin || first.index() + RUN + margin > distances.len() {
        for (set, state) in run.iter_mut().zip(first.0..) {
            *set = supports_of(graph, distances, State(state));
        }
        return;
    }
    let (steps, mut kinds): ([u8; RUN], [u8; RUN]) =
        (*first.row(graph.steps()), *first.row(graph.kind_at()));
    let mut sets = [0_u8; RUN];
    if kinds.iter().fold(0, |all, kind| all | kind) <= FLOOR {
        if steps != [0; RUN] {
            sets = over(&Ground::FLOOR, graph, distances, first);
        }
    } else {
        // Each pass deals with all the states of one kind.
        while let kind = kinds.into_iter().fold(SOLID, u8::max)
            && kind != SOLID
        {
            let found: [u8; RUN] = over(&graph.kinds()[kind], graph, distances, first);
            sets = std::array::from_fn(|i| if kinds[i] == kind { found[i] } else { sets[i] });
            kinds = kinds.map(|other| if other == kind { SOLID } else { other });
        }
    }
    run.copy_from_slice(&std::array::from_fn::<u8, RUN, _>(|i| sets[i] & steps[i]));
}

fn supports_of(graph: &Graph, distances: &[u32], state: State) -> u8 {
    let own: u32 = distances[state.index()];
    let is_shortest = |to: State, cost: u32| distances[to.index()].checked_add(cost) == Some(own);
    let shortest = graph.moves_from(state).filter(|&(_, to, cost)| is_shortest(to, cost));
    shortest.fold(0, |set, (arrow, ..)| set | arrow.bit())
}

/// The supports that a run of states would have if they were all of this ground, and all their steps were legal.
/// This function compiles to vector instructions.
#[inline(always)]
fn over(ground: &Ground, graph: &Graph, distances: &[u32], first: State) -> [u8; RUN] {
    let run = |first: State| &distances[first.index()..][..RUN];
    let mut sets = [0_u32; RUN];
    for way in 0..8 {
        let (own, next, cost) = (run(first), run(graph.ahead(first, way)), ground.cost_of_way(way));
        for i in 0..RUN {
            let is_shortest: bool = next[i].wrapping_add(cost) == own[i];
            sets[i] |= u32::from(is_shortest & (next[i] != UNREACHED)) << way;
        }
    }
    sets.map(|set| set as u8)
}
