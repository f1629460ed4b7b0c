//! Dijkstra's search at full speed, in whichever of two ways suits the ground: [`rays`] or a [`wave`].
//!
//! A search only lowers distances, so it can start from the labels that a field already has.

mod frontier;
mod rays;
mod scan;
mod wave;

pub(super) use self::frontier::{Fork, Frontier, Width};
pub use self::scan::Scan;
use super::{Graph, State};

/// Rays are the quicker until about one open cell in this many is not plain floor.
const CELLS_PER_ODD_CELL: u32 = 40;

/// The moves that a search follows, which may be a graph's own or those reversed.
pub(super) trait Moves {
    /// Whether the work of a fork is the number of states that its rays reach, and not just 1.
    const COUNTS_STATES: bool;

    fn graph(&self) -> &Graph;
    /// A bit for each step from `state`.
    fn steps(&self, state: State) -> u8;
    /// The same, if those are its only moves and they cost what floor does.
    fn plain_steps(&self, state: State) -> Option<u8>;
    /// Where a step ends.
    fn next(&self, state: State, way: u8) -> State;
    /// The distances at the ends of all eight steps.
    fn around(&self, distances: &[u32], state: State) -> [u32; 8];
    /// The cost of the step from `state` to `next`.
    fn cost(&self, state: State, next: State, way: u8) -> u32;
    /// Visits the end, the direction and the cost of each move, jumps too.
    fn for_moves(&self, state: State, visit: impl FnMut(State, u8, u32));
}

/// A graph's moves, reversed.
pub(super) struct Backwards<'a> {
    pub graph: &'a Graph,
}

impl Moves for Backwards<'_> {
    const COUNTS_STATES: bool = true;

    fn graph(&self) -> &Graph {
        self.graph
    }

    #[inline]
    fn steps(&self, state: State) -> u8 {
        self.graph.entries()[state.index()]
    }

    #[inline]
    fn plain_steps(&self, state: State) -> Option<u8> {
        self.graph.plain_entries(state)
    }

    #[inline]
    fn next(&self, state: State, way: u8) -> State {
        self.graph.behind(state, way)
    }

    #[inline]
    fn around(&self, distances: &[u32], state: State) -> [u32; 8] {
        self.graph.all_behind(distances, state)
    }

    #[inline]
    fn cost(&self, _: State, next: State, way: u8) -> u32 {
        self.graph.step_cost(next, way)
    }

    #[inline]
    fn for_moves(&self, state: State, mut visit: impl FnMut(State, u8, u32)) {
        self.graph.for_moves_into(state, |from, arrow, cost| visit(from, arrow.0 % 8, cost));
    }
}

/// An empty frontier for the quicker kind of search on `graph`.
pub(super) fn frontier_for(graph: &Graph) -> Frontier {
    let is_uneven: bool =
        graph.kinds().odd_cells() > graph.kinds().open_cells() / CELLS_PER_ODD_CELL;
    // A wave knows nothing of jumps.
    let width = if is_uneven && graph.pads().len() == 0 { Width::Narrow } else { Width::Wide };
    Frontier::new(width, graph)
}

/// Does up to `most` units of work, and returns how many. `on_label` is told of each state whose distance falls, and of
/// the direction of the step that led to it.
#[inline]
pub(super) fn spread(
    frontier: &mut Frontier,
    moves: &impl Moves,
    distances: &mut [u32],
    most: u64,
    on_label: impl FnMut(State, u8),
) -> u64 {
    match frontier.width() {
        Width::Wide => rays::spread(frontier, moves, distances, most, on_label),
        Width::Narrow => wave::spread(frontier, moves, distances, most, on_label),
    }
}
