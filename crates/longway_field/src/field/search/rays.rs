//! Spreading distances along straight lines, which over plain floor is far quicker than a state at a time.
//!
//! Of equally short routes, rays follow only the one that takes its diagonals first. So a ray looks at one cell
//! for each step, and forks only where it passes a corner. It stops at the end of a band of distances, so that
//! little is redone when a shorter route is found.

use super::{Fork, Frontier, Moves};
use crate::field::State;
use crate::field::terms::{bits, step_cost};

/// One fork can cast eight rays of eight states each.
const MAX_STATES_PER_FORK: u64 = 64;

/// Does up to `most` units of work, and returns how many. A field's unit is a state that is reached, and a scan's is a
/// fork. `on_label` is told of each state whose distance falls, and of the direction of the step that led to it.
#[inline(never)]
pub(in crate::field) fn spread<M: Moves>(
    frontier: &mut Frontier,
    moves: &M,
    distances: &mut [u32],
    most: u64,
    mut on_label: impl FnMut(State, u8),
) -> u64 {
    let mut taken: u64 = 0;
    while taken < most && frontier.turn_to_work() {
        let (mut band, limit): (Vec<Fork>, u32) = (frontier.take_band(), frontier.band_end());
        let mut done: usize = 0;
        while taken < most
            && let Some(&Fork { state, distance, ways }) = band.get(done)
        {
            taken += 1;
            done += 1;
            let mut queue = |fork: Fork| match fork.distance < limit {
                true => band.push(fork),
                false => frontier.push(fork),
            };
            let can_pay: bool = !M::PAYS_PER_STATE || most - taken >= MAX_STATES_PER_FORK;
            match moves.plain_steps(state).filter(|_| can_pay) {
                _ if distances[state.index()] != distance => {}
                Some(steps) => {
                    let mut reached: u64 = 0;
                    let mut on_label = |state: State, way: u8| {
                        reached += u64::from(M::PAYS_PER_STATE);
                        on_label(state, way);
                    };
                    for way in bits(steps & ways) {
                        let ray = Ray { state, distance, steps, way };
                        if let Some(fork) = ray.cast(moves, distances, limit, &mut on_label) {
                            queue(fork);
                        }
                    }
                    taken += reached.saturating_sub(1);
                }
                None => moves.for_moves(state, |to, way, cost| {
                    let offer: u32 = distance.saturating_add(cost);
                    if offer < distances[to.index()] {
                        distances[to.index()] = offer;
                        on_label(to, way);
                        queue(Fork::everywhere(to, offer));
                    }
                }),
            }
        }
        band.drain(..done);
        frontier.put_back(band);
    }
    taken
}

/// A ray at the last state that it has reached.
struct Ray {
    state: State,
    distance: u32,
    /// The steps from that state.
    steps: u8,
    way: u8,
}

impl Ray {
    /// Goes on while that shortens routes, and returns the fork at which it stopped.
    #[inline]
    fn cast(
        self,
        moves: &impl Moves,
        distances: &mut [u32],
        limit: u32,
        on_label: &mut impl FnMut(State, u8),
    ) -> Option<Fork> {
        let Self { mut state, mut distance, mut steps, way } = self;
        let [(left_gate, left), (right_gate, right)] = FLANKS[usize::from(way % 8)];
        loop {
            state = moves.next(state, way);
            distance += step_cost(way);
            if distances[state.index()] <= distance {
                return None;
            }
            distances[state.index()] = distance;
            on_label(state, way);
            let flank = |gate: u8, ways: u8| if steps & gate == 0 { ways } else { 0 };
            let onward: u8 = 1 << way | flank(left_gate, left) | flank(right_gate, right);
            let Some(next) = moves.plain_steps(state) else {
                return Some(Fork::everywhere(state, distance));
            };
            let ways: u8 = next & onward;
            if ways != 1 << way || distance >= limit {
                return (ways != 0).then_some(Fork { state, distance, ways });
            }
            steps = next;
        }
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
