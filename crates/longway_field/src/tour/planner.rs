//! A survey and then the solver, as one job.

use longway_planner::{Ending, MAX_COST, Objective, ProblemError, Solver, Step, Tour, TourProblem};

use super::{NoTourReason, Survey};
use crate::field::{Graph, State};
use crate::grid::Cell;

/// Somewhere that a tour has to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Any one of these cells will do. Each costs a search of the board.
    pub at: Vec<Cell>,
    /// The places in the list of the stops that must come first.
    pub after: Vec<usize>,
}

impl Stop {
    /// A stop that may come at any point of the tour.
    pub fn at(cell: Cell) -> Self {
        Self { at: vec![cell], after: Vec::new() }
    }

    /// The same stop, which now has to wait for the one at this place in the list.
    pub fn after(mut self, earlier: usize) -> Self {
        self.after.push(earlier);
        self
    }
}

/// A walk that takes in every stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Itinerary {
    /// The stops, by their places in the list, in the order that they are reached.
    pub order: Vec<usize>,
    /// Every cell of the walk, from its start.
    pub cells: Vec<Cell>,
    /// What it costs, where a step over floor is [`STRAIGHT`](crate::field::STRAIGHT). The way between two stops counts
    /// for at most a billion.
    pub cost: u64,
    /// Whether it is proved that no walk costs less.
    pub is_shortest: bool,
}

/// Plans one tour, a little at a time, on a copy of the board.
pub struct TourPlanner {
    survey: Survey,
    /// This has no links until the survey is finished.
    problem: TourProblem,
    solver: Option<Solver>,
}

impl TourPlanner {
    /// Up to about a millisecond's work.
    pub const DEFAULT_BUDGET: u64 = 250_000;

    /// The solver's limit, in bytes. It is enough for dozens of stops, and little enough for a browser on a phone.
    pub const MEMORY: usize = 64_000_000;

    /// A tour from `start` that ends at `end`, or at its last stop if there is none. The board's exits count as plain
    /// cells. It fails if there are too many stops, or they wait for each other or for one that is not in the list.
    pub fn new(
        board: &Graph,
        start: Cell,
        stops: &[Stop],
        end: Option<Cell>,
    ) -> Result<Self, ProblemError> {
        let start: State = board.state(start, 0);
        // A cell off the board has no states, and an empty list of ends would mean anywhere.
        let states_at = |cell: Cell| board.states_at(cell).chain([board.state(cell, 0)]);
        let cells = stops.iter().flat_map(|stop| &stop.at).chain(&end);
        let landmarks = cells.flat_map(|&cell| states_at(cell));
        let mut survey: Survey =
            Survey::new(board.without_exits().into_owned(), landmarks).quickest();
        survey.set_starts(&[start]);

        let places_at = |cells: &[Cell]| -> Vec<usize> {
            let open = cells.iter().filter(|&&cell| board.is_open(cell));
            open.flat_map(|&cell| board.states_at(cell))
                .filter_map(|state| survey.place(state))
                .collect()
        };
        let objective = |stop: &Stop| Objective {
            after: stop.after.clone(),
            ..Objective::new(places_at(&stop.at), 0)
        };
        let problem = TourProblem {
            places: survey.states().len(),
            starts: Vec::from_iter(survey.place(start)),
            ends: end
                .into_iter()
                .flat_map(states_at)
                .filter_map(|state| survey.place(state))
                .collect(),
            objectives: stops.iter().map(objective).collect(),
            ..TourProblem::default()
        };
        Solver::new(problem.clone().into(), Self::MEMORY)?;
        Ok(Self { survey, problem, solver: None })
    }

    /// Does up to about `budget` units of work, each of a few nanoseconds, and returns how many were not needed. 0 stands
    /// for the default.
    pub fn step(&mut self, budget: u64) -> u64 {
        let left: u64 = self.survey.step(if budget == 0 { Self::DEFAULT_BUDGET } else { budget });
        if !self.survey.is_finished() {
            return 0;
        }
        let solver: &mut Solver = self.solver.get_or_insert_with(|| {
            self.problem.links = self.survey.links();
            Solver::new(self.problem.clone().into(), Self::MEMORY)
                .expect("the problem has been checked")
        });
        let before: u64 = solver.work();
        solver.step(left);
        if solver.is_finished() { left.saturating_sub(solver.work() - before) } else { 0 }
    }

    /// Whether more work would change nothing. Proving a tour of more than about twenty stops can take very long, so
    /// take the [`itinerary`](Self::itinerary) when it is good enough.
    pub fn is_finished(&self) -> bool {
        self.solver.as_ref().is_some_and(Solver::is_finished)
    }

    /// Why there is no tour, once that is proved.
    pub fn no_tour_reason(&self) -> Option<NoTourReason> {
        match self.solver.as_ref()?.plan().ending? {
            Ending::Impossible(no_tour_reason) => Some(no_tour_reason),
            Ending::Proved | Ending::OutOfMemory => None,
        }
    }

    /// The best tour so far.
    pub fn itinerary(&self) -> Option<Itinerary> {
        let plan = self.solver.as_ref()?.plan();
        let tour: Tour = plan.tour?;
        let graph: &Graph = self.survey.graph();
        let mut states: Vec<State> = Vec::new();
        for &step in &tour.steps {
            match step {
                Step::Start(place) => states.extend(self.survey.states().nth(place)),
                Step::Go { link, to } => {
                    let (from, start): (usize, State) =
                        (self.problem.links[link].from, *states.last()?);
                    states.extend(graph.trace(start, self.survey.arrows(from, to)?));
                }
                Step::Do(_) => {}
            }
        }
        Some(Itinerary {
            order: tour.order().collect(),
            cells: states.into_iter().map(|state| graph.cell(state)).collect(),
            cost: tour.cost,
            is_shortest: plan.ending == Some(Ending::Proved) && tour.cost < u64::from(MAX_COST),
        })
    }
}
