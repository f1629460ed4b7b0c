//! What the planner can be asked. Places and objectives are numbered from 0.

use std::sync::Arc;

use super::topological_order;

/// The most objectives in a [`TourProblem`].
pub const MAX_OBJECTIVES: usize = 512;
/// The most nodes in an [`OrderProblem`].
pub const MAX_NODES: usize = 1024;
/// The most places in one problem.
pub const MAX_PLACES: usize = 100_000;
/// Of one link or objective. It keeps every sum within 64 bits.
pub const MAX_COST: u32 = 1_000_000_000;

/// Find the cheapest walk from any start to any end that completes the required objectives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TourProblem {
    /// How many places there are.
    pub places: usize,
    /// The places where the tour may begin.
    pub starts: Vec<usize>,
    /// If there are none, the tour ends anywhere.
    pub ends: Vec<usize>,
    /// A cap on the energy that links drain.
    pub energy: Option<u32>,
    /// The ways between places.
    pub links: Vec<Link>,
    /// What the tour must or may do.
    pub objectives: Vec<Objective>,
}

/// A way from one place to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The place at one end.
    pub from: usize,
    /// The place at the other end.
    pub to: usize,
    /// What it costs each time that it is taken.
    pub cost: u32,
    /// Whether it runs only from `from` to `to`.
    pub one_way: bool,
    /// The energy that it drains each time that it is taken.
    pub energy: u32,
    /// It is locked until all these objectives are done.
    pub needs: Vec<usize>,
}

impl Link {
    /// An open link that runs both ways and drains nothing.
    pub const fn new(from: usize, to: usize, cost: u32) -> Self {
        Self { from, to, cost, one_way: false, energy: 0, needs: Vec::new() }
    }
}

/// Something to do at a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Objective {
    /// It can be completed at any one of these places.
    pub at: Vec<usize>,
    /// The objectives that must be completed first.
    pub after: Vec<usize>,
    /// What it costs to complete.
    pub cost: u32,
    /// Done only if that is needed or makes the tour cheaper.
    pub optional: bool,
}

impl Objective {
    /// A required objective with no prerequisites.
    pub const fn new(at: Vec<usize>, cost: u32) -> Self {
        Self { at, after: Vec::new(), cost, optional: false }
    }
}

/// The sequential ordering problem: find the cheapest path from the first node to the last that visits
/// each node once. Costs are taken as they are, with no shortcuts through other nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderProblem {
    /// `costs[i][j]` is the cost of going from node `i` straight to node `j`.
    pub costs: Vec<Vec<u32>>,
    /// `after[i]` lists nodes that must come before node `i`.
    pub after: Vec<Vec<usize>>,
}

impl OrderProblem {
    /// [`after`](Self::after), and that the first node comes first and the last last.
    pub fn prerequisites(&self) -> Vec<Vec<usize>> {
        let mut after = self.after.clone();
        for earlier in after.iter_mut().skip(1) {
            earlier.push(0);
        }
        if let Some((last, rest)) = after.split_last_mut() {
            last.extend(0..rest.len());
        }
        after
    }
}

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// A walk over places and links.
    Tour(Arc<TourProblem>),
    /// An order of nodes, with a table of costs.
    Order(Arc<OrderProblem>),
}

impl From<TourProblem> for Problem {
    fn from(problem: TourProblem) -> Self {
        Self::Tour(Arc::new(problem))
    }
}

impl From<OrderProblem> for Problem {
    fn from(problem: OrderProblem) -> Self {
        Self::Order(Arc::new(problem))
    }
}

/// Why a problem cannot be worked on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    /// It is over [`MAX_OBJECTIVES`], [`MAX_PLACES`] or [`MAX_NODES`].
    #[error(
        "there are more than {MAX_OBJECTIVES} objectives, {MAX_PLACES} places or {MAX_NODES} nodes"
    )]
    TooLarge,
    /// A cost is over [`MAX_COST`].
    #[error("a cost is above {MAX_COST}")]
    TooDear,
    /// A start, an end, a link or an objective names a place that does not exist.
    #[error("there is no place {0}")]
    NoSuchPlace(usize),
    /// A prerequisite or a lock names an objective that does not exist.
    #[error("there is no objective {0}")]
    NoSuchObjective(usize),
    /// An [`OrderProblem`]'s tables have the wrong shape.
    #[error(
        "the costs are not a square of at least two nodes, with a list of prerequisites for each"
    )]
    NotSquare,
    /// Each comes after the next, and the last after the first.
    #[error("the objectives {0:?} wait for each other")]
    Cycle(Vec<usize>),
}

impl Problem {
    /// Returns the objectives, or the nodes, in an order that puts each after its prerequisites.
    pub(super) fn validate(&self) -> Result<Vec<usize>, ProblemError> {
        let require = |holds: bool, error: ProblemError| if holds { Ok(()) } else { Err(error) };
        match self {
            Self::Tour(problem) => {
                let TourProblem { places, starts, ends, links, objectives, .. } = &**problem;
                require(
                    objectives.len() <= MAX_OBJECTIVES && *places <= MAX_PLACES,
                    ProblemError::TooLarge,
                )?;
                let mut costs = links
                    .iter()
                    .map(|link| link.cost)
                    .chain(objectives.iter().map(|objective| objective.cost));
                require(costs.all(|cost| cost <= MAX_COST), ProblemError::TooDear)?;
                let linked = links.iter().flat_map(|link| [&link.from, &link.to]);
                let mut named = linked
                    .chain(starts)
                    .chain(ends)
                    .chain(objectives.iter().flat_map(|objective| &objective.at));
                named.try_for_each(|&place| {
                    require(place < *places, ProblemError::NoSuchPlace(place))
                })?;
                let mut needed = links
                    .iter()
                    .flat_map(|link| &link.needs)
                    .chain(objectives.iter().flat_map(|objective| &objective.after));
                needed.try_for_each(|&index| {
                    require(index < objectives.len(), ProblemError::NoSuchObjective(index))
                })?;
                topological_order(objectives.len(), |index| &objectives[index].after)
            }
            Self::Order(problem) => {
                let OrderProblem { costs, after } = &**problem;
                let count = costs.len();
                require(count <= MAX_NODES, ProblemError::TooLarge)?;
                require(
                    count >= 2
                        && after.len() == count
                        && costs.iter().all(|row| row.len() == count),
                    ProblemError::NotSquare,
                )?;
                require(
                    costs.iter().flatten().all(|&cost| cost <= MAX_COST),
                    ProblemError::TooDear,
                )?;
                after.iter().flatten().try_for_each(|&node| {
                    require(node < count, ProblemError::NoSuchObjective(node))
                })?;
                let prerequisites = problem.prerequisites();
                topological_order(count, |node| &prerequisites[node])
            }
        }
        .map_err(ProblemError::Cycle)
    }
}
