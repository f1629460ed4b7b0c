//! Fixed-point lengths and positions, which give the same bits on every machine.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Area, Cell};

/// A length in 65,536ths of a cell. The largest board spans a sixteenth of its range.
///
/// As with an integer, a sum beyond that range panics in a debug build, and wraps otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Fixed(pub i32);

impl Fixed {
    const SHIFT: u32 = 16;
    /// No distance.
    pub const ZERO: Self = Self(0);
    /// The side of one cell.
    pub const ONE: Self = Self(1 << Self::SHIFT);

    /// `numerator / denominator` cells.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::ONE.scaled(numerator, denominator)
    }

    /// For figures read from files. One multiplication and a rounding are exact everywhere.
    #[inline]
    pub fn from_cells(cells: f64) -> Self {
        Self((cells * f64::from(Self::ONE.0)).round() as i32)
    }

    /// For drawing; the simulation never converts back.
    #[inline]
    pub fn cells(self) -> f32 {
        self.0 as f32 / Self::ONE.0 as f32
    }

    /// Multiplies by a fraction, rounding towards zero.
    #[inline]
    pub const fn scaled(self, numerator: i32, denominator: i32) -> Self {
        assert!(denominator != 0, "`denominator` is 0");
        Self((self.0 as i64 * numerator as i64 / denominator as i64) as i32)
    }

    /// The square of the raw value, to compare with [`Point::distance_squared`].
    #[inline]
    pub const fn squared(self) -> i64 {
        self.0 as i64 * self.0 as i64
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        debug_assert!(self.0.checked_add(other.0).is_some(), "`other` takes the sum out of range");
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        debug_assert!(self.0.checked_sub(other.0).is_some(), "`other` is too far from this length");
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// A position on the board, or the difference between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Point {
    /// The distance from the board's left edge.
    pub x: Fixed,
    /// The distance from the board's top edge.
    pub y: Fixed,
}

impl Point {
    /// The point at `x` and `y`.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The middle of a cell or an area that lies on the board.
    #[inline]
    pub fn centre(area: impl Into<Area>) -> Self {
        let Area { corner, side } = area.into();
        let middle = |first: i32| Fixed::ratio(first.wrapping_mul(2).wrapping_add(side), 2);
        Self::new(middle(corner.x), middle(corner.y))
    }

    /// The cell that the point lies in.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new(self.x.0 >> Fixed::SHIFT, self.y.0 >> Fixed::SHIFT)
    }

    /// The square of the distance to `other`, in raw units. It is exact, and needs no root.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        (self.x - other.x).squared().wrapping_add((self.y - other.y).squared())
    }

    /// The distance to `other`, rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> Fixed {
        // This is `isqrt`, at a fraction of the cost. IEEE 754 fixes the estimate on every machine,
        // and it is never too small.
        let square = self.distance_squared(other);
        let root = (square as f64).sqrt() as i64;
        Fixed((root - i64::from(root * root > square)) as i32)
    }

    /// The distance from the origin, rounded down.
    #[inline]
    pub fn length(self) -> Fixed {
        self.distance(Self::default())
    }

    /// Multiplies by a fraction, rounding towards zero.
    #[inline]
    pub const fn scaled(self, numerator: i32, denominator: i32) -> Self {
        Self::new(self.x.scaled(numerator, denominator), self.y.scaled(numerator, denominator))
    }

    /// A vector the same way, or no vector if this is none.
    #[inline]
    pub fn with_length(self, length: Fixed) -> Self {
        self.scaled(length.0, self.length().0.max(1))
    }

    /// How much of this vector lies along `other`.
    #[inline]
    pub fn along(self, other: Self) -> Fixed {
        let product = |a: Fixed, b: Fixed| i64::from(a.0) * i64::from(b.0);
        let sum: i64 = product(self.x, other.x).wrapping_add(product(self.y, other.y));
        Fixed((sum / i64::from(other.length().0.max(1))) as i32)
    }

    /// Whether `other` is no further away than `radius`.
    #[inline]
    pub fn is_within(self, radius: Fixed, other: Self) -> bool {
        self.distance_squared(other) <= radius.squared()
    }

    /// The point of `cell` that is nearest to this one.
    #[inline]
    pub fn nearest_in(self, cell: Cell) -> Self {
        let (middle, half) = (Self::centre(cell), Fixed::ratio(1, 2));
        Self::new(
            self.x.max(middle.x - half).min(middle.x + half),
            self.y.max(middle.y - half).min(middle.y + half),
        )
    }

    /// Moves straight for `goal` by at most `stride`, and returns the length covered.
    /// It never overshoots on either axis, so it stays in the box that the two points span.
    ///
    /// # Panics
    /// If `stride` is negative and the point is already there.
    #[inline]
    pub fn advance(&mut self, goal: Self, stride: Fixed) -> Fixed {
        let distance = self.distance(goal);
        if distance <= stride {
            *self = goal;
            return distance;
        }
        assert!(distance.0 != 0, "`stride` is negative");
        let gap = goal - *self;
        // This is `scaled`. Unsigned, the product nearly always fits a quicker division.
        let part = |Fixed(length): Fixed| {
            let product = u64::from(length.unsigned_abs()).wrapping_mul(stride.0 as u64);
            Fixed(((product / distance.0 as u64) as i32).wrapping_mul(length.signum()))
        };
        *self = *self + Self::new(part(gap.x), part(gap.y));
        stride
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        self.scaled(factor, 1)
    }
}
