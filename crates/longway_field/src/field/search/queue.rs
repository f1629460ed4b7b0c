//! Choosing between rays and sweeps, and keeping the queue of either.

use super::{Fork, Frontier, Sweeps, Width};
use crate::field::{Graph, State};

/// What a search has yet to look at.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::field) enum Queue {
    Rays(Frontier),
    Sweeps(Sweeps),
}

impl Queue {
    /// An empty queue for the quicker kind of search on `graph`.
    pub fn quickest(graph: &Graph) -> Self {
        match Sweeps::can_search(graph) && !is_maze_like(graph) {
            true => Self::Sweeps(Sweeps::new(graph)),
            false => Self::rays(graph),
        }
    }

    pub fn rays(graph: &Graph) -> Self {
        Self::Rays(Frontier::new(Width::Wide, graph))
    }

    /// Nothing that is yet to be passed on is nearer than this.
    pub const fn nearest(&self) -> u32 {
        self.frontier().band_start()
    }

    pub fn is_empty(&self) -> bool {
        self.frontier().is_empty()
    }

    /// Empties the queue, and keeps its memory.
    pub fn clear(&mut self) {
        match self {
            Self::Rays(frontier) => frontier.clear(),
            Self::Sweeps(sweeps) => sweeps.clear(),
        }
    }

    /// For a queue from a file: whether it fits the board.
    pub fn is_sound(&self, graph: &Graph) -> bool {
        match self {
            Self::Rays(frontier) => frontier.is_sound(graph),
            Self::Sweeps(sweeps) => sweeps.is_sound(graph),
        }
    }

    /// Notes that `state` has a `distance` to pass on.
    pub fn seed(&mut self, graph: &Graph, state: State, distance: u32) {
        match self {
            Self::Rays(frontier) => frontier.seed(Fork::everywhere(state, distance)),
            Self::Sweeps(sweeps) => sweeps.seed(graph, state, distance),
        }
    }

    /// Drops what edits have put out of date, and turns to rays if they have laid ground that is too dear for sweeps.
    pub fn drop_outdated(&mut self, graph: &Graph, distances: &[u32]) {
        match self {
            Self::Rays(frontier) => {
                frontier.prune(distances.len(), |state| distances[state.index()])
            }
            Self::Sweeps(sweeps) if Sweeps::can_search(graph) => sweeps.prune(graph),
            Self::Sweeps(sweeps) => {
                let mut rays = Self::rays(graph);
                for state in sweeps.waiting_states(graph) {
                    if distances[state.index()] <= graph.farthest() {
                        rays.seed(graph, state, distances[state.index()]);
                    }
                }
                *self = rays;
            }
        }
    }

    const fn frontier(&self) -> &Frontier {
        match self {
            Self::Rays(frontier) => frontier,
            Self::Sweeps(sweeps) => sweeps.frontier(),
        }
    }
}

/// Whether the board is so much of a maze that rays are the quicker. A window is visited again for each corridor that
/// crosses it, so walls slow sweeps down. What slows rays down is ground other than floor, and walls that stand alone,
/// behind which routes meet again. The weights come from timing both on random rock and on mazes of several widths.
fn is_maze_like(graph: &Graph) -> bool {
    let open = i64::from(graph.kinds().open_cells());
    let [straight, diagonal]: [i64; 2] = graph.step_counts().map(i64::from);
    let wall_faces: i64 = 4 * open - straight;
    // This is Euler's formula, for open cells, pairs of them and squares of four.
    let lone_walls: i64 = straight / 2 - open - diagonal / 4;
    wall_faces > open / 4 + 8 * i64::from(graph.kinds().weighted_cells()) + 16 * lone_walls.max(0)
}
