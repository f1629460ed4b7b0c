//! The tiles that a round has to look at, and the sets of states that it works through.

use std::collections::VecDeque;

use super::tiles::{Tiling, some_of};
use crate::field::Graph;

/// Tiles, first come first served. None waits twice.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TileQueue {
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl TileQueue {
    pub fn new(tiling: Tiling) -> Self {
        Self { waiting: VecDeque::new(), is_waiting: vec![false; tiling.table_length()] }
    }

    pub fn is_sound(&self, tiling: Tiling) -> bool {
        self.is_waiting.len() == tiling.table_length()
            && self.waiting.iter().all(|&tile| tiling.has(tile as usize))
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, tile: usize) {
        if !std::mem::replace(&mut self.is_waiting[tile], true) {
            self.waiting.push_back(tile as u32);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let tile = self.waiting.pop_front()? as usize;
        self.is_waiting[tile] = false;
        Some(tile)
    }
}

/// A set of states, which can be emptied without a look at the tiles that have none.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TileSet {
    /// For each tile, its members.
    pub words: Vec<u64>,
    /// The tiles that have any.
    tiles: Vec<u32>,
}

impl TileSet {
    pub fn new(tiling: Tiling) -> Self {
        Self { words: vec![0; tiling.table_length()], tiles: Vec::new() }
    }

    pub fn is_sound(&self, tiling: Tiling, graph: &Graph) -> bool {
        let mut listed: Vec<u32> = self.tiles.clone();
        listed.sort_unstable();
        let filled = (0..).zip(&self.words).filter(|&(_, &states)| states != 0);
        tiling.fits(&self.words, graph) && filled.map(|(tile, _)| tile).eq(listed)
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    #[inline(always)]
    pub fn insert(&mut self, tile: usize, states: u64) {
        if self.words[tile] == 0 && states != 0 {
            self.tiles.push(tile as u32);
        }
        self.words[tile] |= states;
    }

    /// Removes and returns up to `most` members of one tile, unless `most` is 0.
    #[inline(always)]
    pub fn take(&mut self, most: u32) -> Option<(usize, u64)> {
        let tile = *self.tiles.last().filter(|_| most > 0)? as usize;
        let states: u64 = some_of(self.words[tile], most);
        self.words[tile] ^= states;
        if self.words[tile] == 0 {
            self.tiles.pop();
        }
        Some((tile, states))
    }

    pub fn clear(&mut self) {
        for tile in self.tiles.drain(..) {
            self.words[tile as usize] = 0;
        }
    }
}
