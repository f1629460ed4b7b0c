//! Computing the whole field at once, when a level starts.
//!
//! This has no budget and is not shown, so it need not spread evenly as repair does. Over plain floor it
//! casts rays. Of equally short routes it follows only the one that takes its diagonals first, so a ray
//! looks at one cell for each step, and forks only where it passes a corner.

use super::terms::{UNREACHED, bits, step_cost};
use super::{Graph, MAX_COST, State};

/// Rays stop at each multiple of this distance, so that little is redone when a shorter route is found.
const BAND: u32 = 512;
const _: () = assert!(MAX_COST as u32 <= BAND);

/// How many states have their supports computed together.
const RUN: usize = 16;

/// A state that has yet to pass on its distance, and a bit for each direction that is worth trying.
#[derive(Clone, Copy)]
struct Fork {
    state: State,
    distance: u32,
    ways: u8,
}

/// For each state, the cost of its route to an exit.
pub(super) fn distances(graph: &Graph) -> Vec<u32> {
    let mut distances = vec![UNREACHED; graph.state_count()];
    for exit in graph.exits().iter() {
        distances[exit.index()] = 0;
    }
    let everywhere = |state: State, distance: u32| Fork { state, distance, ways: u8::MAX };
    let mut near = Vec::from_iter(graph.exits().iter().map(|&exit| everywhere(exit, 0)));
    let (mut far, mut limit, mut done) = (Vec::new(), BAND, 0);
    while let Some(&Fork { state, distance, ways }) = near.get(done) {
        let mut queue = |fork: Fork| match fork.distance < limit {
            true => near.push(fork),
            false => far.push(fork),
        };
        match graph.plain_entries(state) {
            _ if distances[state.index()] < distance => {}
            Some(entries) => {
                let origin = (state, distance, entries);
                bits(entries & ways)
                    .filter_map(|way| cast(graph, &mut distances, origin, way, limit))
                    .for_each(queue);
            }
            None => graph.for_moves_into(state, |from, _, cost| {
                if distance + cost < distances[from.index()] {
                    distances[from.index()] = distance + cost;
                    queue(everywhere(from, distance + cost));
                }
            }),
        }
        done += 1;
        if done == near.len() {
            std::mem::swap(&mut near, &mut far);
            far.clear();
            limit += BAND;
            done = 0;
        }
    }
    distances
}

/// Casts a ray in one direction while that shortens routes, and returns the fork at which it stopped.
#[inline]
fn cast(
    graph: &Graph,
    distances: &mut [u32],
    (mut state, mut distance, mut entries): (State, u32, u8),
    way: u8,
    limit: u32,
) -> Option<Fork> {
    let [(left_gate, left), (right_gate, right)] = FLANKS[usize::from(way % 8)];
    loop {
        state = graph.behind(state, way);
        distance += step_cost(way);
        if distances[state.index()] <= distance {
            return None;
        }
        distances[state.index()] = distance;
        let flank = |gate: u8, ways: u8| if entries & gate == 0 { ways } else { 0 };
        let onward = 1 << way | flank(left_gate, left) | flank(right_gate, right);
        let Some(next) = graph.plain_entries(state) else {
            return Some(Fork { state, distance, ways: u8::MAX });
        };
        let ways = next & onward;
        if ways != 1 << way || distance >= limit {
            return (ways != 0).then_some(Fork { state, distance, ways });
        }
        entries = next;
    }
}

/// For each side of a ray in each direction: a diagonal, and the ways that the ray must also try unless
/// the state before it had that diagonal. A diagonal ray always tries the straight ways beside it.
const FLANKS: [[(u8, u8); 2]; 8] = {
    let (e, s, w, n, se, sw, nw, ne) = (1, 2, 4, 8, 16, 32, 64, 128);
    [
        [(ne, ne | n), (se, se | s)],
        [(se, se | e), (sw, sw | w)],
        [(sw, sw | s), (nw, nw | n)],
        [(nw, nw | w), (ne, ne | e)],
        [(0, e), (0, s)],
        [(0, s), (0, w)],
        [(0, w), (0, n)],
        [(0, n), (0, e)],
    ]
};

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
            None => run.iter_mut().zip(first..).for_each(|(set, state)| *set = of(State(state))),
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
