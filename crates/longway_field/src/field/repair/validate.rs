//! Checking a repair that came from a file.

use super::shift::Round;
use super::{Labels, WITHDRAWN};
use crate::field::journal::Journal;
use crate::field::terms::UNREACHED;
use crate::field::{Graph, State};

/// Finishing a repair examines a state three times, or a few more over cheap ground.
const MAX_WORK_PER_STATE: usize = 32;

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
        let work = MAX_WORK_PER_STATE.saturating_mul(graph.state_count());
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
            && self.frontier.entries().all(|(_, distance)| distance <= graph.farthest())
            && self.frontier.is_in_order()
            && self.seeded <= self.told
            && self.told <= self.withdrawn.len()
            && self.round.as_ref().is_none_or(|round| round.is_sound(graph))
            && (!self.may_shift || Round::suits(graph))
            && self.unresolved as usize == self.count_withdrawn(graph)
    }

    /// A round marks the states that an edit has left with no support, and does not count them.
    fn count_withdrawn(&self, graph: &Graph) -> usize {
        let marked = (0..).zip(&self.marks).filter(|&(_, &marks)| marks != 0);
        marked.filter(|&(index, _)| !self.is_in_round(graph, State(index))).count()
    }

    fn is_in_round(&self, graph: &Graph, state: State) -> bool {
        self.round.as_ref().is_some_and(|round| round.is_invalid(graph, state))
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
            let is_in_round = self.is_in_round(graph, state);
            if is_exit[index] {
                return (distance, supports, marks, is_in_round) == (0, 0, 0, false);
            }
            if is_in_round {
                let has_one_arrow = if supports == 0 { marks / WITHDRAWN == 1 } else { marks == 0 };
                return has_one_arrow && (1..=graph.farthest()).contains(&distance);
            }
            if marks != 0 && (marks / WITHDRAWN != 1 || !is_listed[index]) {
                return false;
            }
            if supports == 0 {
                return distance == UNREACHED;
            }
            // The moves of an edited state have changed, and its supports are checked first of all.
            let is_edited = self.edited.contains(&state)
                || self.round.as_ref().is_some_and(|round| round.has_yet_to_check(state));
            let mut downhill = 0;
            for (arrow, to, cost) in graph.moves_from(state) {
                if self.distance[to.index()].saturating_add(cost) <= distance
                    || is_untold[to.index()]
                    || self.round.is_some()
                {
                    downhill |= arrow.bit();
                }
            }
            (1..=graph.farthest()).contains(&distance) && (is_edited || supports & !downhill == 0)
        })
    }
}
