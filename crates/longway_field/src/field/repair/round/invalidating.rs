//! Accepting edits, and finding the states whose routes they have broken.

use super::shifting::Steps;
use super::tiles::Ways;
use super::{Phase, Round, RoundTick};
use crate::field::State;
use crate::field::repair::withdrawn_from;
use crate::field::terms::UNREACHED;

impl RoundTick<'_> {
    /// Sets aside the work in hand for newer edits. Whatever is being lifted counts as invalid again.
    pub(super) fn interrupt(&mut self) {
        self.stop_shifting();
        self.forget_cache();
        while let Some((tile, states)) = self.round.lifted.take(u32::MAX) {
            self.add_invalid(tile, states);
            self.round.queue.push(tile);
            self.pass_on_invalidation(tile, states);
        }
        self.round.phase = Phase::Invalidate;
    }

    #[inline(never)]
    pub(super) fn invalidate(&mut self) -> Phase {
        while self.left > 0 {
            if let Some(state) = self.round.unchecked.pop_first() {
                self.left -= 1;
                self.check_edited(state);
            } else if !self.round.orphans.is_empty() {
                self.follow_corridors();
            } else if !self.round.queue.is_empty() {
                self.invalidate_tiles();
            } else if self.labels.has_unchecked_edits() {
                self.accept_edits();
            } else {
                return Phase::Outline;
            }
        }
        Phase::Invalidate
    }

    fn accept_edits(&mut self) {
        if !self.labels.changed_goals.is_empty() {
            let Some(seeds) = self.labels.accept_goals(self.graph, self.journal) else {
                *self.round = *Round::begin(self.graph, &mut self.labels.spare);
                self.forget_cache();
                return;
            };
            if !seeds.is_empty() {
                self.stop_shifting();
                self.begin_newer_search();
            }
            self.forget_cache();
            for state in seeds {
                self.remove_invalid(state);
                self.labels.marks[state.index()] = 0;
                self.round.checked.push(state);
            }
        }
        self.round.unchecked = std::mem::take(&mut self.labels.edited);
        // Without this, edits that come faster than they are repaired would make the list grow for ever.
        if self.round.checked.len() > 2 * self.graph.state_count() {
            self.round.checked.sort_unstable();
            self.round.checked.dedup();
        }
    }

    fn check_edited(&mut self, state: State) {
        let (tile, alone) = self.tiling.locate(state);
        let is_solid: bool = self.graph.is_solid(state);
        self.round.cache.set_open((tile, alone), !is_solid);
        self.journal.note(state);
        if is_solid {
            self.set_supports(state, 0);
            self.labels.distance[state.index()] = UNREACHED;
            self.remove_invalid(state);
            return;
        }
        self.round.checked.push(state);
        let before: u8 = self.labels.supports[state.index()];
        if self.round.invalid[tile] & alone != 0 {
            // Its supports may be gone, so it can be lifted only by an offer of its own.
            self.round.inner.insert(tile, alone);
            if before != 0 {
                self.keep_only_arrow(state, before);
            }
        } else if self.labels.needs_support(state) {
            let barred: u8 = self.barred(tile).of(alone.trailing_zeros());
            match Steps::of(state, barred, self.graph, &self.labels.distance).downhill {
                0 => {
                    self.keep_only_arrow(state, before);
                    self.add_invalid(tile, alone);
                    self.round.orphans.push(state);
                }
                downhill => self.set_supports(state, downhill),
            }
        }
    }

    fn set_supports(&mut self, state: State, ways: u8) {
        self.labels.marks[state.index()] = 0;
        if std::mem::replace(&mut self.labels.supports[state.index()], ways) != ways {
            let (tile, _) = self.tiling.locate(state);
            self.round.cache.load_supports(tile, &self.labels.supports, self.tiling);
        }
    }

    fn keep_only_arrow(&mut self, state: State, supports: u8) {
        self.set_supports(state, 0);
        self.labels.marks[state.index()] = withdrawn_from(supports);
    }

    #[inline(never)]
    fn invalidate_tiles(&mut self) {
        while self.left > 0
            && let Some(tile) = self.round.queue.pop()
        {
            self.left -= 1;
            let supports: Ways = self.supports(tile);
            let into_invalid: Ways = self.tiling.steps_into(&self.round.invalid, tile);
            let held_from_outside: u64 = supports.outer().and(into_invalid.not()).any();
            let (inner, before): (Ways, u64) = (supports.inner(), !self.round.invalid[tile]);
            let safe: u64 = held_from_outside | !supports.any();
            // Deep in the invalid region, nothing leans on a state that is safe.
            let mut sound: u64 =
                if inner.leading_to(before & safe) == 0 { before & safe } else { before };
            loop {
                let fewer: u64 = sound & (safe | inner.leading_to(sound));
                if std::mem::replace(&mut sound, fewer) == fewer {
                    break;
                }
            }
            if sound != before {
                self.add_invalid(tile, before ^ sound);
                self.pass_on_invalidation(tile, before ^ sound);
            }
        }
    }

    /// Queues the tiles that lean on `states`, which have just been invalidated.
    #[inline(always)]
    pub(super) fn pass_on_invalidation(&mut self, tile: usize, states: u64) {
        let round = &mut *self.round;
        round.cache.surround(tile, &self.labels.supports, self.graph, self.tiling);
        let wanted = |next: usize| round.cache.leaning_out[next] & !round.invalid[next];
        for (next, _) in self.tiling.beside(tile, states, wanted) {
            round.queue.push(next);
        }
        round.fresh.insert(tile, states);
        self.note(tile);
    }

    #[inline(always)]
    fn add_invalid(&mut self, tile: usize, states: u64) {
        self.round.invalid_count += (states & !self.round.invalid[tile]).count_ones();
        self.round.invalid[tile] |= states;
    }

    fn remove_invalid(&mut self, state: State) {
        let (tile, alone) = self.tiling.locate(state);
        self.round.invalid_count -= u32::from(self.round.invalid[tile] & alone != 0);
        self.round.invalid[tile] &= !alone;
    }

    pub(super) fn forget_cache(&mut self) {
        self.round.cache.forget();
        self.round.cache.prepare(self.tiling);
    }
}
