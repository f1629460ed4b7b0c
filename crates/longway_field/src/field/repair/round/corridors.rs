//! Spreading invalidation along corridors that are one cell wide, a state at a time. A look at a tile would gain only
//! a few cells there.

use super::RoundTick;
use crate::field::terms::bits;
use crate::field::{Graph, State};

/// For each straight direction, the bit of the opposite one.
const BACK: [u8; 4] = [0b0100, 0b1000, 0b0001, 0b0010];
/// States are followed in batches, which grow, since most edits orphan only a few.
const FIRST_BATCH: usize = 16;
const MAX_BATCH: usize = 1024;

/// A bit for each straight direction in which a neighbour has `state` as its only support.
#[inline(always)]
fn children_of(state: State, supports: &[u8], stride: usize) -> u8 {
    let around = &supports[state.index() - stride..state.index() + stride + 1];
    let neighbours = [around[stride + 1], around[2 * stride], around[stride - 1], around[0]];
    (0..4).fold(0, |ways, way| ways | u8::from(neighbours[way] == BACK[way]) << way)
}

/// What to add to a state to get its children. Only the first `count` mean anything.
struct ChildOffsets {
    offsets: [u32; 4],
    count: usize,
}

impl ChildOffsets {
    fn of(ways: u8, graph: &Graph) -> Self {
        let mut offsets = [0; 4];
        for (offset, way) in offsets.iter_mut().zip(bits(ways)) {
            *offset = graph.ahead(State(0), way).0;
        }
        Self { offsets, count: ways.count_ones() as usize }
    }
}

impl RoundTick<'_> {
    /// Invalidates the orphans and their descendants, and leaves it to the tiles wherever a corridor opens out.
    /// The oldest is taken first, so that the processor can follow many corridors at once.
    #[inline(never)]
    pub(super) fn follow_corridors(&mut self) {
        let (mut queue, mut openings) = (std::mem::take(&mut self.round.orphans), Vec::new());
        let offsets = std::array::from_fn(|ways| ChildOffsets::of(ways as u8, self.graph));
        let mut batch = FIRST_BATCH;
        while self.left > 0 && !queue.is_empty() {
            let most = batch.min(self.left as usize);
            let followed = self.follow(&mut queue, most, &offsets, &mut openings);
            self.left -= followed as u32;
            let is_looping = self.invalidate_each(&queue[..followed]);
            queue.drain(..followed);
            if is_looping {
                openings.append(&mut queue);
            }
            for state in openings.drain(..) {
                let (tile, alone) = self.tiling.locate(state);
                self.round.queue.push(tile);
                self.pass_on_invalidation(tile, alone);
            }
            batch = MAX_BATCH.min(2 * batch);
        }
        self.round.orphans = queue;
    }

    /// Follows at most `most` states from the front of `queue`, and returns how many. One that is in a corridor
    /// adds its children to the back, and any other is listed among the `openings`.
    #[inline(never)]
    fn follow(
        &self,
        queue: &mut Vec<State>,
        most: usize,
        offsets: &[ChildOffsets; 16],
        openings: &mut Vec<State>,
    ) -> usize {
        let (supports, stride) = (&self.labels.supports[..], self.graph.stride() as usize);
        let steps = &self.graph.steps()[..supports.len()];
        // After a new edit, the graph's steps no longer show all that may lean on a state. In a search, the
        // supports do not.
        let is_edited: bool = !self.labels.edited.is_empty() || self.round.search.is_some();
        let (mut front, mut back) = (0, queue.len());
        // There is room for four children each, so that no branch depends on how many there are.
        queue.resize(back + 4 * most, State(0));
        let slots = &mut queue[..];
        while front < back.min(most) {
            let state = slots[front];
            front += 1;
            let ways = children_of(state, supports, stride);
            // In a corridor, every step leads to the parent or to a child that has no other.
            if steps[state.index()] & !(ways | supports[state.index()]) != 0 || is_edited {
                openings.push(state);
                continue;
            }
            let ChildOffsets { offsets, count } = &offsets[usize::from(ways)];
            let children = offsets.map(|offset| State(state.0.wrapping_add(offset)));
            slots[back..back + 4].copy_from_slice(&children);
            back += count;
        }
        queue.truncate(back);
        front
    }

    /// Returns whether a child was invalid already. Then the supports go round in a loop, which only those of a
    /// doctored save can.
    #[inline(never)]
    fn invalidate_each(&mut self, states: &[State]) -> bool {
        let (tiling, invalid) = (self.tiling, &mut self.round.invalid[..]);
        let (mut invalid_count, mut is_looping) = (states.len() as u32, false);
        for &state in states {
            let (tile, alone) = tiling.locate(state);
            if invalid[tile] & alone != 0 {
                invalid_count -= 1;
                is_looping |= self.labels.supports[state.index()] != 0;
            }
            invalid[tile] |= alone;
            self.journal.note(state);
        }
        self.round.invalid_count += invalid_count;
        is_looping
    }
}
