//! The tiles that a round has to look at.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::tiles::Tiling;

const WAITING: u8 = 1;
const VISITED: u8 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TileQueue {
    /// The tiles in which states may be invalidated or lifted.
    waiting: VecDeque<u32>,
    /// The tiles that have waited since the last detaching.
    visited: Vec<u32>,
    /// For each tile, which of those lists it is in.
    flags: Vec<u8>,
}

impl TileQueue {
    pub fn new(tiling: Tiling) -> Self {
        Self {
            waiting: VecDeque::new(),
            visited: Vec::new(),
            flags: vec![0; tiling.table_length()],
        }
    }

    pub fn is_sound(&self, tiling: Tiling) -> bool {
        self.flags.len() == tiling.table_length()
            && self.waiting.iter().chain(&self.visited).all(|&tile| tiling.has(tile as usize))
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, tile: usize) {
        let flags = std::mem::replace(&mut self.flags[tile], WAITING | VISITED);
        if flags & WAITING == 0 {
            self.waiting.push_back(tile as u32);
        }
        if flags & VISITED == 0 {
            self.visited.push(tile as u32);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let tile = self.waiting.pop_front()? as usize;
        self.flags[tile] &= !WAITING;
        Some(tile)
    }

    pub fn visited(&self, index: usize) -> Option<usize> {
        self.visited.get(index).map(|&tile| tile as usize)
    }

    /// Empties the list of visited tiles, and passes each to `forget`.
    pub fn clear_visited(&mut self, mut forget: impl FnMut(usize)) {
        for tile in self.visited.drain(..) {
            self.flags[tile as usize] = 0;
            forget(tile as usize);
        }
    }
}
