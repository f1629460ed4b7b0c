//! Where the field has changed lately, so that a picture of it need not be redrawn whole.

use super::{Graph, State};
use crate::grid::Cell;

/// This many states share an entry.
const RUN: usize = 64;

/// When each run of states last changed. The journal is not part of a game's state.
#[derive(Clone, Debug)]
pub(super) struct Journal {
    pub version: u32,
    touched_in: Vec<u32>,
    all_touched_in: u32,
}

impl Journal {
    pub fn new(graph: &Graph) -> Self {
        Self {
            version: 0,
            touched_in: vec![0; graph.state_count().div_ceil(RUN)],
            all_touched_in: 0,
        }
    }

    /// Notes that `state` and its neighbours may have changed.
    #[inline]
    pub fn note(&mut self, state: State) {
        self.touched_in[state.index() / RUN] = self.version;
    }

    pub const fn note_everything(&mut self) {
        self.all_touched_in = self.version;
    }

    /// Begins the next version.
    pub const fn advance(&mut self) {
        self.version = self.version.wrapping_add(1);
    }

    pub fn since(&self, version: u32, graph: &Graph) -> impl Iterator<Item = (Cell, Cell)> {
        let (stride, layer) = (graph.stride() as usize, graph.layer() as usize);
        let runs = self
            .touched_in
            .iter()
            .enumerate()
            .filter(move |(_, when)| self.all_touched_in.max(**when) > version);
        runs.flat_map(move |(run, _)| {
            let (first, last) = (run * RUN, run * RUN + RUN - 1);
            (first / stride..=last / stride).map(move |row| {
                let x =
                    |i: usize| (i.clamp(row * stride, row * stride + stride - 1) % stride) as i32;
                let y = (row % (layer / stride)) as i32;
                // The border shifts cells by one, and the neighbours add one on each side.
                (Cell::new(x(first) - 2, y - 2), Cell::new(x(last), y))
            })
        })
    }
}
