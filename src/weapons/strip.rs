//! The ground in front of a tower that faces one way.

use crate::grid::{Area, Cell, Facing, Fixed, Point};

/// A rectangle in front of a tower, as wide as the tower.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    /// The middle of the tower's front edge.
    pub start: Point,
    pub facing: Facing,
    pub length: Fixed,
    pub half_width: Fixed,
}

impl Strip {
    pub fn in_front_of(area: Area, facing: Facing, length: Fixed) -> Self {
        let half_width = Fixed::ratio(area.side, 2);
        Self { start: Point::centre(area) + facing.times(half_width), facing, length, half_width }
    }

    pub fn end(&self) -> Point {
        self.start + self.facing.times(self.length)
    }

    pub fn contains(&self, point: Point) -> bool {
        let [along, across] =
            [0, 1].map(|quarters| self.facing.turned(quarters).part_of(point - self.start));
        (Fixed::ZERO..=self.length).contains(&along)
            && (-self.half_width..=self.half_width).contains(&across)
    }

    /// The first and last of the cells that the strip overlaps.
    pub fn cells(&self) -> (Cell, Cell) {
        let across = self.facing.turned(1).times(self.half_width);
        let (a, b) = (self.start - across, self.end() + across);
        let last = Point::new(a.x.max(b.x) - Fixed(1), a.y.max(b.y) - Fixed(1));
        (Point::new(a.x.min(b.x), a.y.min(b.y)).cell(), last.cell())
    }
}
