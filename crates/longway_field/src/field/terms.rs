//! The small types and constants that describe a graph.

use crate::grid::Direction;

/// The cost of a straight step over plain floor.
pub const STRAIGHT: u16 = 70;
/// The cost of a diagonal step: 99/70 is the square root of two to five figures.
pub const DIAGONAL: u16 = 99;
/// The highest cost of a move, which is over 600 times that of the floor.
pub const MAX_COST: u16 = u16::MAX;

/// The label of a goal in a new field. Each move of a goal takes a little off it, and so leaves the other labels
/// where they are.
pub(super) const FIRST_BASE: u32 = 1 << 26;
/// The most that a route may cost, so that every label fits in a `u32` with room to spare.
pub(super) const MAX_ROUTE: u32 = u32::MAX - 2 * FIRST_BASE;

/// The distance of a state that has no route.
pub(super) const UNREACHED: u32 = u32::MAX;

/// The cost of a step over plain floor in direction number `way`.
#[inline]
pub(super) const fn step_cost(way: u8) -> u32 {
    STRAIGHT as u32 + (DIAGONAL - STRAIGHT) as u32 * (way / 4) as u32
}

/// A cell together with a teleporter colour. It has meaning only in the graph that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct State(pub(super) u32);

impl State {
    /// A corner of the solid border, which stands for everywhere off the board.
    pub(crate) const NOWHERE: Self = Self(0);

    /// A position in a table of [`Graph::state_count`](super::Graph::state_count) entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The part of a table for this state and the `N - 1` after it.
    #[inline(always)]
    pub(super) fn row<T, const N: usize>(self, table: &[T]) -> &[T; N] {
        table[self.index()..].first_chunk().expect("a row of the border follows the board")
    }

    #[inline(always)]
    pub(super) fn row_mut<T, const N: usize>(self, table: &mut [T]) -> &mut [T; N] {
        table[self.index()..].first_chunk_mut().expect("a row of the border follows the board")
    }
}

/// One of the moves out of a state. Of two equally short routes, the lesser arrow wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Arrow(pub(super) u8);

impl Arrow {
    pub(super) const JUMP: Self = Self(8);

    /// The arrow's bit in a set of moves. A pad has no other move, so its jump uses the first bit.
    pub(super) const fn bit(self) -> u8 {
        1 << (self.0 % 8)
    }

    /// The direction of the step, or `None` for a pad's jump.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(usize::from(self.0)).copied()
    }
}

/// The positions of the bits that are set, lowest first.
#[inline]
pub(super) fn bits(mut set: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
