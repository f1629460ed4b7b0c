//! The phases of a round. Each goes on until it is over or the budget is spent, and returns what is to be done next.

use std::cmp::Reverse;

use super::tiles::{SIDE, Tiling, Ways, some_of};
use super::{Offer, Phase, Round};
use crate::field::journal::Journal;
use crate::field::repair::{Labels, WITHDRAWN};
use crate::field::terms::{UNREACHED, bits};
use crate::field::{Arrow, Graph, State};

/// An attachment costs about as much as the front spends on this many states. A round gives up once it has
/// spent as much on them as the front would on all that is left.
const STATES_PER_ATTACHMENT: u32 = 4;
const FREE_ATTACHMENTS: u32 = 32;

/// One tick of a round.
pub(super) struct Turn<'a> {
    pub round: &'a mut Round,
    pub graph: &'a Graph,
    pub tiling: Tiling,
    pub labels: &'a mut Labels,
    pub journal: &'a mut Journal,
    /// How many more states may be examined. A look at a tile that changes none counts as one.
    pub left: u32,
}

impl Turn<'_> {
    pub fn run(&mut self) {
        while self.left > 0 {
            self.round.phase = match self.round.phase {
                Phase::Invalidate => self.invalidate(),
                Phase::Detach { tiles, states } => self.detach(tiles, states),
                Phase::Attach => self.attach(),
                Phase::Lift => self.lift(),
                Phase::Release { is_sealed, tiles } => self.release(is_sealed, tiles),
                Phase::Over => break,
            };
        }
    }

    #[inline(never)]
    fn invalidate(&mut self) -> Phase {
        while self.left > 0
            && let Some(state) = self.round.edited.pop_first()
        {
            self.left -= 1;
            self.check_edited(state);
        }
        if !self.round.orphans.is_empty() {
            self.follow_corridors();
        }
        while self.left > 0
            && let Some(tile) = self.round.queue.pop()
        {
            let supports = self.supports(tile);
            let into_invalid = self.tiling.steps_into(&self.round.invalid, tile);
            let held_from_outside = supports.outer().and(into_invalid.not()).any();
            let (inner, before) = (supports.inner(), !self.round.invalid[tile]);
            let safe = held_from_outside | !supports.any();
            let mut sound = before;
            loop {
                let fewer = sound & (safe | inner.leading_to(sound));
                if std::mem::replace(&mut sound, fewer) == fewer {
                    break;
                }
            }
            let invalid = self.afford(tile, before ^ sound);
            if invalid != 0 {
                self.round.invalid[tile] |= invalid;
                self.round.invalid_count += invalid.count_ones();
                self.pass_on_invalidation(tile, invalid);
            }
        }
        let Round { edited, orphans, queue, .. } = &*self.round;
        match edited.is_empty() && orphans.is_empty() && queue.is_empty() {
            true => Phase::Detach { tiles: 0, states: 0 },
            false => Phase::Invalidate,
        }
    }

    fn check_edited(&mut self, state: State) {
        let before = self.labels.supports[state.index()];
        let supports = self.labels.find_supports(self.graph, state);
        self.set_supports(state, supports);
        if self.graph.is_solid(state) {
            self.labels.distance[state.index()] = UNREACHED;
        } else if supports == 0 && before != 0 {
            self.labels.marks[state.index()] = WITHDRAWN | before.trailing_zeros() as u8;
            let (tile, alone) = self.tiling.locate(state);
            self.round.invalid_count += u32::from(self.round.invalid[tile] & alone == 0);
            self.round.invalid[tile] |= alone;
            self.round.orphans.push(state);
        }
    }

    /// Queues the tiles that lean on `states`, which have just been invalidated.
    #[inline(always)]
    pub(super) fn pass_on_invalidation(&mut self, tile: usize, states: u64) {
        let Round { invalid, supports, queue, .. } = &mut *self.round;
        let leaning_out = supports.leaning_out_around(tile, &self.labels.supports, self.tiling);
        for next in self.tiling.beside(tile, states, |next| leaning_out[next] & !invalid[next]) {
            queue.push(next);
        }
        self.note(tile);
    }

    #[inline(never)]
    fn detach(&mut self, mut tiles: usize, mut states: u64) -> Phase {
        while let Some(tile) = self.round.queue.visited(tiles) {
            if self.left == 0 {
                return Phase::Detach { tiles, states };
            }
            let invalid = self.round.invalid[tile];
            let into_invalid = self.tiling.steps_into(&self.round.invalid, tile);
            let dropped = self.supports(tile).and(into_invalid);
            let outwards = match self.round.rise {
                _ if invalid == 0 => Ways::default(),
                0 => into_invalid.not().and(self.tiling.gather(self.graph.steps(), tile)),
                _ => self.tiling.steps_into(&self.round.lifted, tile),
            };
            let edge = (dropped.any() & !invalid | outwards.any() & invalid) & !states;
            let taken = some_of(edge, self.left);
            self.left -= taken.count_ones().max(1);
            for (state, bit) in self.tiling.states(tile, taken) {
                if invalid >> bit & 1 == 0 {
                    self.set_supports(
                        state,
                        self.labels.supports[state.index()] & !dropped.of(bit),
                    );
                } else {
                    self.make_offer(state, outwards.of(bit));
                }
            }
            if taken == edge {
                tiles += 1;
                states = 0;
            } else {
                states |= taken;
            }
        }
        let round = &mut *self.round;
        round.queue.clear_visited(|tile| round.lifted[tile] = 0);
        match round.offers.peek() {
            _ if round.invalid_count == 0 => Phase::Over,
            Some(Reverse(least))
                if round.attachments
                    <= FREE_ATTACHMENTS + round.invalid_count / STATES_PER_ATTACHMENT =>
            {
                round.rise = least.rise;
                Phase::Attach
            }
            least => Phase::Release { is_sealed: least.is_none(), tiles: 0 },
        }
    }

    /// Offers an invalid state the best of some steps onto valid states.
    #[inline]
    fn make_offer(&mut self, state: State, ways: u8) {
        let (graph, distances) = (self.graph, &self.labels.distance);
        let (mut least, mut best) = (UNREACHED, 0);
        for way in bits(ways & graph.steps()[state.index()]) {
            let offer = distances[graph.ahead(state, way).index()]
                .saturating_add(graph.step_cost(state, way));
            best = if offer < least { 0 } else { best } | u8::from(offer <= least) << way;
            least = least.min(offer);
        }
        if least <= graph.farthest() {
            // Only an edited state can be offered no more than the present rise, and it will be seeded later.
            let rise = least.saturating_sub(distances[state.index()]).max(self.round.rise + 1);
            self.round.offers.push(Reverse(Offer { rise, state, ways: best }));
        }
    }

    #[inline(never)]
    fn attach(&mut self) -> Phase {
        while let Some(&Reverse(Offer { rise, state, ways })) = self.round.offers.peek()
            && rise == self.round.rise
        {
            if self.left == 0 {
                return Phase::Attach;
            }
            self.left -= 1;
            self.round.offers.pop();
            let (tile, alone) = self.tiling.locate(state);
            if self.round.invalid[tile] & alone != 0 {
                self.set_supports(state, self.labels.supports[state.index()] | ways);
                self.round.attachments = self.round.attachments.saturating_add(1);
                self.round.queue.push(tile);
            }
        }
        Phase::Lift
    }

    #[inline(never)]
    fn lift(&mut self) -> Phase {
        while self.left > 0
            && let Some(tile) = self.round.queue.pop()
        {
            let (supports, invalid) = (self.supports(tile), self.round.invalid[tile]);
            let into_invalid = self.tiling.steps_into(&self.round.invalid, tile);
            let inner = supports.inner();
            let mut lifted = supports.and(into_invalid.not()).any() & invalid;
            loop {
                let more = lifted | inner.leading_to(lifted) & invalid;
                if std::mem::replace(&mut lifted, more) == more {
                    break;
                }
            }
            let lifted = self.afford(tile, lifted);
            if lifted != 0 {
                self.raise(tile, lifted);
            }
        }
        match self.round.queue.is_empty() {
            true => Phase::Detach { tiles: 0, states: 0 },
            false => Phase::Lift,
        }
    }

    #[inline(always)]
    fn raise(&mut self, tile: usize, states: u64) {
        let Round { invalid, invalid_count, lifted, queue, rise, .. } = &mut *self.round;
        invalid[tile] ^= states;
        lifted[tile] |= states;
        *invalid_count -= states.count_ones();
        for next in self.tiling.beside(tile, states, |next| invalid[next]) {
            queue.push(next);
        }
        let (distances, rise) = (&mut self.labels.distance[..], *rise);
        for (first, members) in self.tiling.rows(tile, states) {
            let (row, masks) = (row_at(first, distances), widened(members));
            *row = std::array::from_fn(|x| row[x].wrapping_add(rise & masks[x]));
        }
        self.note(tile);
    }

    #[inline(never)]
    fn release(&mut self, is_sealed: bool, mut tile: usize) -> Phase {
        while self.round.invalid_count > 0 && self.left > 0 {
            tile += self.round.invalid[tile..].iter().take_while(|&&invalid| invalid == 0).count();
            let taken = some_of(self.round.invalid[tile], self.left);
            self.left -= taken.count_ones();
            self.round.invalid_count -= taken.count_ones();
            self.round.invalid[tile] ^= taken;
            self.note(tile);
            if is_sealed { self.erase(tile, taken) } else { self.hand_over(tile, taken) }
        }
        if self.round.invalid_count > 0 {
            Phase::Release { is_sealed, tiles: tile }
        } else {
            Phase::Over
        }
    }

    /// Takes the distances and the arrows of some states.
    #[inline(always)]
    fn erase(&mut self, tile: usize, states: u64) {
        let Labels { distance, supports, marks, .. } = &mut *self.labels;
        let (distances, supports, marks) = (&mut distance[..], &mut supports[..], &mut marks[..]);
        for (first, members) in self.tiling.rows(tile, states) {
            let (row, masks) = (row_at(first, distances), widened(members));
            *row = std::array::from_fn(|x| row[x] | UNREACHED & masks[x]);
            for table in [&mut *supports, &mut *marks] {
                let row = row_at(first, table);
                *row = (u64::from_le_bytes(*row) & !(members * 0xff)).to_le_bytes();
            }
        }
    }

    fn hand_over(&mut self, tile: usize, states: u64) {
        for (state, _) in self.tiling.states(tile, states) {
            let Arrow(way) = self.labels.arrow(self.graph, state).unwrap_or(Arrow(0));
            self.labels.supports[state.index()] = 0;
            self.labels.marks[state.index()] = 0;
            self.labels.withdraw(state, way);
        }
        // No state leans on these, so there is nobody to tell.
        self.labels.told = self.labels.withdrawn.len();
    }

    /// Pays for a look at a tile, and returns as many of the `wanted` states as the budget allows.
    #[inline(always)]
    fn afford(&mut self, tile: usize, wanted: u64) -> u64 {
        let taken = some_of(wanted, self.left);
        self.left -= taken.count_ones().max(1);
        if taken != wanted {
            self.round.queue.push(tile);
        }
        taken
    }

    #[inline(always)]
    fn supports(&mut self, tile: usize) -> Ways {
        self.round.supports.get(tile, &self.labels.supports, self.tiling)
    }

    #[inline]
    fn set_supports(&mut self, state: State, ways: u8) {
        self.round.supports.set(state, ways, &mut self.labels.supports, self.tiling);
        self.labels.marks[state.index()] = 0;
        self.journal.note(state);
    }

    #[inline(always)]
    fn note(&mut self, tile: usize) {
        if self.round.supports.is_first_change(tile, self.journal.version) {
            for [first, last] in self.tiling.row_ends(tile) {
                self.journal.note(first);
                self.journal.note(last);
            }
        }
    }
}

/// The part of a table for a tile's row.
#[inline(always)]
fn row_at<T>(first: State, table: &mut [T]) -> &mut [T; SIDE] {
    table[first.index()..].first_chunk_mut().expect("a row of the border follows the board")
}

/// A row's members, as masks for their distances.
#[inline(always)]
fn widened(members: u64) -> [u32; SIDE] {
    // The product gathers the lowest bit of each byte into its highest byte.
    MASKS[(members.wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize]
}

/// For each set of a row's states, a mask for each state.
static MASKS: [[u32; SIDE]; 256] = {
    let (mut masks, mut index) = ([[0; SIDE]; 256], 0);
    while index < 256 * SIDE {
        let (set, x) = (index / SIDE, index % SIDE);
        masks[set][x] = if set >> x & 1 == 1 { u32::MAX } else { 0 };
        index += 1;
    }
    masks
};
