//! Checking a repair that came from a file.

use super::{Labels, WITHDRAWN};
use crate::field::journal::Journal;
use crate::field::search::{Width, fits_in_squares};
use crate::field::terms::{FIRST_BASE, UNREACHED};
use crate::field::{Graph, State};

/// Finishing a repair examines a state three times, or a few more over cheap ground.
const MAX_WORK_PER_STATE: usize = 32;

impl Labels {
    /// Checks what each step of repair relies on, and then that the repair ends in the exact field.
    pub(in crate::field) fn validate(&self, graph: &Graph) -> Result<(), &'static str> {
        if !self.has_sound_lists(graph) {
            return Err("its lists of work do not fit the board");
        }
        let is_sound: bool = match self.round {
            Some(_) => self.has_sound_round(graph),
            None => self.has_sound_front(graph),
        };
        if !is_sound {
            return Err("its arrows do not lead downhill");
        }
        let mut finished = self.clone();
        let work = MAX_WORK_PER_STATE.saturating_mul(graph.state_count());
        finished.work(graph, &mut Journal::new(graph), work.try_into().unwrap_or(u32::MAX));
        // An empty frontier's size follows the ground that the graph had when it was made.
        let exact = Self { frontier: finished.frontier.clone(), ..Self::new(graph) };
        if finished.has_work() || finished != exact {
            return Err("its repair does not end in the shortest routes");
        }
        Ok(())
    }

    /// Whether there is a label for each of the graph's states.
    pub(in crate::field) fn fit(&self, graph: &Graph) -> bool {
        [self.distance.len(), self.supports.len(), self.marks.len()] == [graph.state_count(); 3]
    }

    fn has_sound_lists(&self, graph: &Graph) -> bool {
        let mut listed = self.edited.iter().chain(&self.hopeful).chain(&self.withdrawn);
        self.fit(graph)
            && self.base == FIRST_BASE
            && self.changed_goals.is_empty()
            && listed.all(|&state| graph.is_on_board(state))
            && self.frontier.width() == Width::Narrow
            && self.frontier.is_sound(graph)
            && self.seeded <= self.told
            && self.told <= self.withdrawn.len()
            && self.round.as_ref().is_none_or(|round| round.is_sound(graph))
            && (!self.wants_round || fits_in_squares(graph))
    }

    /// A round's labels may be anywhere between two shifts, so only their range is checked.
    fn has_sound_round(&self, graph: &Graph) -> bool {
        let possible = FIRST_BASE..=graph.farthest();
        let is_sound = |index: usize| {
            let labels = (self.distance[index], self.supports[index], self.marks[index]);
            match graph.is_on_board(State(index as u32)) {
                true => labels.0 == UNREACHED || possible.contains(&labels.0),
                false => labels == (UNREACHED, 0, 0),
            }
        };
        !self.has_front() && self.unresolved == 0 && (0..graph.state_count()).all(is_sound)
    }

    fn has_sound_front(&self, graph: &Graph) -> bool {
        let possible = FIRST_BASE + 1..=graph.farthest();
        if self.unresolved as usize != self.marks.iter().filter(|&&marks| marks != 0).count() {
            return false;
        }
        let flags = |states: &[State]| {
            let mut flags = vec![false; graph.state_count()];
            for state in states {
                flags[state.index()] = true;
            }
            flags
        };
        let is_listed = flags(&self.withdrawn);
        let is_untold = flags(&self.withdrawn[self.told..]);
        (0..graph.state_count()).all(|index| {
            let state = State(index as u32);
            let (distance, supports) = (self.distance[index], self.supports[index]);
            let marks = self.marks[index];
            if graph.is_open_exit(state) {
                return (distance, supports, marks) == (FIRST_BASE, 0, 0);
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
            possible.contains(&distance) && (is_edited || supports & !downhill == 0)
        })
    }
}
