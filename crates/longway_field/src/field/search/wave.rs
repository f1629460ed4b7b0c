//! Spreading distances a state at a time, for ground that is too uneven for rays.
//!
//! Whether a step shortens a route is then a toss-up, and the processor would guess wrongly again and again. So
//! states are taken in batches, through loops that have no such branch: the first lists the steps that might be
//! shorter, and the second keeps those that are.

use std::hint::select_unpredictable;

use super::{Fork, Frontier, Moves};
use crate::field::State;

/// A step is listed in a byte, as its state's place in the batch times eight, plus its direction.
const BATCH: usize = 32;

#[inline(never)]
pub(super) fn spread(
    frontier: &mut Frontier,
    moves: &impl Moves,
    distances: &mut [u32],
    most: u64,
    mut on_label: impl FnMut(State, u8),
) -> u64 {
    let cheapest: [u32; 8] = moves.graph().kinds().cheapest();
    let mut steps = [0_u8; 8 * BATCH + 8];
    let mut shorter = [Fork::everywhere(State::NOWHERE, 0); 8 * BATCH];
    let mut taken: u64 = 0;
    while taken < most && frontier.turn_to_work() {
        let mut band: Vec<Fork> = frontier.take_band();
        let count: usize = (band.len() as u64).min(most - taken) as usize;
        for batch in band[..count].chunks(BATCH) {
            let mut listed: usize = 0;
            for (place, fork) in (0..).zip(batch) {
                let around: [u32; 8] = moves.around(distances, fork.state);
                let hopeful: u8 = (0..8).rev().fold(0, |set, way| {
                    2 * set + u8::from(fork.distance.wrapping_add(cheapest[way]) < around[way])
                });
                let is_current: bool = distances[fork.state.index()] == fork.distance;
                let ways: u8 =
                    select_unpredictable(is_current, hopeful & moves.steps(fork.state), 0);
                let (packed, length) = WAY_LISTS[usize::from(ways)];
                let packed: u64 = packed + place * 0x0808_0808_0808_0808;
                steps[listed % (8 * BATCH)..][..8].copy_from_slice(&packed.to_le_bytes());
                listed += length;
            }
            let mut kept: usize = 0;
            for &step in &steps[..listed] {
                let (fork, way): (Fork, u8) = (batch[usize::from(step / 8)], step % 8);
                let next: State = moves.next(fork.state, way);
                let offer: u32 = fork.distance.wrapping_add(moves.cost(fork.state, next, way));
                let held: u32 = distances[next.index()];
                distances[next.index()] = select_unpredictable(offer < held, offer, held);
                shorter[kept % (8 * BATCH)] = Fork { state: next, distance: offer, ways: way };
                kept += usize::from(offer < held);
            }
            for &Fork { state, distance, ways: way } in &shorter[..kept] {
                on_label(state, way);
                frontier.push(Fork::everywhere(state, distance));
            }
        }
        taken += count as u64;
        band.drain(..count);
        frontier.put_back(band);
    }
    taken
}

/// For each set of directions, its members as the bytes of a word, and how many there are.
static WAY_LISTS: [(u64, usize); 256] = {
    let (mut lists, mut index) = ([(0, 0); 256], 0);
    while index < 256 * 8 {
        let (set, way) = (index / 8, index % 8);
        if set >> way & 1 == 1 {
            let (packed, length) = lists[set];
            lists[set] = (packed | (way as u64) << (8 * length), length + 1);
        }
        index += 1;
    }
    lists
};
