//! Turning a board into a tour problem, on a budget.
//!
//! The *landmarks* are the states at which something happens: the objectives, the pads and their landings,
//! and the shut doors. One more stands for every exit. A scan from each finds the paths to its neighbours, and
//! stops at those neighbours. The problem's places are the landmarks, and after them the starts.
//!
//! No path leads to a start, so raiders share the landmarks' scans. A wall makes only those stale whose paths it crosses.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::path::Path;
use super::{CompletedObjectives, Quest, Route, Script};
use crate::field::{Graph, Ground, Scan, State};
use crate::grid::Area;
use crate::planner::{self, Link, Step, Tour, TourProblem};

/// The planner's units of work for a step of a scan, and for a step of a path that it has found.
const SCANNING: u64 = 12;
const TRACING: u64 = 8;
/// Beginning a scan costs a unit for this many states.
const STATES_CLEARED: u64 = 16;
const EXIT: usize = 0;

#[derive(Clone)]
struct Place {
    state: State,
    /// The shut door at this place, if any.
    door: Option<usize>,
    /// The paths from here, nearest first.
    paths: Vec<Path>,
}

/// How far a survey has come. With the board, this is all that is needed to bring another to the same point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurveyProgress {
    pub done: CompletedObjectives,
    pub starts: Vec<State>,
    /// The places whose paths are not known, in order. The scan under way is from the last.
    stale: Vec<usize>,
    /// The steps that that scan has taken.
    steps: u64,
}

#[derive(Clone)]
pub struct Survey {
    script: Arc<Script>,
    /// The board with every door open.
    graph: Graph,
    places: Vec<Place>,
    /// The place of each landmark's state, and how many of the places are landmarks.
    place_of: BTreeMap<State, usize>,
    landmarks: usize,
    progress: SurveyProgress,
    /// This is made when it is needed, and dropped when the board changes.
    scan: Option<Scan>,
}

impl SurveyProgress {
    pub const fn is_finished(&self) -> bool {
        self.stale.is_empty()
    }
}

impl Survey {
    /// The survey serves any quest that has done at least the objectives `done`, and has some of these `starts`.
    pub fn new(
        graph: &Graph,
        script: &Arc<Script>,
        done: CompletedObjectives,
        starts: &[State],
    ) -> Self {
        let mut survey = Self {
            script: script.clone(),
            graph: graph.clone(),
            places: vec![Place { state: graph.exits()[0], door: None, paths: Vec::new() }],
            place_of: graph.exits().iter().map(|&exit| (exit, EXIT)).collect(),
            landmarks: 0,
            progress: SurveyProgress { done, starts: Vec::new(), stale: Vec::new(), steps: 0 },
            scan: None,
        };
        script.open_doors(CompletedObjectives::ALL, &mut survey.graph);
        for (i, door) in
            script.doors.iter().enumerate().filter(|(_, door)| !done.covers(&door.needs))
        {
            for state in door.at.iter().flat_map(|&cell| graph.states_at(cell)) {
                let place = survey.add_landmark(state);
                survey.places[place].door = Some(i);
            }
        }
        let objectives = survey.left(done).into_iter().flat_map(|i| &script.objectives[i].at);
        for state in objectives.flat_map(|&cell| graph.states_at(cell)) {
            survey.add_landmark(state);
        }
        for pad in graph.pads() {
            survey.add_landmark(pad);
            for (_, landing, _) in graph.moves_from(pad) {
                survey.add_landmark(landing);
            }
        }
        survey.landmarks = survey.places.len();
        survey.set_starts(starts);
        survey
    }

    /// The survey that gave this `progress` on this board.
    pub fn resume(graph: &Graph, script: &Arc<Script>, progress: &SurveyProgress) -> Self {
        let mut survey = Self::new(graph, script, progress.done, &progress.starts);
        let (stale, known) = survey
            .progress
            .stale
            .iter()
            .partition(|place| progress.stale.binary_search(place).is_ok());
        survey.progress.stale = known;
        survey.step(u64::MAX);
        survey.progress.stale = stale;
        if progress.steps > 0 && !survey.is_finished() {
            survey.scan_on(progress.steps);
        }
        survey
    }

    pub const fn progress(&self) -> &SurveyProgress {
        &self.progress
    }

    /// Replaces the starts. What is known of the landmarks is kept.
    pub fn set_starts(&mut self, starts: &[State]) {
        self.places.truncate(self.landmarks);
        self.progress.stale.retain(|&place| place < self.landmarks);
        self.progress.starts = starts.to_vec();
        self.progress.steps = 0;
        for &start in starts {
            if self.place(start).is_none() {
                self.add_place(start);
            }
        }
    }

    /// Notes that `area` has become solid. That shortens no path, so those that it does not cross stay shortest.
    pub fn block(&mut self, area: Area) {
        self.set_starts(&[]);
        self.graph.set_ground(area, Ground::SOLID);
        self.scan = None;
        let stale = &mut self.progress.stale;
        for (index, place) in self.places.iter_mut().enumerate() {
            if place.paths.iter().any(|path| path.crosses(area)) {
                place.paths.clear();
                stale.insert(stale.partition_point(|&other| other < index), index);
            }
        }
    }

    /// Works for about `budget` of the planner's units, and returns what is left of them.
    pub fn step(&mut self, mut budget: u64) -> u64 {
        while budget > 0 && !self.is_finished() {
            if self.progress.steps == 0 {
                budget = budget.saturating_sub(self.graph.state_count() as u64 / STATES_CLEARED);
            }
            let work = self.scan_on((budget / SCANNING).max(1));
            budget = budget.saturating_sub(work);
        }
        budget
    }

    pub const fn is_finished(&self) -> bool {
        self.progress.is_finished()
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
            let states = objective.at.iter().flat_map(|&cell| self.graph.states_at(cell));
            planner::Objective {
                at: states.filter_map(|state| self.place(state)).collect(),
                after: renumber(&objective.after),
                cost: objective.cost(quest.speed),
                optional: objective.optional && !quest.all,
            }
        };
        let link = |(from, path): (usize, &Path)| Link {
            from,
            to: path.to,
            cost: path.cost,
            one_way: true,
            energy: path.is_jump().into(),
            needs: self
                .door_at(path.to)
                .map_or(Vec::new(), |door| renumber(&self.script.doors[door].needs)),
        };
        TourProblem {
            places: self.places.len(),
            starts: quest.starts.iter().filter_map(|&start| self.place(start)).collect(),
            ends: vec![EXIT],
            energy: quest.energy,
            links: self.paths().map(link).collect(),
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
        let (left, mut here) = (self.left(quest.done), EXIT);
        for &step in &tour.steps {
            match step {
                Step::Start(place) => here = place,
                Step::Go { to, .. } => {
                    let path = self.places[here].paths.iter().find(|path| path.to == to);
                    route.follow(&path.expect("each link is a path").arrows, &self.graph);
                    here = to;
                }
                Step::Do(i) => route.complete(left[i], &self.script, quest.speed),
            }
        }
        route
    }

    /// What each of the problem's places stands for. The first stands for any exit.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.places.iter().map(|place| place.state)
    }

    /// The problem's place for a state, if it is a landmark or a start.
    pub fn place(&self, state: State) -> Option<usize> {
        let start =
            || (self.landmarks..self.places.len()).find(|&place| self.places[place].state == state);
        self.place_of.get(&state).copied().or_else(start)
    }

    pub(super) fn door_at(&self, place: usize) -> Option<usize> {
        self.places[place].door
    }

    /// The objectives still to do, which a problem numbers from 0.
    fn left(&self, done: CompletedObjectives) -> Vec<usize> {
        (0..self.script.objectives.len()).filter(|&i| !done.contains(i)).collect()
    }

    fn paths(&self) -> impl Iterator<Item = (usize, &Path)> {
        let places = self.places.iter().enumerate();
        places.flat_map(|(from, place)| place.paths.iter().map(move |path| (from, path)))
    }

    fn add_landmark(&mut self, state: State) -> usize {
        if let Some(&place) = self.place_of.get(&state) {
            return place;
        }
        self.place_of.insert(state, self.places.len());
        self.add_place(state)
    }

    fn add_place(&mut self, state: State) -> usize {
        self.progress.stale.push(self.places.len());
        self.places.push(Place { state, door: None, paths: Vec::new() });
        self.places.len() - 1
    }

    /// Takes up to `most` steps of the scan from the last stale place, and returns the work done.
    fn scan_on(&mut self, most: u64) -> u64 {
        let Self { graph, places, place_of, progress, scan, landmarks, .. } = self;
        let from = *progress.stale.last().expect("the survey is not finished");
        let scan =
            scan.get_or_insert_with(|| Scan::new(graph, &Vec::from_iter(place_of.keys().copied())));
        let origin = places[from].state;
        if progress.steps == 0 {
            scan.restart(origin);
        }
        let steps = scan.step(graph, most);
        progress.steps += steps;
        if !scan.is_finished() {
            return SCANNING * steps;
        }
        // Only the nearest exit matters.
        let exit =
            graph.exits().iter().filter_map(|&exit| Some((scan.distance(exit)?, exit, EXIT))).min();
        let others = (1..*landmarks).filter(|&to| to != from).map(|to| (places[to].state, to));
        let mut reached = Vec::from_iter(
            others.filter_map(|(state, to)| Some((scan.distance(state)?, state, to))),
        );
        reached.extend(exit);
        reached.sort_unstable();
        let path = |(cost, state, to): (u32, State, usize)| {
            Path::new(graph.cell(origin), scan.path(graph, state), to, cost)
        };
        places[from].paths = reached.into_iter().map(path).collect();
        progress.stale.pop();
        progress.steps = 0;
        SCANNING * steps
            + TRACING * places[from].paths.iter().map(|path| path.arrows.len() as u64).sum::<u64>()
    }
}
