//! Ending a round with a search, which needs no branches and takes on new edits and goals at any time.
//!
//! The invalid states lose their distances and keep their arrows. The search starts from the states that were edited
//! or reviewed. Sweeps find the supports as they go. Rays give each state one, and the others are found last of all.

use std::cmp::Reverse;
use std::ops::Range;

use super::tiles::{SIDE, some_of, widened};
use super::{Phase, RoundTick};
use crate::field::build::{RUN, find_supports};
use crate::field::repair::Labels;
use crate::field::search::{Backwards, Queue, SweptRow, rays};
use crate::field::terms::UNREACHED;
use crate::field::{Graph, State};

/// Finding the supports of a run costs about as much as searching this many states.
const STATES_PER_RUN: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Search {
    /// The queue of the latest changes.
    newer: Queue,
    /// That of earlier ones. It gets half of the budget, so that the far side of the board is repaired even
    /// while a goal keeps moving.
    older: Queue,
    /// For each run of states, whether any has a new distance and only one of its supports.
    is_changed: Vec<bool>,
    /// For each run, whether its supports are yet to be found.
    is_stale: Vec<bool>,
    /// For each run, whether any of its distances has been erased.
    is_erased: Vec<bool>,
}

impl Search {
    fn new(graph: &Graph) -> Self {
        let (newer, runs) = (Queue::quickest(graph), graph.state_count().div_ceil(RUN));
        let older: Queue = newer.clone();
        let [is_changed, is_stale, is_erased] = [(); 3].map(|()| vec![false; runs]);
        Self { newer, older, is_changed, is_stale, is_erased }
    }

    pub fn is_sound(&self, graph: &Graph) -> bool {
        self.newer.is_sound(graph)
            && self.older.is_sound(graph)
            && [self.is_changed.len(), self.is_stale.len(), self.is_erased.len()]
                == [graph.state_count().div_ceil(RUN); 3]
    }

    /// See [`Queue::drop_outdated`].
    pub fn drop_outdated(&mut self, graph: &Graph, distances: &[u32]) {
        self.newer.drop_outdated(graph, distances);
        self.older.drop_outdated(graph, distances);
    }

    /// Makes stale each run that holds a neighbour of a changed state.
    fn widen_changes(&mut self, stride: usize) {
        let row: [usize; 2] = [(stride - 1) / RUN, (stride + 1).div_ceil(RUN)];
        for gap in (0..=1).chain(row[0]..=row[1]) {
            for (stale, &changed) in self.is_stale.iter_mut().skip(gap).zip(&self.is_changed) {
                *stale |= changed;
            }
            let later: &[bool] = self.is_changed.get(gap..).unwrap_or_default();
            for (stale, &changed) in self.is_stale.iter_mut().zip(later) {
                *stale |= changed;
            }
        }
        self.is_changed.fill(false);
    }
}

impl RoundTick<'_> {
    pub(super) fn stop_shifting(&mut self) {
        let round = &mut *self.round;
        round.search.get_or_insert_with(|| Search::new(self.graph));
        for Reverse(offer) in round.offers.0.drain() {
            let states = self.tiling.states(offer.tile as usize, offer.states);
            round.checked.extend(states.map(|(state, _)| state));
        }
    }

    /// Lets what is under way go on beside the search from a new goal, unless something older still is.
    pub(super) fn begin_newer_search(&mut self) {
        if let Some(search) = &mut self.round.search
            && search.older.is_empty()
        {
            std::mem::swap(&mut search.newer, &mut search.older);
        }
    }

    /// With no search to come, the invalid states are sealed off, and lose their arrows too.
    #[inline(never)]
    pub(super) fn release(&mut self, mut tile: usize) -> Phase {
        while self.round.invalid_count > 0 && self.left > 0 {
            tile += self.round.invalid[tile..].iter().take_while(|&&invalid| invalid == 0).count();
            // A row of distances is erased at once, so it counts as one state.
            let most: u32 = self.left.saturating_mul(SIDE as u32);
            let states: u64 = some_of(self.round.invalid[tile], most);
            let count: u32 = states.count_ones();
            self.left -= count.div_ceil(SIDE as u32);
            self.round.invalid_count -= count;
            self.round.invalid[tile] ^= states;
            self.note(tile);
            self.erase(tile, states);
        }
        match self.round.search {
            _ if self.round.invalid_count > 0 => Phase::Release { tiles: tile },
            Some(_) => Phase::Seed,
            None => Phase::Review,
        }
    }

    #[inline(always)]
    fn erase(&mut self, tile: usize, states: u64) {
        for (first, members) in self.tiling.rows(tile, states) {
            let (row, masks): (&mut [u32; SIDE], _) =
                (first.row_mut(&mut self.labels.distance), widened(members));
            *row = std::array::from_fn(|x| row[x] | masks[x]);
            if let Some(search) = &mut self.round.search {
                search.is_erased[first.index() / RUN] = true;
                search.is_erased[(first.index() + SIDE - 1) / RUN] = true;
            } else {
                for table in [&mut self.labels.supports, &mut self.labels.marks] {
                    let row: &mut [u8; SIDE] = first.row_mut(table);
                    *row = (u64::from_le_bytes(*row) & !(members * 0xff)).to_le_bytes();
                }
            }
        }
        if self.round.search.is_none() {
            self.round.cache.load_supports(tile, &self.labels.supports, self.tiling);
        }
    }

    #[inline(never)]
    pub(super) fn seed(&mut self) -> Phase {
        let Some(search) = &mut self.round.search else { return Phase::Over };
        while self.left > 0
            && let Some(state) = self.round.checked.pop()
        {
            self.left -= 1;
            self.journal.note(state);
            for (arrow, to, cost) in self.graph.moves_from(state) {
                let offer: u32 = self.labels.distance[to.index()].saturating_add(cost);
                if offer < self.labels.distance[state.index()] {
                    self.labels.offer(state, offer, arrow);
                }
            }
            search.is_changed[state.index() / RUN] = true;
            let distance: u32 = self.labels.distance[state.index()];
            if distance <= self.graph.farthest() {
                search.newer.seed(self.graph, state, distance);
            }
        }
        if self.round.checked.is_empty() { Phase::Search } else { Phase::Seed }
    }

    #[inline(never)]
    pub(super) fn search(&mut self) -> Phase {
        let Some(search) = &mut self.round.search else { return Phase::Over };
        let Search { newer, older, is_changed, .. } = search;
        let (distances, supports) = (&mut self.labels.distance[..], &mut self.labels.supports[..]);
        let moves = Backwards { graph: self.graph };
        let mut advance = |queue: &mut Queue, budget: u32| match queue {
            Queue::Rays(frontier) => {
                let on_label = |state: State, way: u8| {
                    supports[state.index()] = 1 << (way % 8);
                    is_changed[state.index() / RUN] = true;
                    self.journal.note(state);
                };
                rays::spread(frontier, &moves, distances, budget.into(), on_label) as u32
            }
            Queue::Sweeps(sweeps) => {
                let on_row = |row: SweptRow| {
                    row.update(supports);
                    self.journal.note(row.first);
                    self.journal.note(row.last());
                };
                sweeps.spread(&moves, distances, budget.into(), on_row) as u32
            }
        };
        let kept_for_older: u32 = if older.is_empty() { 0 } else { self.left / 2 };
        self.left -= advance(newer, self.left - kept_for_older);
        self.left -= advance(older, self.left);
        if !newer.is_empty() || !older.is_empty() {
            return Phase::Search;
        }
        search.widen_changes(self.graph.stride() as usize);
        Phase::Resupport { runs: 0 }
    }

    #[inline(never)]
    pub(super) fn resupport(&mut self, first_run: usize) -> Phase {
        let Some(Search { is_stale, is_erased, .. }) = &mut self.round.search else {
            return Phase::Over;
        };
        let Labels { distance, supports, marks, .. } = &mut *self.labels;
        for run in first_run..is_stale.len() {
            if !is_stale[run] && !is_erased[run] {
                continue;
            }
            if self.left == 0 {
                return Phase::Resupport { runs: run };
            }
            let states: Range<usize> = run * RUN..marks.len().min(run * RUN + RUN);
            let first = State(states.start as u32);
            marks[states.clone()].fill(0);
            if is_stale[run] {
                self.left = self.left.saturating_sub(STATES_PER_RUN);
                find_supports(self.graph, distance, first, &mut supports[states]);
            } else {
                self.left -= 1;
                for (set, &label) in supports[states.clone()].iter_mut().zip(&distance[states]) {
                    *set = if label == UNREACHED { 0 } else { *set };
                }
            }
            is_stale[run] = false;
            is_erased[run] = false;
            self.journal.note(first);
        }
        self.round.search = None;
        self.forget_cache();
        Phase::Over
    }
}
