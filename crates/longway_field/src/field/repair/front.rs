//! Repair as an even front: Ramalingam and Reps' incremental shortest paths, cut into steps of one state each.
//!
//! A step always runs the first of these phases that has work:
//!
//! 1. **Withdraw.** A state that has lost its last support loses its distance, and stops supporting
//!    others. It keeps its arrow, for walkers to follow meanwhile.
//! 2. **Seed.** Each withdrawn state takes the best offer of its neighbours, if they have one.
//! 3. **Settle.** Dijkstra's algorithm spreads from the seeds.
//! 4. **Clear.** States that were never reached are in a sealed pocket, and lose their arrows.
//!
//! That order is what keeps arrows free of loops however edits overlap. Whenever withdrawing is
//! over, each state that has a distance leads downhill to an exit, and only then do seeding and
//! settling point arrows at such states. Withdrawing turns an arrow only downhill among the same
//! states. So no new arrow leads back to where it starts.

use super::{Labels, withdrawn_from};
use crate::field::journal::Journal;
use crate::field::search::{Fork, Frontier, Width};
use crate::field::terms::UNREACHED;
use crate::field::{Arrow, Graph, State};

impl Labels {
    pub(super) fn has_front(&self) -> bool {
        !self.hopeful.is_empty() || !self.withdrawn.is_empty() || !self.frontier.is_empty()
    }

    /// Without this, continuous edits would make the list of withdrawn states grow for ever.
    pub(super) fn compact_withdrawn(&mut self) {
        if self.seeded > 2 * self.marks.len() {
            let mut done = Vec::from_iter(self.withdrawn.drain(..self.seeded));
            done.retain(|state| self.marks[state.index()] != 0);
            done.sort_unstable();
            done.dedup();
            self.told = self.told - self.seeded + done.len();
            self.seeded = done.len();
            self.withdrawn.splice(..0, done);
        }
    }

    pub(super) fn advance_front(
        &mut self,
        graph: &Graph,
        journal: &mut Journal,
        budget: u32,
    ) -> u32 {
        let mut left: u32 = budget;
        // A change of goals waits for the withdrawing that is under way, and may cause more.
        loop {
            if !self.changed_goals.is_empty() && self.told == self.withdrawn.len() {
                for state in self.accept_goals(graph, journal).unwrap_or_default() {
                    self.frontier.seed(Fork::everywhere(state, self.distance[state.index()]));
                }
                self.frontier.prune(self.distance.len(), |state| self.distance[state.index()]);
            }
            while left > 0
                && let Some(state) = self.edited.pop_first()
            {
                left -= 1;
                journal.note(state);
                self.check_supports(graph, state);
            }
            left -= self.spread_invalidation(graph, journal, left);
            if left == 0 || self.changed_goals.is_empty() {
                break;
            }
        }
        left -= self.seed_withdrawn(graph, journal, left);
        while left > 0
            && let Some(state) = self.hopeful.pop_first()
        {
            left -= 1;
            journal.note(state);
            self.seed(graph, state);
        }
        while left > 0 && self.frontier.turn_to_work() {
            left -= self.settle_band(graph, journal, left);
        }
        left -= self.clear_sealed(journal, left);
        if self.unresolved == 0 && self.seeded == self.withdrawn.len() && self.frontier.is_empty() {
            self.withdrawn = Vec::new();
            self.told = 0;
            self.seeded = 0;
            self.frontier = Frontier::new(Width::Narrow, graph);
        }
        budget - left
    }

    fn check_supports(&mut self, graph: &Graph, state: State) {
        let held: u32 = self.distance[state.index()];
        let mut supports: u8 = 0;
        for (arrow, to, cost) in graph.moves_from(state) {
            let offer: u32 = self.distance[to.index()].saturating_add(cost);
            supports |= if offer <= held && held != UNREACHED { arrow.bit() } else { 0 };
            // A better offer may depend on a state that is about to be withdrawn, so it must wait.
            if offer < held {
                self.hopeful.insert(state);
            }
        }
        let before: u8 = std::mem::replace(&mut self.supports[state.index()], supports);
        if supports == 0 && self.needs_support(state) {
            let marks: u8 =
                std::mem::replace(&mut self.marks[state.index()], withdrawn_from(before));
            self.unresolved += u32::from(marks == 0);
            self.distance[state.index()] = UNREACHED;
            self.withdrawn.push(state);
        }
        if graph.is_solid(state) {
            let marks: u8 = std::mem::take(&mut self.marks[state.index()]);
            self.unresolved -= u32::from(marks != 0);
        }
    }

    /// A neighbour that is withdrawn will make its offer itself, when its distance is final.
    pub(super) fn seed(&mut self, graph: &Graph, state: State) {
        let held: u32 = self.distance[state.index()];
        for (arrow, to, cost) in graph.moves_from(state) {
            let offer: u32 = self.distance[to.index()].saturating_add(cost);
            if self.marks[to.index()] == 0 && offer != UNREACHED {
                self.offer(state, offer, arrow);
            }
        }
        if self.distance[state.index()] < held {
            self.frontier.seed(Fork::everywhere(state, self.distance[state.index()]));
        }
    }

    /// Gives `state` this distance and arrow, unless it has a shorter route.
    #[inline]
    pub(super) fn offer(&mut self, state: State, distance: u32, arrow: Arrow) {
        let held: u32 = self.distance[state.index()];
        if distance < held {
            self.distance[state.index()] = distance;
            self.supports[state.index()] = arrow.bit();
        } else if distance == held {
            self.supports[state.index()] |= arrow.bit();
        }
    }
}
