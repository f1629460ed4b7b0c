//! Checking a repair that came from a file.

use super::{Labels, WITHDRAWN};
use crate::field::journal::Journal;
use crate::field::terms::UNREACHED;
use crate::field::{Graph, MAX_COST, State};

/// Finishing a repair examines a state three times, or a few more over cheap ground.
const MOST_WORK_PER_STATE: usize = 32;

impl Labels {
    /// Checks what each step of repair relies on, and then that the repair ends in the exact field.
    pub(in crate::field) fn validate(&self, graph: &Graph) -> Result<(), &'static str> {
        if !self.has_sound_lists(graph) {
            return Err("its lists of work do not fit the board");
        }
        if !self.has_sound_states(graph) {
            return Err("its arrows do not lead downhill");
        }
        let mut finished = self.clone();
        let work = MOST_WORK_PER_STATE.saturating_mul(graph.state_count());
        finished.work(graph, &mut Journal::new(graph), work.try_into().unwrap_or(u32::MAX));
        if finished != Self::new(graph) {
            return Err("its repair does not end in the shortest routes");
        }
        Ok(())
    }

    fn has_sound_lists(&self, graph: &Graph) -> bool {
        let lengths = [self.distance.len(), self.supports.len(), self.marks.len()];
        let queued = self.frontier.entries().map(|(state, _)| state);
        let listed = self.edited.iter().chain(&self.hopeful).chain(&self.withdrawn);
        lengths == [graph.state_count(); 3]
            && listed.copied().chain(queued).all(|state| graph.is_on_board(state))
            && self.frontier.entries().all(|(_, distance)| distance <= farthest(graph))
            && self.frontier.is_in_order()
            && self.seeded <= self.told
            && self.told <= self.withdrawn.len()
            && self.unresolved as usize == self.marks.iter().filter(|&&marks| marks != 0).count()
    }

    fn has_sound_states(&self, graph: &Graph) -> bool {
        let flags = |states: &[State]| {
            let mut flags = vec![false; graph.state_count()];
            for state in states {
                flags[state.index()] = true;
            }
            flags
        };
        let is_exit = flags(graph.exits());
        let is_listed = flags(&self.withdrawn);
        let is_untold = flags(&self.withdrawn[self.told..]);
        (0..graph.state_count()).all(|index| {
            let state = State(index as u32);
            let (distance, supports) = (self.distance[index], self.supports[index]);
            let marks = self.marks[index];
            if is_exit[index] {
                return (distance, supports, marks) == (0, 0, 0);
            }
            if marks != 0 && (marks / WITHDRAWN != 1 || !is_listed[index]) {
                return false;
            }
            if supports == 0 {
                return distance == UNREACHED;
            }
            // The moves of an edited state have changed, and its supports are checked first of all.
            let is_edited = self.edited.contains(&state);
            let mut downhill = 0;
            for (arrow, to, cost) in graph.moves_from(state) {
                if self.distance[to.index()].saturating_add(cost) <= distance
                    || is_untold[to.index()]
                {
                    downhill |= arrow.bit();
                }
            }
            (1..=farthest(graph)).contains(&distance) && (is_edited || supports & !downhill == 0)
        })
    }
}

/// An upper bound on the cost of any route.
fn farthest(graph: &Graph) -> u32 {
    u32::from(MAX_COST).saturating_mul(graph.state_count() as u32)
}
