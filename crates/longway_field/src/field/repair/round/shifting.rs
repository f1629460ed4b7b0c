//! Moving the distances of whole branches, one amount after another.

use std::cmp::Reverse;

use super::tiles::{SIDE, Ways, grown, masks_of, widened};
use super::{Offer, Phase, Round, RoundTick};
use crate::field::repair::Labels;
use crate::field::terms::UNREACHED;
use crate::field::{Graph, State};

/// A shift costs about as much as searching this many states. Rising stops once its shifts have cost more than a
/// search of the invalid states would, and a search has a fixed cost of about [`FREE_SHIFTS`].
const STATES_PER_SHIFT: u32 = 400;
const FREE_SHIFTS: u32 = 40;
/// Shifting also stops after this many reviews, and one more for every so many open cells. That keeps what is wasted
/// to a small part of a rebuild. The large branches are the last to rise and the first to fall, so falling stops sooner.
const FREE_REVIEWS: u32 = 96;
const CELLS_PER_RISING_REVIEW: u32 = 80;
const CELLS_PER_FALLING_REVIEW: u32 = 120;

/// How a state's steps compare with its distance.
pub(super) struct Steps {
    /// The lowest distance that any of them gives.
    pub best: u32,
    /// A bit for each that gives no more than the state has.
    pub downhill: u8,
}

impl Steps {
    /// Compares the legal steps that are not `barred`.
    #[inline(always)]
    pub fn of(state: State, barred: u8, graph: &Graph, distances: &[u32]) -> Self {
        let held: u32 = distances[state.index()];
        let ground = &graph.kinds()[graph.kind_at()[state.index()]];
        let around: [u32; 8] = graph.all_ahead(distances, state);
        let masks: [u32; 8] = masks_of(graph.steps()[state.index()] & !barred);
        let mut steps = Self { best: UNREACHED, downhill: 0 };
        for way in (0..8).rev() {
            let beyond: u32 = around[usize::from(way)] | !masks[usize::from(way)];
            let offer: u64 = u64::from(beyond) + u64::from(ground.cost_of_way(way));
            steps.best = offer.min(steps.best.into()) as u32;
            steps.downhill = 2 * steps.downhill + u8::from(offer <= u64::from(held));
        }
        steps
    }
}

impl RoundTick<'_> {
    /// The steps from a tile's states onto invalid ones.
    #[inline(always)]
    pub(super) fn barred(&self, tile: usize) -> Ways {
        match self.round.invalid_count {
            0 => Ways::default(),
            _ => self.tiling.steps_into(&self.round.invalid, tile),
        }
    }

    /// Shifts the fresh states if they are being lifted, and lists the states on both sides of their edge.
    #[inline(never)]
    pub(super) fn outline(&mut self) -> Phase {
        let is_lifting: bool = !self.round.lifted.is_empty();
        // What has risen matters only to the states that are still invalid.
        let is_rising: bool = is_lifting && !self.round.is_falling;
        while let Some((tile, states)) = self.round.fresh.take(self.left) {
            self.left -= states.count_ones().max(1);
            if is_lifting {
                self.shift(tile, states);
            }
            let Round { cache, invalid, lifted, inner, outer, .. } = &mut *self.round;
            let supports: Ways =
                cache.supports(tile, &self.labels.supports, self.graph, self.tiling);
            let (open, done) =
                (&cache.open[..], if is_lifting { &lifted.words } else { &*invalid });
            let beyond =
                |tile: usize| if is_rising { invalid[tile] } else { open[tile] & !done[tile] };
            let edge: u64 = states & self.tiling.touching(tile, beyond);
            if edge != 0 {
                let leaning_out: u64 = supports.and(self.tiling.steps_into(done, tile).not()).any();
                inner.insert(tile, if is_lifting { edge & leaning_out } else { edge });
                outer.insert(tile, beyond(tile) & grown(edge));
                for (next, states) in self.tiling.beside(tile, edge, beyond) {
                    outer.insert(next, states);
                }
            }
        }
        if self.round.fresh.is_empty() { Phase::Review } else { Phase::Outline }
    }

    #[inline(always)]
    fn shift(&mut self, tile: usize, states: u64) {
        let (distances, shift) = (&mut self.labels.distance[..], self.round.shift as u32);
        for (first, members) in self.tiling.rows(tile, states) {
            let (row, masks): (&mut [u32; SIDE], _) = (first.row_mut(distances), widened(members));
            *row = std::array::from_fn(|x| row[x].wrapping_add(shift & masks[x]));
        }
        self.note(tile);
    }

    /// The inside goes first, so that nothing leans on a state whose arrow is about to turn.
    #[inline(never)]
    pub(super) fn review_edge(&mut self) -> Phase {
        while let Some((tile, states)) = self.next_to_review() {
            let count: u32 = states.count_ones().max(1);
            self.left -= count;
            if !self.round.lifted.is_empty() {
                self.round.reviews = self.round.reviews.saturating_add(count);
            }
            self.review(tile, states);
        }
        if !self.round.inner.is_empty() || !self.round.outer.is_empty() {
            return Phase::Review;
        }
        self.round.lifted.clear();
        self.choose_shift()
    }

    #[inline(always)]
    fn next_to_review(&mut self) -> Option<(usize, u64)> {
        if let Some(inner) = self.round.inner.take(self.left) {
            return Some(inner);
        }
        let (tile, states) = self.round.outer.take(self.left)?;
        if !self.round.lifted.is_empty() || self.round.is_falling || self.round.search.is_some() {
            return Some((tile, states));
        }
        // Beside the invalid states, only those that lean on them have anything to lose.
        Some((tile, states & self.supports(tile).and(self.barred(tile)).any()))
    }

    /// Puts right the supports of those of a tile's `states` that are valid, and makes offers.
    #[inline(always)]
    fn review(&mut self, tile: usize, states: u64) {
        let barred: Option<Ways> = (self.round.invalid_count > 0).then(|| self.barred(tile));
        let (round, graph): (&mut Round, &Graph) = (self.round, self.graph);
        let (invalid, fallen): (u64, u64) = (round.invalid[tile], round.fallen.words[tile]);
        let Labels { distance, supports, marks, .. } = &mut *self.labels;
        let (distances, supports, marks) = (&distance[..], &mut supports[..], &mut marks[..]);
        let (mut offer, mut changes): (Offer, u8) =
            (Offer { shift: 0, tile: tile as u32, states: 0 }, 0);
        for (state, bit) in self.tiling.states(tile, states) {
            let barred: u8 = barred.map_or(0, |barred| barred.of(bit));
            let Steps { best, downhill } = Steps::of(state, barred, graph, distances);
            let (held, is_invalid): (u32, bool) =
                (distances[state.index()], invalid >> bit & 1 == 1);
            if !is_invalid && held != UNREACHED {
                changes |= std::mem::replace(&mut supports[state.index()], downhill) ^ downhill;
                changes |= std::mem::take(&mut marks[state.index()]);
            }
            let mut shift: i64 = i64::from(best) - i64::from(held);
            if round.search.is_some() || shift < 0 && fallen >> bit & 1 == 1 {
                round.checked.push(state);
                continue;
            }
            if is_invalid && best != UNREACHED {
                // Only an edited state can be offered no more than the present rise, and it will fall later.
                shift = shift.max(round.shift + 1);
            } else if !round.is_falling || shift >= 0 {
                continue;
            }
            if shift != offer.shift {
                round.offers.add(offer);
                offer = Offer { shift, states: 0, ..offer };
            }
            offer.states |= 1 << bit;
        }
        round.offers.add(offer);
        if changes != 0 {
            round.cache.load_supports(tile, supports, self.tiling);
            self.note(tile);
        }
    }

    fn choose_shift(&mut self) -> Phase {
        if self.round.search.is_some() {
            return Phase::Release { tiles: 0 };
        }
        if self.round.invalid_count == 0 && !self.round.is_falling {
            self.round.offers.0.clear();
        }
        let round: &mut Round = self.round;
        if round.offers.0.is_empty() {
            if round.invalid_count > 0 {
                return Phase::Release { tiles: 0 };
            }
            if round.is_falling && round.fallen.is_empty() {
                return Phase::Over;
            }
            // A pass of falls begins at the edited states. The last pass finds that none can fall.
            if !round.is_falling {
                round.reviews = 0;
            }
            round.is_falling = true;
            round.fallen.clear();
            for &state in &round.checked {
                let (tile, alone) = self.tiling.locate(state);
                round.outer.insert(tile, alone);
            }
            return Phase::Review;
        }
        round.shifts = round.shifts.saturating_add(1);
        if !round.is_worth_shifting(self.graph.kinds().open_cells()) {
            self.stop_shifting();
            return Phase::Release { tiles: 0 };
        }
        Phase::Attach
    }

    #[inline(never)]
    pub(super) fn attach(&mut self) -> Phase {
        while let Some(&Reverse(Offer { shift, tile, states })) = self.round.offers.0.peek()
            && (shift == self.round.shift || self.round.lifted.is_empty())
        {
            if self.left == 0 {
                return Phase::Attach;
            }
            self.left -= 1;
            self.round.offers.0.pop();
            self.round.shift = shift;
            let tile = tile as usize;
            if let states @ 1.. = states & self.round.liftable(tile) {
                self.round.inner.insert(tile, states);
                self.round.queue.push(tile);
                self.add_lifted(tile, states);
            }
        }
        Phase::Lift
    }

    #[inline(never)]
    pub(super) fn lift(&mut self) -> Phase {
        while self.left > 0
            && let Some(tile) = self.round.queue.pop()
        {
            self.left -= 1;
            let (supports, liftable): (Ways, u64) =
                (self.supports(tile), self.round.liftable(tile));
            let into_lifted: Ways = self.tiling.steps_into(&self.round.lifted.words, tile);
            let inner: Ways = supports.inner();
            let mut lifted: u64 = supports.and(into_lifted).any() & liftable;
            if lifted == 0 {
                continue;
            }
            // Deep in a branch, every way out of a tile leads to lifted states.
            let (open, supported): (u64, u64) = (self.round.cache.open[tile], supports.any());
            if supports.outer().and(into_lifted.not()).any() == 0
                && open & !(supported & liftable) == 0
            {
                lifted = supported;
            }
            while let more @ 1.. = inner.leading_to(lifted) & liftable & !lifted {
                lifted |= more;
            }
            self.add_lifted(tile, lifted);
        }
        if self.round.queue.is_empty() { Phase::Outline } else { Phase::Lift }
    }

    /// Also queues the tiles that lean on `states`.
    #[inline(always)]
    fn add_lifted(&mut self, tile: usize, states: u64) {
        let round: &mut Round = self.round;
        round.cache.surround(tile, &self.labels.supports, self.graph, self.tiling);
        if round.is_falling {
            round.fallen.insert(tile, states);
        }
        round.invalid_count -= (round.invalid[tile] & states).count_ones();
        round.invalid[tile] &= !states;
        round.lifted.insert(tile, states);
        round.fresh.insert(tile, states);
        let wanted = |next: usize| round.cache.leaning_out[next] & round.liftable(next);
        for (next, _) in self.tiling.beside(tile, states, wanted) {
            round.queue.push(next);
        }
        self.note(tile);
    }
}

impl Round {
    const fn is_worth_shifting(&self, open_cells: u32) -> bool {
        if self.is_falling {
            return self.reviews <= FREE_REVIEWS + open_cells / CELLS_PER_FALLING_REVIEW;
        }
        self.reviews <= FREE_REVIEWS + open_cells / CELLS_PER_RISING_REVIEW
            && self.shifts <= FREE_SHIFTS + self.invalid_count / STATES_PER_SHIFT
    }

    /// The states of a tile that have yet to rise or fall.
    #[inline(always)]
    fn liftable(&self, tile: usize) -> u64 {
        if self.is_falling { !self.fallen.words[tile] } else { self.invalid[tile] }
    }
}
