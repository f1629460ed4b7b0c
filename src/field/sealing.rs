//! The sealing test: would a build cut someone off from every exit?

use super::{Graph, Ground, State};
use crate::grid::Area;

impl Graph {
    /// Whether making `area` solid would leave any of `states` with no route to an exit.
    ///
    /// Each of `states` must have a route now, and `area` must hold no exit.
    pub fn would_strand(&self, area: Area, states: impl IntoIterator<Item = State>) -> bool {
        let mut states = states.into_iter();
        if self.has_local_bypass(area) {
            return states.any(|state| area.contains(self.cell(state)));
        }
        let mut after = self.clone();
        after.set_ground(area, Ground::SOLID);
        let reaches_exit = after.flood();
        states.any(|state| !reaches_exit[state.index()])
    }

    /// For each state, whether an exit can be reached from it.
    pub fn flood(&self) -> Vec<bool> {
        let mut reached = vec![false; self.state_count()];
        let mut open = self.exits().to_vec();
        open.iter().for_each(|exit| reached[exit.index()] = true);
        while let Some(state) = open.pop() {
            self.for_moves_into(state, |from, _, _| {
                if !std::mem::replace(&mut reached[from.index()], true) {
                    open.push(from);
                }
            });
        }
        reached
    }

    /// Whether any route through `area` can go round it on the cells that touch it.
    /// This settles most builds without looking at the rest of the map.
    fn has_local_bypass(&self, area: Area) -> bool {
        let is_plain =
            |state: State| self.can_walk_off(state) && self.pads_into(state).next().is_none();
        if !area.grown().cells().flat_map(|cell| self.states_at(cell)).all(is_plain) {
            return false;
        }
        let ring: Vec<bool> = area.ring().map(|cell| self.is_open(cell)).collect();
        let open = |i: usize| ring[i % ring.len()];
        // An open corner between two solid cells is no way in, because diagonals cannot squeeze by.
        let is_lone_corner = |i: usize| i.is_multiple_of(ring.len() / 4) && !open(i + 1);
        let openings = (1..=ring.len()).filter(|&i| open(i) && !open(i - 1) && !is_lone_corner(i));
        openings.count() <= 1
    }
}
