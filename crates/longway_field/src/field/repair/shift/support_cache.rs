//! A copy of the states' supports, turned into a set for each tile and direction as a round needs them.

use super::tiles::{Tiling, Ways};
use crate::field::State;

const LOADED: u8 = 1;
/// The tiles round this one are loaded too.
const SURROUNDED: u8 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct SupportCache {
    flags: Vec<u8>,
    tiles: Vec<[u64; 8]>,
    /// For each tile, the states with a support in another tile.
    leaning_out: Vec<u64>,
    /// For each tile, the journal's version when its last change was noted.
    noted_in: Vec<u32>,
}

impl SupportCache {
    pub fn is_set_up(&self) -> bool {
        !self.flags.is_empty()
    }

    /// Forgets every tile, and keeps the memory.
    pub fn reset(&mut self, tiling: Tiling) {
        if self.is_set_up() {
            self.flags.fill(0);
        } else {
            let length = tiling.table_length();
            *self = Self {
                flags: vec![0; length],
                tiles: vec![[0; 8]; length],
                leaning_out: vec![0; length],
                noted_in: vec![0; length],
            };
        }
    }

    #[inline(always)]
    pub fn get(&mut self, tile: usize, supports: &[u8], tiling: Tiling) -> Ways {
        if self.flags[tile] == 0 {
            self.load(tile, supports, tiling);
        }
        Ways(self.tiles[tile])
    }

    /// A table of the states with a support in another tile, which is right for the tiles round `tile`.
    #[inline(always)]
    pub fn leaning_out_around(&mut self, tile: usize, supports: &[u8], tiling: Tiling) -> &[u64] {
        if self.flags[tile] != SURROUNDED {
            self.surround(tile, supports, tiling);
        }
        &self.leaning_out
    }

    /// Changes one state's supports, in `supports` and here.
    #[inline]
    pub fn set(&mut self, state: State, ways: u8, supports: &mut [u8], tiling: Tiling) {
        let (tile, alone) = tiling.locate(state);
        let Ways(sets) = self.get(tile, supports, tiling);
        let changed = |way: usize| sets[way] & !alone | (u64::from(ways >> way & 1) * alone);
        self.store(tile, Ways(std::array::from_fn(changed)));
        supports[state.index()] = ways;
    }

    /// Whether a tile has yet to be noted in this `version` of the journal.
    #[inline(always)]
    pub fn is_first_change(&mut self, tile: usize, version: u32) -> bool {
        std::mem::replace(&mut self.noted_in[tile], version) != version
    }

    #[inline(never)]
    fn surround(&mut self, tile: usize, supports: &[u8], tiling: Tiling) {
        for next in tiling.around(tile).into_iter().chain([tile]) {
            if self.flags[next] == 0 && tiling.has(next) {
                self.load(next, supports, tiling);
            }
        }
        self.flags[tile] = SURROUNDED;
    }

    #[inline(never)]
    fn load(&mut self, tile: usize, supports: &[u8], tiling: Tiling) {
        self.flags[tile] = LOADED;
        self.store(tile, tiling.gather(supports, tile));
    }

    #[inline(always)]
    fn store(&mut self, tile: usize, ways: Ways) {
        self.tiles[tile] = ways.0;
        self.leaning_out[tile] = ways.outer().any();
    }
}
