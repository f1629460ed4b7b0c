//! Ending a round with a search, which needs no branches and takes on new edits and goals at any time.
//!
//! The invalid states lose their distances and keep their arrows. The search starts from the states that were edited
//! or reviewed, and gives each state that it reaches one support. Last of all, the other supports are found.

use std::cmp::Reverse;

use super::tiles::{SIDE, row_at, some_of, widened};
use super::{Phase, Turn};
use crate::field::build::{RUN, find_supports};
use crate::field::search::{self, Backwards, Fork, Frontier};
use crate::field::{Graph, State};

/// Finding the supports of a run costs about as much as searching this many states.
const STATES_PER_RUN: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Search {
    /// The frontier of the latest changes.
    newer: Frontier,
    /// That of earlier ones. It gets half of the budget, so that a goal which keeps moving does not keep
    /// the news from the far side of the board.
    older: Frontier,
    /// For each run of states, whether any has a new distance.
    is_changed: Vec<bool>,
    /// For each run, whether its supports are yet to be found.
    is_stale: Vec<bool>,
}

impl Search {
    fn new(graph: &Graph) -> Self {
        let (newer, runs) = (search::frontier_for(graph), graph.state_count().div_ceil(RUN));
        let older: Frontier = newer.clone();
        Self { newer, older, is_changed: vec![false; runs], is_stale: vec![false; runs] }
    }

    pub fn is_sound(&self, graph: &Graph) -> bool {
        self.newer.is_sound(graph)
            && self.older.is_sound(graph)
            && [self.is_changed.len(), self.is_stale.len()]
                == [graph.state_count().div_ceil(RUN); 2]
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

impl Turn<'_> {
    pub(super) fn stop_shifting(&mut self) {
        let round = &mut *self.round;
        round.search.get_or_insert_with(|| Search::new(self.graph));
        for Reverse(offer) in round.offers.0.drain() {
            let states = self.tiling.states(offer.tile as usize, offer.states);
            round.checked.extend(states.map(|(state, _)| state));
        }
    }

    /// Lets what is under way go on beside the news of a goal, unless something older still is.
    pub(super) fn begin_newer_wave(&mut self) {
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
            let (row, masks) = (row_at(first, &mut self.labels.distance), widened(members));
            *row = std::array::from_fn(|x| row[x] | masks[x]);
            if let Some(search) = &mut self.round.search {
                search.is_stale[first.index() / RUN] = true;
                search.is_stale[(first.index() + SIDE - 1) / RUN] = true;
            } else {
                for table in [&mut self.labels.supports, &mut self.labels.marks] {
                    let row: &mut [u8; SIDE] = row_at(first, table);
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
        search.newer.prune(&self.labels.distance);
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
                search.newer.seed(Fork::everywhere(state, distance));
            }
        }
        if self.round.checked.is_empty() { Phase::Search } else { Phase::Seed }
    }

    #[inline(never)]
    pub(super) fn search(&mut self) -> Phase {
        let Some(search) = &mut self.round.search else { return Phase::Over };
        let Search { newer, older, is_changed, .. } = search;
        let (distances, supports) = (&mut self.labels.distance[..], &mut self.labels.supports[..]);
        let mut advance = |frontier: &mut Frontier, budget: u32| {
            let on_label = |state: State, way: u8| {
                supports[state.index()] = 1 << (way % 8);
                is_changed[state.index() / RUN] = true;
                self.journal.note(state);
            };
            search::spread(
                frontier,
                &Backwards { graph: self.graph },
                distances,
                budget.into(),
                on_label,
            ) as u32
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
    pub(super) fn resupport(&mut self, mut run: usize) -> Phase {
        let Some(Search { is_stale, .. }) = &mut self.round.search else { return Phase::Over };
        while let Some(gap) =
            is_stale.get(run..).and_then(|rest| rest.iter().position(|&stale| stale))
        {
            run += gap;
            if self.left == 0 {
                return Phase::Resupport { runs: run };
            }
            self.left = self.left.saturating_sub(STATES_PER_RUN);
            is_stale[run] = false;
            let states = run * RUN..self.labels.marks.len().min(run * RUN + RUN);
            let first = State(states.start as u32);
            self.labels.marks[states.clone()].fill(0);
            find_supports(
                self.graph,
                &self.labels.distance,
                first,
                &mut self.labels.supports[states],
            );
            self.journal.note(first);
        }
        self.round.search = None;
        self.forget_cache();
        Phase::Over
    }
}
