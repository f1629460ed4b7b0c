//! The states' supports, and which states are open, turned into sets for each tile as rounds need them.

use super::tiles::{Tiling, Ways};
use crate::field::Graph;

const LOADED: u8 = 1;
/// The tiles round this one are loaded too.
const SURROUNDED: u8 = 2;

/// This is no part of a field's state, so all caches compare as equal.
#[derive(Clone, Debug, Default)]
pub(super) struct TileCache {
    /// This is empty while nothing is loaded.
    flags: Vec<u8>,
    supports: Vec<[u64; 8]>,
    /// For each tile, the states with a support in another tile.
    pub leaning_out: Vec<u64>,
    pub open: Vec<u64>,
    /// For each tile, the journal's version when its last change was noted.
    noted_in: Vec<u32>,
}

impl PartialEq for TileCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl TileCache {
    /// Forgets every tile, and keeps the memory. The cache must be prepared before it is used again.
    pub fn forget(&mut self) {
        self.flags.clear();
    }

    pub fn prepare(&mut self, tiling: Tiling) {
        let length: usize = tiling.table_length();
        self.flags.resize(length, 0);
        if self.supports.is_empty() {
            self.supports = vec![[0; 8]; length];
            self.leaning_out = vec![0; length];
            self.open = vec![0; length];
            self.noted_in = vec![0; length];
        }
    }

    #[inline(always)]
    pub fn supports(&mut self, tile: usize, table: &[u8], graph: &Graph, tiling: Tiling) -> Ways {
        self.surround(tile, table, graph, tiling);
        Ways(self.supports[tile])
    }

    /// Makes `leaning_out` and `open` right for `tile` and the tiles round it.
    #[inline(always)]
    pub fn surround(&mut self, tile: usize, table: &[u8], graph: &Graph, tiling: Tiling) {
        if self.flags[tile] != SURROUNDED {
            self.load_around(tile, table, graph, tiling);
        }
    }

    /// Reads a tile's supports from their `table`. This must follow any change to them.
    #[inline]
    pub fn load_supports(&mut self, tile: usize, table: &[u8], tiling: Tiling) {
        let supports: Ways = tiling.gather(table, tile);
        self.supports[tile] = supports.0;
        self.leaning_out[tile] = supports.outer().any();
    }

    pub fn set_open(&mut self, (tile, alone): (usize, u64), is_open: bool) {
        self.open[tile] = if is_open { self.open[tile] | alone } else { self.open[tile] & !alone };
    }

    /// Whether a tile has yet to be noted in this `version` of the journal.
    #[inline(always)]
    pub fn is_first_change(&mut self, tile: usize, version: u32) -> bool {
        std::mem::replace(&mut self.noted_in[tile], version) != version
    }

    #[inline(never)]
    fn load_around(&mut self, tile: usize, table: &[u8], graph: &Graph, tiling: Tiling) {
        for next in tiling.around(tile).into_iter().chain([tile]) {
            if self.flags[next] == 0 && tiling.has(next) {
                self.flags[next] = LOADED;
                self.load_supports(next, table, tiling);
                // Only a solid state's kind has no bit set.
                self.open[next] = tiling.gather(graph.kind_at(), next).any();
            }
        }
        self.flags[tile] = SURROUNDED;
    }
}
