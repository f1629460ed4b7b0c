//! A raid without its routes, and finding the routes again.

use super::around::reorder;
use super::{Owner, Proof, Raid, RaidPlan};
use crate::field::{Graph, State};
use crate::grid::Fixed;
use crate::level::{CreepKind, Destination, Level};
use crate::script::{CompletedObjectives, Route, rewalk};

/// What a plan is rebuilt from.
pub(in crate::sim) struct TourOutline {
    pub kind: CreepKind,
    pub destination: Destination,
    pub loot: u32,
    pub start: State,
    pub energy: Option<u32>,
    pub working: Option<usize>,
    pub work_left: Fixed,
    pub to_come: u32,
    /// The objectives that the raider planned to do, in order. With `None`, an order is searched for.
    pub stops: Option<Vec<usize>>,
}

impl RaidPlan {
    pub(in crate::sim) fn outline(&self) -> TourOutline {
        TourOutline {
            kind: self.kind,
            destination: self.destination,
            loot: self.loot,
            start: self.route.start,
            energy: self.energy,
            working: self.working,
            work_left: self.work_left,
            to_come: self.to_come,
            stops: Some(self.route.stops().map(|stop| stop.objective).collect()),
        }
    }
}

impl Raid {
    pub(in crate::sim) fn with_done(done: CompletedObjectives) -> Self {
        Self { done, ..Self::default() }
    }

    /// Adds a plan that can be walked on its destination's board, and leaves it to the planner to shorten.
    pub(in crate::sim) fn rebuild_plan(
        &mut self,
        owner: Owner,
        outline: TourOutline,
        graphs: &[Graph],
        level: &Level,
    ) -> Result<(), &'static str> {
        let script = level.script.as_ref().ok_or("it raids a level that has no script")?;
        let graph = &graphs[outline.destination.index()];
        let mut plan = RaidPlan {
            kind: outline.kind,
            destination: outline.destination,
            loot: outline.loot,
            route: Route::new(outline.start),
            energy: outline.energy,
            working: outline.working,
            work_left: outline.work_left,
            to_come: outline.to_come,
            proof: Proof::Pending,
            kept: 0,
            lead: 0,
        };
        plan.validate_figures(graph, script, &level.rules)?;
        let quest = plan.quest(0, self.done, level);
        let stops = outline.stops.filter(|stops| stops.len() <= script.objectives.len());
        plan.route = stops
            .and_then(|stops| rewalk(graph, script, &quest, &stops))
            .or_else(|| reorder(graph, script, quest))
            .ok_or("it has no tour")?;
        self.plans.insert(owner, plan);
        Ok(())
    }
}
