//! Whole-cell geometry.

use std::fmt;

use glam::Vec2;

use super::{Direction, Facing};

/// A square of the board, counted from `(0, 0)` at the top left. It may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", serde(from = "(i32, i32)", into = "(i32, i32)"))]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: i32,
    /// The row, from 0 at the top.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that a position lies in, where a cell is one unit wide. A NaN is off the board.
    #[inline]
    pub fn containing(position: Vec2) -> Self {
        // On most processors this is far quicker than `f32::floor`.
        let floor = |value: f32| match value as i32 {
            whole if whole as f32 <= value => whole,
            whole => whole.saturating_sub(1),
        };
        Self::new(floor(position.x), floor(position.y))
    }

    /// The position of its middle, where a cell is one unit wide.
    #[inline]
    pub const fn middle(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.5, self.y as f32 + 0.5)
    }

    /// Saturates, so a cell far off the board stays off it.
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The neighbour in `direction`, which may be off the board.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// The first and last cells of the smallest rectangle that holds this cell and `others`.
    #[inline]
    pub fn bounds_with(self, others: impl Iterator<Item = Self>) -> (Self, Self) {
        let (mut first, mut last) = (self, self);
        for cell in others {
            first = Self::new(first.x.min(cell.x), first.y.min(cell.y));
            last = Self::new(last.x.max(cell.x), last.y.max(cell.y));
        }
        (first, last)
    }
}

impl From<(i32, i32)> for Cell {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for (i32, i32) {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The extent of a board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Size {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Size {
    /// A board of `width` columns and `height` rows.
    #[inline]
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    #[inline]
    pub const fn count(self) -> usize {
        if self.width < 0 || self.height < 0 {
            0
        } else {
            (self.width as usize).saturating_mul(self.height as usize)
        }
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x >= 0 && cell.y >= 0 && cell.x < self.width && cell.y < self.height
    }

    /// The cell's position in reading order, if it is on the board.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The cells that are joined to `start`, side to side, by cells that `belongs` accepts. Nearest first.
    #[inline]
    pub fn region(self, start: Cell, belongs: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let mut seen = vec![false; self.count()];
        let mut is_new = |&cell: &Cell| {
            self.index(cell)
                .is_some_and(|i| belongs(cell) && !std::mem::replace(&mut seen[i], true))
        };
        let (mut cells, mut next) = (Vec::from_iter(Some(start).filter(&mut is_new)), 0);
        while let Some(&cell) = cells.get(next) {
            cells.extend(
                Facing::ALL
                    .map(|facing| cell.step(facing.direction()))
                    .into_iter()
                    .filter(&mut is_new),
            );
            next += 1;
        }
        cells
    }
}

/// A square of cells, such as a tower's footprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Area {
    /// The top-left cell.
    pub corner: Cell,
    /// The length of a side, in cells.
    pub side: i32,
}

impl Area {
    /// The square whose top left cell is `corner`.
    #[inline]
    pub const fn new(corner: Cell, side: i32) -> Self {
        Self { corner, side }
    }

    /// Whether `cell` is one of the square's.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        let end = self.corner.offset(self.side, self.side);
        cell.x >= self.corner.x && cell.y >= self.corner.y && cell.x < end.x && cell.y < end.y
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        Size::new(self.side, self.side).cells().map(move |cell| self.corner.offset(cell.x, cell.y))
    }

    /// Every cell that is on a board of this size, in reading order.
    #[inline]
    pub fn cells_within(self, size: Size) -> impl Iterator<Item = Cell> {
        let (first, end): (Cell, Cell) = (self.corner, self.corner.offset(self.side, self.side));
        let (left, right): (i32, i32) = (first.x.max(0), end.x.min(size.width));
        (first.y.max(0)..end.y.min(size.height))
            .flat_map(move |y| (left..right).map(move |x| Cell::new(x, y)))
    }

    /// Whether it overlaps the rectangle that has these two cells for opposite corners.
    #[inline]
    pub fn meets(self, a: Cell, b: Cell) -> bool {
        let end = self.corner.offset(self.side, self.side);
        a.x.max(b.x) >= self.corner.x
            && a.y.max(b.y) >= self.corner.y
            && a.x.min(b.x) < end.x
            && a.y.min(b.y) < end.y
    }

    /// This area and the cells that touch it.
    #[inline]
    pub const fn grown(self) -> Self {
        Self::new(self.corner.offset(-1, -1), self.side.saturating_add(2))
    }

    /// The cells that touch the area, clockwise from its top-left corner.
    /// Every `side + 1`th of them touches it only at a corner.
    #[inline]
    pub fn ring(self) -> impl Iterator<Item = Cell> {
        let (start, length) = (self.corner.offset(-1, -1), self.side.saturating_add(1));
        (0..length.saturating_mul(4)).map(move |i| match (i / length, i % length) {
            (0, along) => start.offset(along, 0),
            (1, along) => start.offset(length, along),
            (2, along) => start.offset(length - along, length),
            (_, along) => start.offset(0, length - along),
        })
    }
}

impl From<Cell> for Area {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell, 1)
    }
}
