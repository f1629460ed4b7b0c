//! Dijkstra's search at full speed, in whichever of two ways suits the ground: [`rays`] or [`sweeps`].
//!
//! A search only lowers distances, so it can start from the labels that a field already has.

mod frontier;
mod queue;
pub(super) mod rays;
mod scan;
mod sweeps;

pub(super) use self::frontier::{Fork, Frontier, Width};
pub(super) use self::queue::Queue;
pub use self::scan::Scan;
use self::sweeps::Sweeps;
pub(super) use self::sweeps::{SIDE, SweptRow};
use super::{Graph, State};

/// Whether the board can be worked on in squares of [`SIDE`], as the windows of sweeps and the tiles of a round are.
/// A pad's jump has no place in a square, and a square's rows must not overlap.
pub(super) fn fits_in_squares(graph: &Graph) -> bool {
    graph.pads().len() == 0 && graph.stride() as usize >= SIDE
}

/// The moves that a search follows, which may be a graph's own or those reversed.
pub(super) trait Moves {
    /// Whether distances spread with the graph's moves, as in a scan, or against them, as in a field.
    const IS_FORWARDS: bool;
    /// Whether each state that gets a distance is a unit of work, as in a field's budget. A scan pays for each fork or visit.
    const PAYS_PER_STATE: bool;

    fn graph(&self) -> &Graph;
    /// A bit for each step from `state`, if those are its only moves and they cost what floor does.
    fn plain_steps(&self, state: State) -> Option<u8>;
    /// Where a step ends.
    fn next(&self, state: State, way: u8) -> State;
    /// For each state of the row that begins at `first`, a bit for each of the graph's own steps that may be taken.
    fn steps_from_row(&self, first: State) -> [u8; SIDE];
    /// Visits the end, the direction and the cost of each move, jumps too.
    fn for_moves(&self, state: State, visit: impl FnMut(State, u8, u32));
}

/// A graph's moves, reversed.
pub(super) struct Backwards<'a> {
    pub graph: &'a Graph,
}

impl Moves for Backwards<'_> {
    const IS_FORWARDS: bool = false;
    const PAYS_PER_STATE: bool = true;

    fn graph(&self) -> &Graph {
        self.graph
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
    fn steps_from_row(&self, first: State) -> [u8; SIDE] {
        *first.row(self.graph.steps())
    }

    #[inline]
    fn for_moves(&self, state: State, mut visit: impl FnMut(State, u8, u32)) {
        self.graph.for_moves_into(state, |from, arrow, cost| visit(from, arrow.0 % 8, cost));
    }
}
