//! Turning a board into a tour problem, on a budget.
//!
//! The places are the states at which something happens: the starts, the objectives, the pads and
//! their landings, and the shut doors. One more stands for every exit. A search from each place that
//! can be reached finds the links to its neighbours, and stops at those neighbours.

use std::sync::Arc;

use super::sweep::Sweep;
use super::{CompletedObjectives, Quest, Route, Script};
use crate::field::{Arrow, Graph, State};
use crate::planner::{self, Link, Step, Tour, TourProblem};

/// The planner's units of work that it takes to settle a state.
const SETTLING: u64 = 30;
const EXIT: usize = 0;

struct Place {
    state: State,
    /// The shut door at this place, if any.
    door: Option<usize>,
    is_reached: bool,
}

pub struct Survey {
    script: Arc<Script>,
    /// The board with every door open.
    graph: Graph,
    /// The objectives still to do, which the problem numbers from 0.
    left: Vec<usize>,
    places: Vec<Place>,
    place_of: Vec<Option<u16>>,
    links: Vec<Link>,
    paths: Vec<Vec<Arrow>>,
    /// Places to search from. The search under way is from the last.
    agenda: Vec<usize>,
    /// The index in `links` of the first link that the current search found.
    found_from: usize,
    sweep: Sweep,
}

impl Survey {
    /// The survey serves any quest that has the objectives `done` and some of these `starts`.
    pub fn new(
        graph: &Graph,
        script: &Arc<Script>,
        done: CompletedObjectives,
        starts: &[State],
    ) -> Self {
        let mut survey = Self {
            script: script.clone(),
            graph: graph.clone(),
            left: (0..script.objectives.len()).filter(|&i| !done.contains(i)).collect(),
            places: vec![Place { state: graph.exits()[0], door: None, is_reached: true }],
            place_of: vec![None; graph.state_count()],
            links: Vec::new(),
            paths: Vec::new(),
            agenda: Vec::new(),
            found_from: 0,
            sweep: Sweep::new(graph),
        };
        script.open_doors(CompletedObjectives::ALL, &mut survey.graph);
        for exit in graph.exits().iter() {
            survey.place_of[exit.index()] = Some(EXIT as u16);
        }
        for (i, door) in
            script.doors.iter().enumerate().filter(|(_, door)| !done.covers(&door.needs))
        {
            for state in door.at.iter().flat_map(|&cell| graph.states_at(cell)) {
                let place = survey.add_place(state);
                survey.places[place].door = Some(i);
            }
        }
        let objectives = survey.left.iter().flat_map(|&i| &script.objectives[i].at);
        let mut states: Vec<State> = objectives.flat_map(|&cell| graph.states_at(cell)).collect();
        for pad in graph.pads() {
            states.extend(graph.moves_from(pad).flat_map(|(_, landing, _)| [pad, landing]));
        }
        for state in states {
            survey.add_place(state);
        }
        for &start in starts {
            let place = survey.add_place(start);
            survey.reach(place);
        }
        survey.begin_search();
        survey
    }

    /// Works for about `budget` of the planner's units, and returns what is left of them.
    pub fn step(&mut self, mut budget: u64) -> u64 {
        while budget > 0
            && let Some(&from) = self.agenda.last()
        {
            budget = budget.saturating_sub(SETTLING);
            let Some((state, cost)) = self.sweep.settle() else {
                self.agenda.pop();
                for link in self.found_from..self.links.len() {
                    self.reach(self.links[link].to);
                }
                self.begin_search();
                continue;
            };
            match self.place(state).filter(|&to| to != from) {
                None => self.sweep.expand(state, &self.graph, 0),
                // Only the nearest exit matters.
                Some(EXIT) if self.links[self.found_from..].iter().any(|link| link.to == EXIT) => {}
                Some(to) => {
                    let (_, path) = self.sweep.path(state);
                    budget = budget.saturating_sub(path.len() as u64);
                    self.link(from, to, cost as u32, path);
                }
            }
        }
        budget
    }

    pub const fn is_finished(&self) -> bool {
        self.agenda.is_empty()
    }

    /// The survey must be finished.
    pub fn problem(&self, quest: &Quest) -> TourProblem {
        let pose = |&i: &usize| {
            let objective = &self.script.objectives[i];
            let states = objective.at.iter().flat_map(|&cell| self.graph.states_at(cell));
            planner::Objective {
                at: states.filter_map(|state| self.place(state)).collect(),
                after: self.renumber(&objective.after),
                cost: objective.cost(quest.speed),
                optional: objective.optional && !quest.all,
            }
        };
        TourProblem {
            places: self.places.len(),
            starts: quest.starts.iter().filter_map(|&start| self.place(start)).collect(),
            ends: vec![EXIT],
            energy: quest.energy,
            links: self.links.clone(),
            objectives: self.left.iter().map(pose).collect(),
        }
    }

    /// Expands a tour of [`problem`](Self::problem) into a route, cell by cell.
    pub fn route(&self, quest: &Quest, tour: &Tour) -> Route {
        let is_first =
            |start: &State| self.place(*start).map(Step::Start).as_ref() == tour.steps.first();
        let mut route = Route::new(
            quest.starts.iter().copied().find(is_first).expect("a tour begins at a start"),
        );
        for &step in &tour.steps {
            match step {
                Step::Start(_) => {}
                Step::Go { link, .. } => route.follow(&self.paths[link], &self.graph),
                Step::Do(i) => route.complete(self.left[i], &self.script, quest.speed),
            }
        }
        route
    }

    /// What each of the problem's places stands for. The first stands for any exit.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.places.iter().map(|place| place.state)
    }

    pub(super) fn door_at(&self, place: usize) -> Option<usize> {
        self.places[place].door
    }

    fn place(&self, state: State) -> Option<usize> {
        self.place_of[state.index()].map(usize::from)
    }

    fn add_place(&mut self, state: State) -> usize {
        usize::from(*self.place_of[state.index()].get_or_insert_with(|| {
            self.places.push(Place { state, door: None, is_reached: false });
            self.places.len() as u16 - 1
        }))
    }

    fn reach(&mut self, place: usize) {
        if !std::mem::replace(&mut self.places[place].is_reached, true) {
            self.agenda.push(place);
        }
    }

    fn begin_search(&mut self) {
        self.found_from = self.links.len();
        self.sweep.restart(self.agenda.last().map(|&place| (self.places[place].state, 0)));
    }

    fn link(&mut self, from: usize, to: usize, cost: u32, path: Vec<Arrow>) {
        let needs = self
            .door_at(to)
            .map_or(Vec::new(), |door| self.renumber(&self.script.doors[door].needs));
        let energy = u32::from(path[0].direction().is_none());
        self.links.push(Link { from, to, cost, one_way: true, energy, needs });
        self.paths.push(path);
    }

    fn renumber(&self, objectives: &[usize]) -> Vec<usize> {
        objectives.iter().filter_map(|objective| self.left.binary_search(objective).ok()).collect()
    }
}
