//! The kinds of ground that a graph has met, and how much of the board they cover.

use std::ops::Index;

use crate::field::Ground;
use crate::field::terms::MAX_ROUTE;

/// The numbers of the two kinds that every graph has. Any other is *weighted*.
pub(crate) const SOLID: u8 = 0;
pub(in crate::field) const FLOOR: u8 = 1;

#[derive(Clone, Debug)]
pub(in crate::field) struct Kinds {
    grounds: Vec<Ground>,
    /// The highest cost of a step over any of them.
    dearest: u32,
    /// How many cells are not solid, and how many are weighted.
    open_cells: u32,
    weighted_cells: u32,
    /// The cost of a route that left every state by its dearest move.
    longest_route: u64,
}

impl Default for Kinds {
    fn default() -> Self {
        let grounds: Vec<Ground> = vec![Ground::SOLID, Ground::FLOOR];
        Self {
            grounds,
            dearest: Ground::FLOOR.dearest(),
            open_cells: 0,
            weighted_cells: 0,
            longest_route: 0,
        }
    }
}

impl Kinds {
    /// The number of `ground`, which is added if it is new.
    pub fn number(&mut self, ground: Ground) -> Result<u8, String> {
        if let Some(kind) = self.grounds.iter().position(|&known| known == ground) {
            return Ok(kind as u8);
        }
        if ground.has_free_move() {
            return Err("`ground` has a cost of 0, and each must be 1 or more".to_owned());
        }
        let kind: u8 = u8::try_from(self.grounds.len())
            .map_err(|_| "`ground` would be this graph's 257th kind, and 256 is the limit")?;
        self.grounds.push(ground);
        self.dearest = self.dearest.max(ground.dearest());
        Ok(kind)
    }

    /// Counts a cell as being of the `new` kind and no longer of the `old`, unless a route could then overflow.
    pub fn replace(&mut self, old: u8, new: u8, colours: u8) -> Result<(), String> {
        let share = |kind: u8| u64::from(self[kind].dearest()) * u64::from(colours);
        let longest_route: u64 = self.longest_route + share(new) - share(old);
        if longest_route > u64::from(MAX_ROUTE) {
            return Err(format!(
                "`ground` is too slow to cover so much of this board: a route could cost over {MAX_ROUTE}"
            ));
        }
        self.longest_route = longest_route;
        self.open_cells = self.open_cells + u32::from(new != SOLID) - u32::from(old != SOLID);
        self.weighted_cells = self.weighted_cells + u32::from(new > FLOOR) - u32::from(old > FLOOR);
        Ok(())
    }

    /// Counts a pad's jump, unless a route could then overflow.
    pub fn add_jump(&mut self, cost: u16) -> Result<(), String> {
        if self.longest_route + u64::from(cost) > u64::from(MAX_ROUTE) {
            return Err(format!(
                "`cost` is too high for this board: a route could cost over {MAX_ROUTE}"
            ));
        }
        self.longest_route += u64::from(cost);
        Ok(())
    }

    pub fn all(&self) -> &[Ground] {
        &self.grounds
    }

    pub const fn open_cells(&self) -> u32 {
        self.open_cells
    }

    pub const fn weighted_cells(&self) -> u32 {
        self.weighted_cells
    }

    pub const fn dearest(&self) -> u32 {
        self.dearest
    }
}

impl Index<u8> for Kinds {
    type Output = Ground;

    #[inline]
    fn index(&self, kind: u8) -> &Ground {
        &self.grounds[usize::from(kind)]
    }
}
