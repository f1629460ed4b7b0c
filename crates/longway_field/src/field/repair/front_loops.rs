//! The loops in which the front spends nearly all its time. Each returns how many states it examined.
//!
//! Over plain floor they compare all eight neighbours at once, with no branches, and then visit only
//! those that are affected. Anywhere else they go by the graph's list of moves.

use super::{Labels, WITHDRAWN};
use crate::field::journal::Journal;
use crate::field::search::Fork;
use crate::field::terms::{UNREACHED, bits, step_cost};
use crate::field::{Graph, State};

impl Labels {
    /// Takes each withdrawn state's support from its neighbours, and withdraws those that have none left.
    #[inline(never)]
    pub(super) fn spread_invalidation(
        &mut self,
        graph: &Graph,
        journal: &mut Journal,
        budget: u32,
    ) -> u32 {
        let (distance, supports, marks) =
            (&mut self.distance[..], &mut self.supports[..], &mut self.marks[..]);
        let (withdrawn, mut told, mut fresh) = (&mut self.withdrawn, self.told, 0);
        let last = told.saturating_add(budget as usize);
        while told < last
            && let Some(&state) = withdrawn.get(told)
        {
            told += 1;
            journal.note(state);
            let leaning = graph.plain_entries(state).map(|entries| {
                let around = graph.all_behind(supports, state);
                entries & (0..8).fold(0, |set, way| set | around[way] & (1 << way))
            });
            let mut take = |from: State, way: u8| {
                let had = supports[from.index()];
                supports[from.index()] = had & !(1 << way);
                if had == 1 << way {
                    distance[from.index()] = UNREACHED;
                    fresh += u32::from(
                        std::mem::replace(&mut marks[from.index()], WITHDRAWN | way) == 0,
                    );
                    withdrawn.push(from);
                }
            };
            match leaning {
                Some(leaning) => {
                    for way in bits(leaning) {
                        take(graph.behind(state, way), way);
                    }
                }
                None => graph.for_moves_into(state, |from, arrow, _| take(from, arrow.0 % 8)),
            }
        }
        self.unresolved += fresh;
        (told - std::mem::replace(&mut self.told, told)) as u32
    }

    #[inline(never)]
    pub(super) fn seed_withdrawn(
        &mut self,
        graph: &Graph,
        journal: &mut Journal,
        budget: u32,
    ) -> u32 {
        let turns =
            self.seeded..self.withdrawn.len().min(self.seeded.saturating_add(budget as usize));
        for turn in turns.clone() {
            let state = self.withdrawn[turn];
            // Most states lie deep in the withdrawn region, where no neighbour has a distance to offer.
            let around = graph.all_behind(&self.distance, state);
            if around.into_iter().fold(UNREACHED, |all, one| all & one) != UNREACHED
                || !graph.can_walk_off(state)
            {
                journal.note(state);
                self.seed(graph, state);
            }
        }
        self.seeded = turns.end;
        turns.len() as u32
    }

    /// Each state in the frontier's nearest band offers its distance to its neighbours.
    #[inline(never)]
    pub(super) fn settle_band(&mut self, graph: &Graph, journal: &mut Journal, budget: u32) -> u32 {
        let (distance, supports, marks) =
            (&mut self.distance[..], &mut self.supports[..], &mut self.marks[..]);
        let (mut band, mut left, mut resolved) = (self.frontier.take_band(), budget, 0);
        while left > 0
            && let Some(Fork { state, distance: own, .. }) = band.pop()
        {
            if distance[state.index()] != own {
                continue;
            }
            left -= 1;
            journal.note(state);
            resolved += u32::from(std::mem::take(&mut marks[state.index()]) != 0);
            let via = |way: u8| own.wrapping_add(step_cost(way));
            let keen = graph.plain_entries(state).map(|entries| {
                let around = graph.all_behind(distance, state);
                entries
                    & (0..8)
                        .fold(0, |set, way| set | u8::from(via(way) <= around[way as usize]) << way)
            });
            let mut offer = |from: State, offer: u32, bit: u8| {
                if offer < distance[from.index()] {
                    distance[from.index()] = offer;
                    supports[from.index()] = bit;
                    self.frontier.push(Fork::everywhere(from, offer));
                } else if offer == distance[from.index()] {
                    supports[from.index()] |= bit;
                }
            };
            match keen {
                Some(keen) => {
                    for way in bits(keen) {
                        offer(graph.behind(state, way), via(way), 1 << way);
                    }
                }
                None => graph.for_moves_into(state, |from, arrow, cost| {
                    offer(from, own.saturating_add(cost), arrow.bit())
                }),
            }
        }
        self.frontier.put_back(band);
        self.unresolved -= resolved;
        budget - left
    }

    /// Clears the arrows of the states that were never reached.
    #[inline(never)]
    pub(super) fn clear_sealed(&mut self, journal: &mut Journal, budget: u32) -> u32 {
        let (marks, mut unresolved, mut cleared) = (&mut self.marks[..], self.unresolved, 0);
        for &state in self.withdrawn.iter().rev().take(budget as usize) {
            if unresolved == 0 {
                break;
            }
            journal.note(state);
            unresolved -= u32::from(std::mem::take(&mut marks[state.index()]) != 0);
            cleared += 1;
        }
        self.withdrawn.truncate(self.withdrawn.len() - cleared);
        self.told -= cleared;
        self.seeded -= cleared;
        self.unresolved = unresolved;
        cleared as u32
    }
}
