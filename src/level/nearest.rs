//! Finding the nearest of many cells, without looking at them all.

use crate::grid::{Cell, Point};

/// A box with this many cells or fewer is not divided.
const FEW: usize = 8;

/// A tree of boxes, each of which is divided across its longer side.
#[derive(Clone, Debug)]
pub struct CellTree {
    first: Cell,
    last: Cell,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    Cells(Vec<Cell>),
    Halves(Box<[CellTree; 2]>),
}

/// The square of a cell's distance, and then its place in reading order.
type Rank = (i64, i32, i32);

impl CellTree {
    pub fn new(cells: &[Cell]) -> Self {
        Self::dividing(&mut cells.to_vec())
    }

    /// The cell whose middle is nearest to `point`, and of equals the first in reading order.
    pub fn nearest(&self, point: Point) -> Option<Cell> {
        let mut best = None;
        self.search(point, &mut best);
        best.map(|(_, y, x)| Cell::new(x, y))
    }

    fn dividing(cells: &mut [Cell]) -> Self {
        let any = cells.first().copied().unwrap_or(Cell::new(0, 0));
        let (first, last) = any.bounds_with(cells.iter().copied());
        if cells.len() <= FEW {
            return Self { first, last, contents: Contents::Cells(cells.to_vec()) };
        }
        let (is_wide, middle) = (last.x - first.x > last.y - first.y, cells.len() / 2);
        cells.select_nth_unstable_by_key(middle, |cell| if is_wide { cell.x } else { cell.y });
        let halves = <[_; 2]>::from(cells.split_at_mut(middle)).map(Self::dividing);
        Self { first, last, contents: Contents::Halves(Box::new(halves)) }
    }

    /// The square of the least distance that any of the box's cells could have.
    fn gap(&self, point: Point) -> i64 {
        let (first, last) = (Point::centre(self.first), Point::centre(self.last));
        Point::new(point.x.clamp(first.x, last.x), point.y.clamp(first.y, last.y))
            .distance_squared(point)
    }

    fn search(&self, point: Point, best: &mut Option<Rank>) {
        match &self.contents {
            Contents::Cells(cells) => {
                let rank =
                    |&cell: &Cell| (Point::centre(cell).distance_squared(point), cell.y, cell.x);
                *best = cells.iter().map(rank).chain(*best).min();
            }
            Contents::Halves(halves) => {
                let mut halves = halves.each_ref().map(|half| (half.gap(point), half));
                halves.sort_by_key(|&(gap, _)| gap);
                for (gap, half) in halves {
                    if best.is_none_or(|(least, ..)| gap <= least) {
                        half.search(point, best);
                    }
                }
            }
        }
    }
}
