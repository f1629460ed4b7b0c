//! Turning a scripted board into a tour problem, on a budget.
//!
//! The field's own survey finds the paths. This one names the objectives and the shut doors as its landmarks, and
//! locks the links that lead into those doors.

use std::collections::BTreeMap;
use std::sync::Arc;

use longway_field::tour;
use serde::{Deserialize, Serialize};

use super::{CompletedObjectives, Quest, Route, Script};
use crate::field::{Graph, State};
use crate::grid::{Area, Cell};
use crate::planner::{self, Link, Step, Tour, TourProblem};

/// How far a survey has come. With the board, this is all that is needed to bring another to the same point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurveyProgress {
    pub done: CompletedObjectives,
    pub paths: tour::Progress,
}

#[derive(Clone)]
pub struct Survey {
    script: Arc<Script>,
    done: CompletedObjectives,
    /// This is of the board with every door open.
    paths: tour::Survey,
    /// The shut door at each place that has one.
    doors: BTreeMap<usize, usize>,
}

impl Survey {
    /// The survey serves any quest that has done at least the objectives `done`, and has some of these `starts`.
    pub fn new(
        graph: &Graph,
        script: &Arc<Script>,
        done: CompletedObjectives,
        starts: &[State],
    ) -> Self {
        let states_at =
            |cells: &[Cell]| Vec::from_iter(cells.iter().flat_map(|&cell| graph.states_at(cell)));
        let mut doors: Vec<(State, usize)> = Vec::new();
        for (i, door) in
            script.doors.iter().enumerate().filter(|(_, door)| !done.covers(&door.needs))
        {
            doors.extend(states_at(&door.at).into_iter().map(|state| (state, i)));
        }
        let left = script.objectives.iter().enumerate().filter(|&(i, _)| !done.contains(i));
        let objectives = left.flat_map(|(_, objective)| states_at(&objective.at));

        let mut open: Graph = graph.clone();
        script.open_doors(CompletedObjectives::ALL, &mut open);
        let mut paths =
            tour::Survey::new(open, doors.iter().map(|&(state, _)| state).chain(objectives));
        paths.set_starts(starts);
        let doors =
            doors.into_iter().filter_map(|(state, i)| Some((paths.place(state)?, i))).collect();
        Self { script: script.clone(), done, paths, doors }
    }

    /// The survey that gave this `progress` on this board.
    pub fn resume(graph: &Graph, script: &Arc<Script>, progress: &SurveyProgress) -> Self {
        let mut survey = Self::new(graph, script, progress.done, &[]);
        survey.paths.resume(&progress.paths);
        survey
    }

    pub fn progress(&self) -> SurveyProgress {
        SurveyProgress { done: self.done, paths: self.paths.progress().clone() }
    }

    /// Replaces the starts. What is known of the landmarks is kept.
    pub fn set_starts(&mut self, starts: &[State]) {
        self.paths.set_starts(starts);
    }

    /// Notes that `area` has become solid.
    pub fn block(&mut self, area: Area) {
        self.paths.block(area);
    }

    /// Works for about `budget` of the planner's units, and returns what is left of them.
    pub fn step(&mut self, budget: u64) -> u64 {
        self.paths.step(budget)
    }

    pub const fn is_finished(&self) -> bool {
        self.paths.is_finished()
    }

    /// The survey must be finished.
    pub fn problem(&self, quest: &Quest) -> TourProblem {
        let left = self.left(quest.done);
        let renumber = |objectives: &[usize]| {
            Vec::from_iter(
                objectives.iter().filter_map(|objective| left.binary_search(objective).ok()),
            )
        };
        let pose = |&i: &usize| {
            let objective = &self.script.objectives[i];
            let states = objective.at.iter().flat_map(|&cell| self.paths.graph().states_at(cell));
            planner::Objective {
                at: states.filter_map(|state| self.place(state)).collect(),
                after: renumber(&objective.after),
                cost: objective.cost(quest.speed),
                optional: objective.optional && !quest.all,
            }
        };
        let link = |link: Link| Link {
            needs: self
                .door_at(link.to)
                .map_or(Vec::new(), |door| renumber(&self.script.doors[door].needs)),
            ..link
        };
        TourProblem {
            places: self.paths.states().len(),
            starts: quest.starts.iter().filter_map(|&start| self.place(start)).collect(),
            ends: vec![tour::Survey::EXIT],
            energy: quest.energy,
            links: self.paths.links().into_iter().map(link).collect(),
            objectives: left.iter().map(pose).collect(),
        }
    }

    /// Expands a tour of [`problem`](Self::problem) into a route, cell by cell.
    pub fn route(&self, quest: &Quest, tour: &Tour) -> Route {
        let is_first =
            |start: &State| self.place(*start).map(Step::Start).as_ref() == tour.steps.first();
        let mut route = Route::new(
            quest.starts.iter().copied().find(is_first).expect("a tour begins at a start"),
        );
        let (left, mut here) = (self.left(quest.done), tour::Survey::EXIT);
        for &step in &tour.steps {
            match step {
                Step::Start(place) => here = place,
                Step::Go { to, .. } => {
                    let arrows = self.paths.arrows(here, to).expect("each link is a path");
                    route.follow(arrows, self.paths.graph());
                    here = to;
                }
                Step::Do(i) => route.complete(left[i], &self.script, quest.speed),
            }
        }
        route
    }

    /// What each of the problem's places stands for. The first stands for any exit.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.paths.states()
    }

    /// The problem's place for a state, if it is a landmark or a start.
    pub fn place(&self, state: State) -> Option<usize> {
        self.paths.place(state)
    }

    pub(super) fn door_at(&self, place: usize) -> Option<usize> {
        self.doors.get(&place).copied()
    }

    /// The objectives still to do, which a problem numbers from 0.
    fn left(&self, done: CompletedObjectives) -> Vec<usize> {
        (0..self.script.objectives.len()).filter(|&i| !done.contains(i)).collect()
    }
}
