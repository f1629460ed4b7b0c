//! The eight ways to leave a cell, and the four that a machine can face.

use super::{Cell, Fixed, Point};

/// North is up the screen, towards smaller `y`.
///
/// The order breaks ties between equally short routes: straight steps come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Direction {
    /// Towards larger `x`.
    East,
    /// Towards larger `y`.
    South,
    /// Towards smaller `x`.
    West,
    /// Towards smaller `y`.
    North,
    /// Down and to the right.
    SouthEast,
    /// Down and to the left.
    SouthWest,
    /// Up and to the left.
    NorthWest,
    /// Up and to the right.
    NorthEast,
}

impl Direction {
    /// Every direction, in the order that breaks ties.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::South,
        Self::West,
        Self::North,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::NorthEast,
    ];

    /// The way from one cell towards another, unless they are the same.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let offset = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// What one step adds to a cell's `x` and `y`.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
            Self::North => (0, -1),
            Self::SouthEast => (1, 1),
            Self::SouthWest => (-1, 1),
            Self::NorthWest => (-1, -1),
            Self::NorthEast => (1, -1),
        }
    }
}

/// Clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Facing {
    /// To the right.
    East,
    /// Down.
    South,
    /// To the left.
    West,
    /// Up.
    North,
}

impl Facing {
    /// Every facing, clockwise from east.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The same way, as one of the eight directions.
    #[inline]
    pub const fn direction(self) -> Direction {
        Direction::ALL[self as usize]
    }

    /// After this many quarter turns clockwise.
    #[inline]
    pub const fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters % 4) % 4]
    }

    /// The nearest to the way from one cell to another. East and west win a tie.
    #[inline]
    pub const fn towards(from: Cell, to: Cell) -> Self {
        match (to.x as i64 - from.x as i64, to.y as i64 - from.y as i64) {
            (dx, dy) if dx.abs() >= dy.abs() => {
                if dx < 0 {
                    Self::West
                } else {
                    Self::East
                }
            }
            (_, dy) => {
                if dy < 0 {
                    Self::North
                } else {
                    Self::South
                }
            }
        }
    }

    /// A vector of this length.
    #[inline]
    pub const fn times(self, length: Fixed) -> Point {
        let (dx, dy) = self.direction().offset();
        Point::new(length.scaled(dx, 1), length.scaled(dy, 1))
    }

    /// How much of `vector` lies this way.
    #[inline]
    pub const fn part_of(self, vector: Point) -> Fixed {
        let (dx, dy) = self.direction().offset();
        Fixed(vector.x.scaled(dx, 1).0 + vector.y.scaled(dy, 1).0)
    }
}
