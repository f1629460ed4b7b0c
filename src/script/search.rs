//! A survey and then the solver, for callers that want a route without running a Bevy schedule.

use std::sync::Arc;

use longway_field::tour::TourPlanner;

use super::{Quest, Route, Script, Survey};
use crate::field::Graph;
use crate::planner::{Ending, Solver, TourProblem};

pub struct Search {
    quest: Quest,
    survey: Survey,
    solver: Option<Solver>,
}

/// A solver for a survey's problem, with little enough memory for a browser on a phone.
pub fn solver(problem: TourProblem) -> Solver {
    Solver::new(problem.into(), TourPlanner::MEMORY)
        .expect("a script is within the planner's limits")
}

impl Search {
    pub fn new(graph: &Graph, script: &Arc<Script>, quest: Quest) -> Self {
        Self { survey: Survey::new(graph, script, quest.done, &quest.starts), quest, solver: None }
    }

    pub fn step(&mut self, budget: u64) {
        let left = self.survey.step(budget);
        if self.survey.is_finished() {
            self.solver.get_or_insert_with(|| solver(self.survey.problem(&self.quest))).step(left);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.solver.as_ref().is_some_and(Solver::is_finished)
    }

    pub fn is_proved(&self) -> bool {
        self.solver.as_ref().is_some_and(|solver| solver.plan().ending == Some(Ending::Proved))
    }

    /// The best route found so far.
    pub fn route(&self) -> Option<Route> {
        Some(self.survey.route(&self.quest, &self.solver.as_ref()?.plan().tour?))
    }
}
