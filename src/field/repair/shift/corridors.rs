//! Spreading doubt along corridors that are one cell wide, a state at a time. A look at a tile would gain only
//! a few cells there.

use serde::{Deserialize, Serialize};

use super::phases::Turn;
use crate::field::terms::bits;
use crate::field::{Graph, State};

/// For each straight direction, the bit of the opposite one.
const BACK: [u8; 4] = [0b0100, 0b1000, 0b0001, 0b0010];

/// States whose only support is lost or doubted, and whose own children have yet to be found. They are taken a
/// generation at a time, so that the processor can follow many corridors at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Orphans {
    present: Vec<State>,
    next: Vec<State>,
}

impl Orphans {
    pub fn push(&mut self, state: State) {
        self.next.push(state);
    }

    pub fn is_empty(&self) -> bool {
        self.present.is_empty() && self.next.is_empty()
    }

    pub fn is_sound(&self, graph: &Graph) -> bool {
        self.present.iter().chain(&self.next).all(|&state| graph.is_on_board(state))
    }
}

/// The children that lie in some set of straight directions.
struct Brood {
    /// What to add to their parent's state. Only the first `count` mean anything.
    offsets: [u32; 4],
    count: usize,
}

impl Brood {
    fn of(ways: u8, graph: &Graph) -> Self {
        let mut offsets = [0; 4];
        for (offset, way) in offsets.iter_mut().zip(bits(ways)) {
            *offset = graph.ahead(State(0), way).0;
        }
        Self { offsets, count: ways.count_ones() as usize }
    }
}

impl Turn<'_> {
    /// Doubts the orphans and their descendants, and leaves it to the tiles wherever a corridor opens out.
    #[inline(never)]
    pub(super) fn follow_corridors(&mut self) {
        let (mut orphans, mut openings) = (std::mem::take(&mut self.round.orphans), Vec::new());
        let broods = std::array::from_fn(|ways| Brood::of(ways as u8, self.graph));
        while self.left > 0 && !orphans.is_empty() {
            if orphans.present.is_empty() {
                std::mem::swap(&mut orphans.present, &mut orphans.next);
            }
            let rest = orphans.present.len().saturating_sub(self.left as usize);
            self.follow(&orphans.present[rest..], &broods, &mut orphans.next, &mut openings);
            orphans.present.truncate(rest);
            for state in openings.drain(..) {
                let (tile, alone) = self.tiling.locate(state);
                self.round.queue.push(tile);
                self.pass_on_doubt(tile, alone);
            }
        }
        self.round.orphans = orphans;
    }

    /// Doubts `states`, and lists the `children` of those that are in a corridor. The rest are `openings`.
    #[inline(never)]
    fn follow(
        &mut self,
        states: &[State],
        broods: &[Brood; 16],
        children: &mut Vec<State>,
        openings: &mut Vec<State>,
    ) {
        self.left -= states.len() as u32;
        // After a new edit, the graph's steps no longer show all that may lean on a state.
        let (is_edited, mut doubts) = (!self.labels.edited.is_empty(), 0);
        let (tiling, stride) = (self.tiling, self.graph.stride() as usize);
        let (supports, doubted) = (&self.labels.supports[..], &mut self.round.doubted[..]);
        let steps = &self.graph.steps()[..supports.len()];
        // There is room for four children each, so that no branch depends on how many there are.
        let mut count = children.len();
        children.resize(count + 4 * states.len(), State(0));
        let slots = &mut children[..];
        for &state in states {
            let i = state.index();
            let around = &supports[i - stride..i + stride + 1];
            let leaning = [around[stride + 1], around[2 * stride], around[stride - 1], around[0]];
            let sole =
                (0..4).fold(0, |ways, way| ways | u8::from(leaning[way] == BACK[way]) << way);
            let (tile, alone) = tiling.locate(state);
            let is_new = doubted[tile] & alone == 0;
            doubted[tile] |= alone;
            doubts += u32::from(is_new);
            self.journal.note(state);
            // In a corridor, every step leads to the parent or to a child that has no other. A child is
            // met twice only in a doctored save.
            if steps[i] & !(sole | supports[i]) != 0 || is_edited || !is_new && supports[i] != 0 {
                openings.push(state);
                continue;
            }
            let brood = &broods[usize::from(sole)];
            for (slot, &offset) in slots[count..][..4].iter_mut().zip(&brood.offsets) {
                *slot = State(state.0.wrapping_add(offset));
            }
            count += brood.count;
        }
        children.truncate(count);
        self.round.doubts += doubts;
    }
}
