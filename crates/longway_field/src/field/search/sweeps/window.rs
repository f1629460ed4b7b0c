//! Where the windows lie on the board.

use super::SIDE;
use crate::field::{Graph, State};
use crate::grid::{Area, Cell, Size};

/// How many cells apart the windows are.
const PITCH: i32 = SIDE as i32 - 1;

/// A square of states, named by its column and row among the windows. The last ones may reach beyond the board.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    x: i32,
    y: i32,
}

impl Window {
    pub fn count(graph: &Graph) -> usize {
        layout(graph).count()
    }

    /// These are in the order of their [`index`](Self::index).
    pub fn all(graph: &Graph) -> impl Iterator<Item = Self> {
        layout(graph).cells().map(|Cell { x, y }| Self { x, y })
    }

    /// The windows that hold `state`. Some may be repeated, or off the board.
    pub fn all_holding(graph: &Graph, state: State) -> [Self; 4] {
        let Cell { x, y } = graph.cell(state);
        [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]
            .map(|(x, y)| Self { x: x / PITCH, y: y / PITCH })
    }

    #[inline]
    pub fn starting_at(graph: &Graph, first: State) -> Self {
        let Cell { x, y } = graph.cell(first);
        Self { x: x / PITCH, y: y / PITCH }
    }

    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// Its place in a table of windows, unless it is off the board.
    #[inline]
    pub fn index(self, graph: &Graph) -> Option<usize> {
        layout(graph).index(Cell::new(self.x, self.y))
    }

    /// A row that is below the board is replaced by a part of the solid border.
    #[inline]
    pub fn first_of_row(self, graph: &Graph, row: usize) -> State {
        graph.state(self.corner().offset(0, row as i32), 0)
    }

    /// How many of its columns are on the board.
    #[inline]
    pub fn width(self, graph: &Graph) -> i32 {
        (graph.size().width - self.corner().x).min(SIDE as i32)
    }

    pub fn states(self, graph: &Graph) -> impl Iterator<Item = State> {
        let cells = Area::new(self.corner(), SIDE as i32).cells_within(graph.size());
        cells.map(|cell| graph.state(cell, 0))
    }

    #[inline]
    const fn corner(self) -> Cell {
        Cell::new(self.x * PITCH, self.y * PITCH)
    }
}

/// How many windows there are across the board and down it.
#[inline]
fn layout(graph: &Graph) -> Size {
    let along = |cells: i32| (cells - 2).max(0) / PITCH + 1;
    Size::new(along(graph.size().width), along(graph.size().height))
}
