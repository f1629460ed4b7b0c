//! Spreading distances a [`window`] of 8 x 8 states at a time, which is as quick on uneven ground as on floor.
//!
//! Each window shares its outer rows and columns with its neighbours, so every step lies inside one. Windows are
//! visited nearest first. A visit finds all the shortest ways inside the window, and queues the neighbours whose
//! shared states it has lowered.

mod lanes;
mod visit;
mod window;

pub(in crate::field) use self::lanes::SIDE;
pub(in crate::field) use self::visit::SweptRow;
use self::visit::{GroundCosts, MAX_STEP_COST, Visit};
use self::window::Window;
use super::{Fork, Frontier, Moves, Width, fits_in_squares};
use crate::field::terms::UNREACHED;
use crate::field::{Graph, State};

/// A visit seldom queues a window that is farther ahead than this, which is 27 steps over floor.
const USUAL_REACH: u32 = 1900;
/// To a field's budget, a visit counts as the states that it lowers, but as no fewer than this.
const MIN_STATES_PER_VISIT: u64 = 24;
/// To a scan's, it counts as the forks that rays would take in the same time.
const SCAN_STEPS_PER_VISIT: u64 = 8;

/// The windows that have yet to be visited.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::field) struct Sweeps {
    /// Each window is queued as its first state.
    frontier: Frontier,
    /// For each window, the lowest distance that it has yet to pass on.
    waiting: Vec<u32>,
}

impl Sweeps {
    /// A window knows nothing of colours, and its lanes hold only so large a cost.
    pub fn can_search(graph: &Graph) -> bool {
        fits_in_squares(graph)
            && graph.state_count() == graph.layer() as usize
            && graph.kinds().dearest() <= MAX_STEP_COST
    }

    pub fn new(graph: &Graph) -> Self {
        let waiting: Vec<u32> = vec![UNREACHED; Window::count(graph)];
        Self { frontier: Frontier::reaching(Width::Narrow, USUAL_REACH), waiting }
    }

    pub const fn frontier(&self) -> &Frontier {
        &self.frontier
    }

    pub fn clear(&mut self) {
        self.frontier.clear();
        self.waiting.fill(UNREACHED);
    }

    pub fn is_sound(&self, graph: &Graph) -> bool {
        self.frontier.is_sound(graph) && self.waiting.len() == Window::count(graph)
    }

    /// Queues the windows that hold `state`.
    pub fn seed(&mut self, graph: &Graph, state: State, distance: u32) {
        for window in Window::all_holding(graph, state) {
            if let Some(fork) = self.mark_waiting(graph, window, distance) {
                self.frontier.seed(fork);
            }
        }
    }

    /// See [`Frontier::prune`].
    pub fn prune(&mut self, graph: &Graph) {
        let waiting: &[u32] = &self.waiting;
        self.frontier.prune(waiting.len(), |first| {
            Window::starting_at(graph, first).index(graph).map_or(UNREACHED, |index| waiting[index])
        });
    }

    /// The states of all the windows that are waiting.
    pub fn waiting_states(&self, graph: &Graph) -> impl Iterator<Item = State> {
        let waiting = Window::all(graph).zip(&self.waiting).filter(|&(_, &at)| at != UNREACHED);
        waiting.flat_map(|(window, _)| window.states(graph))
    }

    /// Does up to `most` units of work, and returns how many. `on_row` is told of each row of each visit.
    #[inline(never)]
    pub fn spread<M: Moves>(
        &mut self,
        moves: &M,
        distances: &mut [u32],
        most: u64,
        mut on_row: impl FnMut(SweptRow),
    ) -> u64 {
        let graph: &Graph = moves.graph();
        let (ground_costs, mut visit) = (GroundCosts::of(graph), Visit::default());
        let mut left: u64 = most;
        while left > 0
            && let Some((window, distance)) = self.pop(graph)
        {
            visit.load(window, distance, moves, &ground_costs, distances);
            let lowered: u64 = visit.relax::<M>();
            if !M::PAYS_PER_STATE {
                left = left.saturating_sub(SCAN_STEPS_PER_VISIT);
            } else if lowered > left {
                visit.keep_nearest(left as usize);
                self.push(graph, window, distance);
                left = 0;
            } else {
                left = left.saturating_sub(lowered.max(MIN_STATES_PER_VISIT));
            }
            visit.store(distances, &mut on_row);
            visit.for_neighbours(|neighbour, distance| self.push(graph, neighbour, distance));
            if let Some(distance) = visit.out_of_range(graph, distances) {
                self.push(graph, window, distance);
            }
        }
        most - left
    }

    /// The nearest window that is waiting, and its distance.
    #[inline(always)]
    fn pop(&mut self, graph: &Graph) -> Option<(Window, u32)> {
        loop {
            let Fork { state, distance, .. } = self.frontier.pop()?;
            let window = Window::starting_at(graph, state);
            if let Some(index) = window.index(graph)
                && self.waiting[index] == distance
            {
                self.waiting[index] = UNREACHED;
                return Some((window, distance));
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, graph: &Graph, window: Window, distance: u32) {
        if let Some(fork) = self.mark_waiting(graph, window, distance) {
            self.frontier.push(fork);
        }
    }

    /// The fork to queue for `window`, unless that is off the board or is already waiting with a distance as low.
    #[inline(always)]
    fn mark_waiting(&mut self, graph: &Graph, window: Window, distance: u32) -> Option<Fork> {
        let waiting: &mut u32 = &mut self.waiting[window.index(graph)?];
        if distance >= *waiting {
            return None;
        }
        *waiting = distance;
        Some(Fork::everywhere(window.first_of_row(graph, 0), distance))
    }
}
