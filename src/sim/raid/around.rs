//! Whether every raider can get round a build.

use std::cell::LazyCell;
use std::sync::Arc;

use super::Raid;
use crate::field::{Graph, Ground};
use crate::grid::Area;
use crate::level::Level;
use crate::script::{LARGE_BOARD, Quest, Route, Script, Search, Sidesteps, rewalk};
use crate::sim::Refusal;

/// The planner's work for a raider whose order can no longer be walked: a few hundredths of a second.
const SEARCH_WORK: u64 = 6_000_000;
/// With more broken routes than this, or on a large board, [`rewalk`] of each would hold up the tick.
const MAX_REWALKS: usize = 16;

impl Raid {
    /// The raid as it would be with `area` built on, if the destinations' boards were `graphs`.
    pub fn around(&self, area: Area, graphs: &[&Graph], level: &Level) -> Result<Self, Refusal> {
        let mut raid = Self { job: None, ..self.clone() };
        let Some(script) = &level.script else { return Ok(raid) };
        let built_on = |graph: &Graph| {
            let mut after = graph.clone();
            after.set_ground(area, Ground::SOLID);
            after
        };
        let afters = Vec::from_iter(graphs.iter().map(|graph| LazyCell::new(|| built_on(graph))));
        let graph = graphs[0];
        // A build never shortens a path, so a route that it does not cross keeps its proof.
        let broken =
            Vec::from_iter(raid.plans.values_mut().filter(|plan| plan.route.crosses(area, graph)));
        let is_hurried = graph.state_count() > LARGE_BOARD || broken.len() > MAX_REWALKS;
        let mut sidesteps = Vec::from_iter(graphs.iter().map(|_| Sidesteps::default()));
        for plan in broken {
            let after = &afters[plan.destination.index()];
            let walk_again = || {
                let quest = plan.quest(0, self.done, level);
                let order = Vec::from_iter(plan.route.stops().map(|stop| stop.objective));
                rewalk(after, script, &quest, &order).or_else(|| reorder(after, script, quest))
            };
            plan.route = is_hurried
                .then(|| sidesteps[plan.destination.index()].repair(&plan.route, area, after))
                .flatten()
                .or_else(walk_again)
                .ok_or(Refusal::BlocksRaider)?;
            plan.invalidate();
        }
        Ok(raid)
    }
}

pub(super) fn reorder(graph: &Graph, script: &Arc<Script>, quest: Quest) -> Option<Route> {
    const SLICES: u64 = 30;
    let mut search = Search::new(graph, script, quest);
    (0..SLICES).find_map(|_| {
        search.step(SEARCH_WORK / SLICES);
        search.route()
    })
}
