//! Painting a map's rows, and changing its size.

use super::objects::for_each_cell;
use super::region::Region;
use super::rows::{set_glyphs, size_of};
use crate::grid::{Cell, Size};
use crate::level::schema::LevelFile;
use crate::source::Reordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Brush,
    Line,
    Rectangle,
    Fill,
}

/// A line of cells that touch side to side, so that a line of floor can be walked and one of rock has no gaps.
pub(super) fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let (mut x, mut y, mut cells) = (0, 0, vec![from]);
    while (x, y) != (dx.abs(), dy.abs()) {
        // Step across whichever cell edge the exact line meets first.
        if (2 * x + 1) * dy.abs() <= (2 * y + 1) * dx.abs() && x < dx.abs() {
            x += 1;
        } else {
            y += 1;
        }
        cells.push(from.offset(x * dx.signum(), y * dy.signum()));
    }
    cells
}

/// `trail` is where the pointer has been. It must be on the map, and not empty.
pub(super) fn paint(rows: &mut [String], shape: Shape, trail: &[Cell], glyph: char) {
    let (first, last) = (trail[0], trail[trail.len() - 1]);
    let cells: Vec<Cell> = match shape {
        Shape::Brush => {
            trail.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain([first]).collect()
        }
        Shape::Line => line(first, last),
        Shape::Rectangle => Region::between(first, last).cells().collect(),
        Shape::Fill => {
            let grid: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
            let at =
                |cell: Cell| grid[cell.y as usize].get(cell.x as usize).copied().unwrap_or('.');
            size_of(rows).region(first, |cell| at(cell) == at(first))
        }
    };
    set_glyphs(rows, cells.into_iter().map(|cell| (cell, glyph)));
}

/// On each axis, `anchor` is 0 to keep the start in place, 1 the middle and 2 the end.
/// New cells are floor, and everything that names a cell moves with the map. Returns where the rows came from.
pub fn resize(level: &mut LevelFile, size: Size, anchor: (i32, i32)) -> Reordering {
    let old = size_of(&level.map);
    let (dx, dy) =
        ((size.width - old.width) * anchor.0 / 2, (size.height - old.height) * anchor.1 / 2);
    let row = |y: i32| {
        let kept =
            usize::try_from(y - dy).ok().and_then(|y| level.map.get(y)).map_or("", String::as_str);
        let floor = std::iter::repeat('.');
        let glyphs =
            floor.clone().take(dx.max(0) as usize).chain(kept.chars().skip((-dx).max(0) as usize));
        glyphs.chain(floor).take(size.width as usize).collect()
    };
    level.map = (0..size.height).map(row).collect();

    for_each_cell(level, |cell| *cell = cell.offset(dx, dy));
    let source = |y: i32| (0..old.height).contains(&(y - dy)).then_some((y - dy) as usize);
    Reordering { list: "map", sources: (0..size.height).map(source).collect() }
}
