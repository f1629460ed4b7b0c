//! For each cell, a distance to go that none of its creeps is under. With it, a tower that wants the first
//! creep can pass over most of the cells in its range.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use prefetch_index::prefetch_index;

use crate::grid::{Cell, Size};

/// Clones share their figures, which any thread may lower. A figure that is too low costs a search time, and
/// does not change what it finds. So the figures are no part of the game's state.
#[derive(Clone)]
pub struct LeastToGo {
    size: Size,
    cells: Arc<[AtomicU32]>,
}

impl LeastToGo {
    pub fn new(size: Size) -> Self {
        Self { size, cells: (0..size.count()).map(|_| AtomicU32::new(0)).collect() }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> u32 {
        self.figure(cell).load(Relaxed)
    }

    /// Takes note of a creep in `cell` with this much to go.
    #[inline]
    pub fn lower(&self, cell: Cell, to_go: u32) {
        if to_go < self.get(cell) {
            self.figure(cell).fetch_min(to_go, Relaxed);
        }
    }

    /// For a caller that knows of every creep in `cell`. Without it, a figure would stay low after routes grew longer.
    #[inline]
    pub fn set(&self, cell: Cell, to_go: u32) {
        self.figure(cell).store(to_go, Relaxed);
    }

    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        prefetch_index(&self.cells, (cell.y * self.size.width + cell.x) as usize);
    }

    #[inline]
    fn figure(&self, cell: Cell) -> &AtomicU32 {
        &self.cells[self.size.index(cell).expect("creeps stay on the board")]
    }
}
