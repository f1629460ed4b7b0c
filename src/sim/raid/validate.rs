//! Checking a raid that came from a file.

use bevy::platform::collections::HashMap;

use super::planning::{MAX_JOB_TICKS, SavedSurvey};
use super::{MAX_LEAD, Owner, Raid, RaidPlan};
use crate::field::Graph;
use crate::grid::{Cell, Fixed};
use crate::level::{Level, Rules};
use crate::script::{Act, CompletedObjectives, Script};
use crate::sim::state::validation::require;

/// The destinations' boards with every door open, and what each cell of a door needs.
struct OpenBoard<'a> {
    graphs: Vec<Graph>,
    locks: HashMap<Cell, &'a [usize]>,
}

impl Raid {
    /// `graphs` are the destinations' current boards. The caller matches the raiders' plans with their creeps.
    pub(in crate::sim) fn validate(&self, graphs: &[Graph], level: &Level) -> Result<(), String> {
        let Some(script) = &level.script else {
            return Ok(require(*self == Self::default(), "a level with no script has raiders")?);
        };
        let mut board = OpenBoard { graphs: graphs.to_vec(), locks: HashMap::new() };
        for graph in &mut board.graphs {
            script.open_doors(CompletedObjectives::ALL, graph);
        }
        let graph = &graphs[0];
        for door in &script.doors {
            board.locks.extend(door.at.iter().map(|&cell| (cell, &door.needs[..])));
        }
        for (owner, plan) in &self.plans {
            let is_known = match *owner {
                Owner::Raider(_) => plan.to_come == 0,
                Owner::Party(index) => index < level.parties.len(),
            };
            require(is_known, "it belongs to no party of the level")
                .and_then(|()| plan.validate_figures(graph, script, &level.rules))
                .and_then(|()| plan.validate_route(self.done, &board, script))
                .map_err(|cause| format!("a raider's plan: {cause}"))?;
        }
        Ok(self.validate_job(graph, level)?)
    }

    fn validate_job(&self, graph: &Graph, level: &Level) -> Result<(), &'static str> {
        if let Some(SavedSurvey { destination, progress }) = &self.survey {
            let is_possible = destination.index() < level.destinations.len()
                && self.done.includes(progress.done)
                && progress.paths.starts.len() <= 1
                && progress.paths.starts.iter().all(|&start| graph.is_on_board(start));
            require(is_possible, "the raiders' survey is not of this board")?;
        }
        let Some(job) = &self.job else { return Ok(()) };
        require(job.solving < Some(MAX_JOB_TICKS), "the planner has worked for too long")?;
        let is_its_own = |survey: &&SavedSurvey| {
            survey.progress.paths.starts == job.quest.starts
                && job.quest.done.includes(survey.progress.done)
                && (job.solving.is_none() || survey.progress.paths.is_finished())
        };
        let survey = self.survey.as_ref().filter(is_its_own).ok_or("the planner has no survey")?;
        let fits = match self.plans.get(&job.owner) {
            Some(plan) => {
                survey.destination == plan.destination
                    && job.quest == plan.quest(plan.kept, self.done, level)
            }
            // The raider has just died or escaped, and the next tick drops its job.
            None => {
                job.quest.starts.len() == 1
                    && level
                        .rules
                        .creeps
                        .iter()
                        .any(|creep| creep.raids.is_some() && creep.speed.0 == job.quest.speed)
            }
        };
        require(fits, "the planner is at work on a tour that nobody is making")
    }
}

impl RaidPlan {
    /// Checks everything in the plan except the route's moves.
    pub(super) fn validate_figures(
        &self,
        graph: &Graph,
        script: &Script,
        rules: &Rules,
    ) -> Result<(), &'static str> {
        let kind = rules.creep(self.kind).filter(|kind| kind.raids.is_some());
        let speed = kind.ok_or("its kind does not raid")?.speed.0;
        let start = self.route.start;
        let is_open = graph.is_on_board(start) && graph.is_open(graph.cell(start));
        require(is_open, "it starts in a wall or off the map")?;
        let has_its_energy =
            self.energy.is_some() == script.energy.is_some() && self.energy <= script.energy;
        require(has_its_energy, "its energy is not the level's")?;
        let max_work = match self.working {
            Some(index) => {
                script.objectives.get(index).ok_or("it works at an unknown objective")?.work(speed)
            }
            None => Fixed::ONE,
        };
        require(
            (Fixed::ZERO..=max_work).contains(&self.work_left),
            "its work left is out of range",
        )?;
        let all_loot: u32 = script.objectives.iter().map(|objective| objective.loot).sum();
        require(self.loot <= all_loot, "it carries more loot than there is")?;
        require(self.kept.max(self.lead) <= MAX_LEAD, "its lead is out of range")
    }

    fn validate_route(
        &self,
        mut done: CompletedObjectives,
        board: &OpenBoard,
        script: &Script,
    ) -> Result<(), &'static str> {
        let graph =
            board.graphs.get(self.destination.index()).ok_or("its destination is unknown")?;
        if let Some(objective) = self.working {
            done.insert(objective);
        }
        for (from, step, _) in self.route.walk() {
            if let Act::Do(index) = step.act {
                let is_there = script.objectives.get(index).is_some_and(|objective| {
                    step.to == from && objective.at.contains(&graph.cell(from))
                });
                require(is_there, "it does an objective that is not there")?;
                done.insert(index);
                continue;
            }
            let is_legal = graph.moves_from(from).any(|(arrow, to, _)| {
                to == step.to && arrow.direction().is_some() == (step.act == Act::Step)
            });
            require(is_legal, "it makes a move that the board does not allow")?;
            let lock = board.locks.get(&graph.cell(step.to));
            require(lock.is_none_or(|needs| done.covers(needs)), "it goes through a shut door")?;
        }
        let is_affordable = self.energy.is_none_or(|energy| self.route.jumps() <= energy);
        require(is_affordable, "it makes more jumps than it has energy for")?;
        require(graph.exits().contains(&self.route.end()), "it does not end at an exit")
    }
}
