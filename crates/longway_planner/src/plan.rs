//! What the planner answers.

/// All that is known so far. It only ever improves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// The best that has been found.
    pub tour: Option<Tour>,
    /// No tour costs less.
    pub bound: u64,
    /// Why the solver has stopped, if it has.
    pub ending: Option<Ending>,
}

/// A walk that completes every required objective.
#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    /// The cost of its links and objectives together.
    pub cost: u64,
    /// For an [`OrderProblem`](super::OrderProblem), a [`Step::Do`] for each node.
    pub steps: Vec<Step>,
}

/// One thing to do on a [`Tour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Begin at this place.
    Start(usize),
    /// Follow a link, by its position in the problem's list.
    Go {
        /// The link's position in [`TourProblem::links`](super::TourProblem::links).
        link: usize,
        /// The place that it leads to.
        to: usize,
    },
    /// Complete an objective.
    Do(usize),
}

/// Why a solver has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The tour is proved shortest.
    Proved,
    /// It is proved that there is no tour.
    Impossible(Obstacle),
    /// The search would have gone over its memory limit. The best tour so far stands.
    OutOfMemory,
}

/// Why there is no tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No walk gets to this objective, whatever it unlocks on the way.
    OutOfReach(usize),
    /// No walk gets from a start to an end.
    NoWayToEnd,
    /// There would be a tour with more energy.
    Energy,
    /// Each objective can be reached, but no one walk takes in them all.
    NoOrder,
}

/// How much is known about a problem so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is a tour, and none is cheaper.
    Optimal,
    /// There is a tour, but a cheaper one may exist.
    Feasible,
    /// There is no tour.
    Infeasible,
    /// No tour has been found yet, and none has been ruled out.
    Unknown,
}

impl Plan {
    /// Sums up the tour and the ending.
    pub const fn status(&self) -> Status {
        match (self.ending, &self.tour) {
            (Some(Ending::Proved), _) => Status::Optimal,
            (Some(Ending::Impossible(_)), _) => Status::Infeasible,
            (_, Some(_)) => Status::Feasible,
            (_, None) => Status::Unknown,
        }
    }
}

impl Tour {
    /// The objectives, in the order that they are done.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Do(objective) = step { Some(*objective) } else { None })
    }
}
