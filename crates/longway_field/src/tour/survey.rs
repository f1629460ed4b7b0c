//! Turning a board into the places and links of a tour problem, on a budget.
//!
//! The *landmarks* are the states at which something happens: those that the caller names, and the pads and their
//! landings. One more stands for every exit. A scan from each finds the legs to its neighbours, and stops at those
//! neighbours. The problem's places are the landmarks, and after them the starts.
//!
//! No leg leads to a start, so many walkers can share the landmarks' scans. A wall makes only those stale whose legs it crosses.

use std::collections::BTreeMap;

use longway_planner::{Link, MAX_COST};

use super::leg::Leg;
use crate::field::{Arrow, Graph, Ground, Scan, State};
use crate::grid::Area;

/// The planner's units of work for a step of a scan, and for a step of a leg that it has found.
const SCANNING: u64 = 12;
const TRACING: u64 = 8;
/// Beginning a scan costs a unit for this many states.
const STATES_CLEARED: u64 = 16;

#[derive(Clone)]
struct Place {
    state: State,
    /// The legs from here, nearest first.
    legs: Vec<Leg>,
}

/// How far a survey has come. With the board, this is all that is needed to bring another to the same point.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress {
    pub starts: Vec<State>,
    /// The places whose legs are not known, in order. The scan under way is from the last.
    stale: Vec<usize>,
    /// The steps that that scan has taken.
    steps: u64,
}

impl Progress {
    pub const fn is_finished(&self) -> bool {
        self.stale.is_empty()
    }
}

#[derive(Clone)]
pub struct Survey {
    graph: Graph,
    places: Vec<Place>,
    /// The place of each landmark's state, and how many of the places are landmarks.
    place_of: BTreeMap<State, usize>,
    landmarks: usize,
    progress: Progress,
    new_scan: fn(&Graph, &[State]) -> Scan,
    /// This is made when it is needed, and dropped when the board changes.
    scan: Option<Scan>,
}

impl Survey {
    /// The place that stands for any exit.
    pub const EXIT: usize = 0;

    pub fn new(graph: Graph, landmarks: impl IntoIterator<Item = State>) -> Self {
        let exit: State = graph.exits().first().copied().unwrap_or(State::NOWHERE);
        let ends_of =
            |pad: State| [pad].into_iter().chain(graph.moves_from(pad).map(|(_, to, _)| to));
        let jumps: Vec<State> = graph.pads().flat_map(ends_of).collect();
        let mut survey = Self {
            places: vec![Place { state: exit, legs: Vec::new() }],
            place_of: graph.exits().iter().map(|&exit| (exit, Self::EXIT)).collect(),
            graph,
            landmarks: 0,
            progress: Progress::default(),
            new_scan: Scan::new,
            scan: None,
        };
        for state in landmarks.into_iter().chain(jumps) {
            if !survey.place_of.contains_key(&state) {
                survey.place_of.insert(state, survey.places.len());
                survey.add_place(state);
            }
        }
        survey.landmarks = survey.places.len();
        survey
    }

    /// The same survey, which is quicker on most boards but cannot be [resumed](Self::resume).
    pub fn quickest(self) -> Self {
        Self { new_scan: Scan::quickest, ..self }
    }

    /// Brings a new survey to the point that another of the same board had reached.
    pub fn resume(&mut self, progress: &Progress) {
        self.set_starts(&progress.starts);
        let is_stale = |place: &&usize| progress.stale.binary_search(place).is_ok();
        let (stale, known) = self.progress.stale.iter().partition(is_stale);
        self.progress.stale = known;
        self.step(u64::MAX);
        self.progress.stale = stale;
        if progress.steps > 0 && !self.is_finished() {
            self.scan_on(progress.steps);
        }
    }

    pub const fn graph(&self) -> &Graph {
        &self.graph
    }

    pub const fn progress(&self) -> &Progress {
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

    /// Notes that `area` has become solid. That shortens no leg, so those that it does not cross stay shortest.
    pub fn block(&mut self, area: Area) {
        self.set_starts(&[]);
        self.graph.set_ground(area, Ground::SOLID);
        self.scan = None;
        let stale = &mut self.progress.stale;
        for (index, place) in self.places.iter_mut().enumerate() {
            if place.legs.iter().any(|leg| leg.crosses(area)) {
                place.legs.clear();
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
            let work: u64 = self.scan_on((budget / SCANNING).max(1));
            budget = budget.saturating_sub(work);
        }
        budget
    }

    pub const fn is_finished(&self) -> bool {
        self.progress.is_finished()
    }

    /// A link for each leg that is known. A jump drains one unit of energy.
    pub fn links(&self) -> Vec<Link> {
        let link = |from: usize, leg: &Leg| Link {
            one_way: true,
            energy: leg.is_jump().into(),
            ..Link::new(from, leg.to, leg.cost.min(MAX_COST))
        };
        let places = self.places.iter().enumerate();
        places.flat_map(|(from, place)| place.legs.iter().map(move |leg| link(from, leg))).collect()
    }

    /// The moves of the link between two places.
    pub fn arrows(&self, from: usize, to: usize) -> Option<&[Arrow]> {
        Some(&self.places.get(from)?.legs.iter().find(|leg| leg.to == to)?.arrows)
    }

    /// What each of the places stands for.
    pub fn states(&self) -> impl ExactSizeIterator<Item = State> {
        self.places.iter().map(|place| place.state)
    }

    /// The place for a state, if it is a landmark or a start.
    pub fn place(&self, state: State) -> Option<usize> {
        let start =
            || (self.landmarks..self.places.len()).find(|&place| self.places[place].state == state);
        self.place_of.get(&state).copied().or_else(start)
    }

    fn add_place(&mut self, state: State) {
        self.progress.stale.push(self.places.len());
        self.places.push(Place { state, legs: Vec::new() });
    }

    /// Takes up to `most` steps of the scan from the last stale place, and returns the work done.
    fn scan_on(&mut self, most: u64) -> u64 {
        let Self { graph, places, place_of, progress, scan, landmarks, new_scan } = self;
        let from: usize = *progress.stale.last().expect("the survey is not finished");
        let scan: &mut Scan =
            scan.get_or_insert_with(|| new_scan(graph, &Vec::from_iter(place_of.keys().copied())));
        let origin: State = places[from].state;
        if progress.steps == 0 {
            scan.restart(graph, origin);
        }
        let steps: u64 = scan.step(graph, most);
        progress.steps += steps;
        if !scan.is_finished() {
            return SCANNING * steps;
        }
        // Only the nearest exit matters.
        let exits =
            graph.exits().iter().filter_map(|&exit| Some((scan.distance(exit)?, exit, Self::EXIT)));
        let others = (1..*landmarks).filter(|&to| to != from).map(|to| (places[to].state, to));
        let mut reached = Vec::from_iter(
            others.filter_map(|(state, to)| Some((scan.distance(state)?, state, to))),
        );
        reached.extend(exits.min());
        reached.sort_unstable();
        let leg = |(cost, state, to): (u32, State, usize)| {
            Leg::new(graph.cell(origin), scan.path(graph, state), to, cost)
        };
        places[from].legs = reached.into_iter().map(leg).collect();
        progress.stale.pop();
        progress.steps = 0;
        SCANNING * steps
            + TRACING * places[from].legs.iter().map(|leg| leg.arrows.len() as u64).sum::<u64>()
    }
}
