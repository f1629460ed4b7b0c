//! What cells are made of.

use super::{DIAGONAL, MAX_COST, STRAIGHT};
use crate::grid::Direction;

/// What a cell is made of, which sets the cost of leaving it in each direction. Any ground suits any graph.
///
/// ```
/// use longway_field::prelude::*;
///
/// const MUD: Ground = Ground::costing(3.0);
/// const ROAD: Ground = Ground::costing(0.5);
/// let graph = Graph::new(Size::new(8, 8), 1, |cell| if cell.y == 4 { ROAD } else { MUD });
/// assert_eq!(graph.ground(Cell::new(2, 4)), ROAD);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Ground {
    costs: [u16; 8],
    /// This tells apart two grounds that were [added](super::Graph::add_ground) with the same costs.
    mark: u8,
}

impl Ground {
    /// A wall, which nothing enters.
    pub const SOLID: Self = Self::marked([0; 8], 0);
    /// Ordinary open ground.
    pub const FLOOR: Self = Self::costing(1.0);

    /// Ground that takes `factor` times as long to cross as the floor.
    ///
    /// # Panics
    /// Unless `factor` is from 0.01 to 660.
    #[track_caller]
    pub const fn costing(factor: f32) -> Self {
        assert!(factor >= 0.01 && factor <= 660.0, "`factor` must be from 0.01 to 660");
        let s: u16 = (STRAIGHT as f32 * factor + 0.5) as u16;
        let d: u16 = (DIAGONAL as f32 * factor + 0.5) as u16;
        Self::marked([s, s, s, s, d, d, d, d], 0)
    }

    /// The cost of leaving in `direction`, where the floor's is [`STRAIGHT`] or [`DIAGONAL`]. A wall's is 0.
    #[inline]
    pub const fn cost(self, direction: Direction) -> u16 {
        self.costs[direction as usize]
    }

    /// Whichever of the two is slower to cross. A wall is the slowest of all.
    #[inline]
    pub fn slower(self, other: Self) -> Self {
        let rank = |ground: &Self| {
            let total: u32 = ground.costs.iter().copied().map(u32::from).sum();
            (*ground == Self::SOLID, total, ground.costs, ground.mark)
        };
        if self == other { self } else { std::cmp::max_by_key(self, other, rank) }
    }

    pub(super) const fn marked(costs: [u16; 8], mark: u8) -> Self {
        Self { costs, mark }
    }

    /// The cost of leaving in direction number `way`.
    #[inline]
    pub(super) const fn cost_of_way(&self, way: u8) -> u32 {
        self.costs[way as usize % 8] as u32
    }

    pub(super) fn dearest(&self) -> u32 {
        self.costs.into_iter().max().unwrap_or(MAX_COST).into()
    }

    pub(super) fn has_free_move(&self) -> bool {
        self.costs.contains(&0)
    }

    /// Whether it is as slow in every direction, so that the best way across it is a straight line.
    pub(crate) fn is_even(&self) -> bool {
        let (straight, diagonal) = self.costs.split_at(4);
        let expected: u32 = u32::from(straight[0]) * u32::from(DIAGONAL) / u32::from(STRAIGHT);
        straight.iter().all(|&cost| cost == straight[0])
            && diagonal.iter().all(|&cost| expected.abs_diff(cost.into()) <= 2)
    }
}
