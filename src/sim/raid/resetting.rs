//! Beginning a raid afresh, as a match does when its doors shut.

use super::{Raid, TourOutline};
use crate::field::Graph;
use crate::level::Level;

impl Raid {
    /// A raid with nothing done, and a tour on `graphs` for each party that this one has. `None` if one has no tour.
    /// No raider may be on the board.
    pub(in crate::sim) fn reset(&self, graphs: &[Graph], level: &Level) -> Option<Self> {
        let mut raid = Self::default();
        for (owner, plan) in self.plans() {
            let outline = TourOutline { stops: None, ..plan.outline() };
            raid.rebuild_plan(owner, outline, graphs, level).ok()?;
        }
        Some(raid)
    }
}
