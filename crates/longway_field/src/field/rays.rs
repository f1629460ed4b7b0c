//! Spreading distances along straight lines, which is far quicker than a state at a time.
//!
//! Of equally short routes, rays follow only the one that takes its diagonals first. So over plain floor a
//! ray looks at one cell for each step, and forks only where it passes a corner.

use super::terms::{UNREACHED, bits, step_cost};
use super::{MAX_COST, State};

/// Rays stop at each multiple of this distance, so that little is redone when a shorter route is found.
const BAND: u32 = 512;
const _: () = assert!(MAX_COST as u32 <= BAND);

/// The moves that rays follow, which may be a graph's own or those reversed.
pub(super) trait RayGraph {
    /// A bit for each step from `state`, if those are its only moves and they cost what floor does.
    fn plain_steps(&self, state: State) -> Option<u8>;
    /// Where one of those steps ends.
    fn next(&self, state: State, way: u8) -> State;
    /// Visits the end and the cost of each move from a state that is not plain.
    fn for_moves(&self, state: State, visit: impl FnMut(State, u32));
}

/// A state that has yet to pass on its distance, and a bit for each direction that is worth trying.
#[derive(Clone, Copy)]
struct Fork {
    state: State,
    distance: u32,
    ways: u8,
}

impl Fork {
    const fn everywhere(state: State, distance: u32) -> Self {
        Self { state, distance, ways: u8::MAX }
    }
}

/// A search that can be stopped and taken up again.
#[derive(Clone, Default)]
pub(super) struct Rays {
    pub distances: Vec<u32>,
    /// The forks of the present band, of which the first `done` are done, and those of the next.
    near: Vec<Fork>,
    done: usize,
    far: Vec<Fork>,
    limit: u32,
}

impl Rays {
    pub fn restart(&mut self, state_count: usize, sources: &[State]) {
        self.distances.clear();
        self.distances.resize(state_count, UNREACHED);
        self.near.clear();
        self.far.clear();
        self.done = 0;
        self.limit = BAND;
        for &source in sources {
            self.distances[source.index()] = 0;
            self.near.push(Fork::everywhere(source, 0));
        }
    }

    pub const fn is_finished(&self) -> bool {
        self.near.is_empty()
    }

    /// Takes up to `most` forks, and returns how many.
    pub fn spread(&mut self, graph: &impl RayGraph, most: u64) -> u64 {
        let (distances, near, far) = (&mut self.distances[..], &mut self.near, &mut self.far);
        let (mut limit, mut done, mut taken) = (self.limit, self.done, 0);
        while taken < most
            && let Some(&Fork { state, distance, ways }) = near.get(done)
        {
            let mut queue = |fork: Fork| match fork.distance < limit {
                true => near.push(fork),
                false => far.push(fork),
            };
            match graph.plain_steps(state) {
                _ if distances[state.index()] < distance => {}
                Some(steps) => {
                    for way in bits(steps & ways) {
                        if let Some(fork) =
                            cast(graph, distances, (state, distance, steps), way, limit)
                        {
                            queue(fork);
                        }
                    }
                }
                None => graph.for_moves(state, |to, cost| {
                    if distance + cost < distances[to.index()] {
                        distances[to.index()] = distance + cost;
                        queue(Fork::everywhere(to, distance + cost));
                    }
                }),
            }
            taken += 1;
            done += 1;
            if done == near.len() {
                std::mem::swap(near, far);
                far.clear();
                limit += BAND;
                done = 0;
            }
        }
        self.limit = limit;
        self.done = done;
        taken
    }
}

/// Casts a ray in one direction while that shortens routes, and returns the fork at which it stopped.
#[inline]
fn cast(
    graph: &impl RayGraph,
    distances: &mut [u32],
    (mut state, mut distance, mut steps): (State, u32, u8),
    way: u8,
    limit: u32,
) -> Option<Fork> {
    let [(left_gate, left), (right_gate, right)] = FLANKS[usize::from(way % 8)];
    loop {
        state = graph.next(state, way);
        distance += step_cost(way);
        if distances[state.index()] <= distance {
            return None;
        }
        distances[state.index()] = distance;
        let flank = |gate: u8, ways: u8| if steps & gate == 0 { ways } else { 0 };
        let onward = 1 << way | flank(left_gate, left) | flank(right_gate, right);
        let Some(next) = graph.plain_steps(state) else {
            return Some(Fork::everywhere(state, distance));
        };
        let ways = next & onward;
        if ways != 1 << way || distance >= limit {
            return (ways != 0).then_some(Fork { state, distance, ways });
        }
        steps = next;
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
