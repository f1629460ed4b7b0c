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

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    pub cost: u64,
    /// For an [`OrderProblem`](super::OrderProblem), a [`Step::Do`] for each node.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Start(usize),
    /// Follow a link, by its position in the problem's list.
    Go {
        link: usize,
        to: usize,
    },
    /// Complete an objective.
    Do(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The tour is proved shortest.
    Proved,
    /// It is proved that there is no tour.
    Impossible(Obstacle),
    OutOfMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No walk gets to this objective, whatever it unlocks on the way.
    OutOfReach(usize),
    NoWayToEnd,
    /// There would be a tour with more energy.
    Energy,
    /// Each objective can be reached, but no one walk takes in them all.
    NoOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Optimal,
    Feasible,
    Infeasible,
    Unknown,
}

impl Plan {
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
