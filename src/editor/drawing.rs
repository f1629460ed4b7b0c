//! Painting a map's rows, and changing its size.

use crate::grid::{Cell, Size};
use crate::level::MAX_SIDE;
use crate::level::schema::LevelFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Brush,
    Line,
    Rectangle,
    Fill,
}

/// A size that holds every row, even if their lengths differ, up to the limit.
pub fn size_of(rows: &[String]) -> Size {
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    Size::new(width.min(MAX_SIDE) as i32, rows.len().min(MAX_SIDE) as i32)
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
    let mut grid: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let cells: Vec<Cell> = match shape {
        Shape::Brush => {
            trail.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain([first]).collect()
        }
        Shape::Line => line(first, last),
        Shape::Rectangle => {
            let size = Size::new((last.x - first.x).abs() + 1, (last.y - first.y).abs() + 1);
            size.cells().map(|cell| cell.offset(first.x.min(last.x), first.y.min(last.y))).collect()
        }
        Shape::Fill => {
            let at =
                |cell: Cell| grid[cell.y as usize].get(cell.x as usize).copied().unwrap_or('.');
            size_of(rows).region(first, |cell| at(cell) == at(first))
        }
    };
    for Cell { x, y } in cells {
        let row = &mut grid[y as usize];
        row.resize(row.len().max(x as usize + 1), '.');
        row[x as usize] = glyph;
    }
    for (row, glyphs) in rows.iter_mut().zip(grid) {
        *row = glyphs.into_iter().collect();
    }
}

/// On each axis, `anchor` is 0 to keep the start in place, 1 the middle and 2 the end.
/// New cells are floor, and everything that names a cell moves with the map.
pub fn resize(level: &mut LevelFile, size: Size, anchor: (i32, i32)) {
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

    let mut waves = Vec::from_iter(&mut level.waves);
    let mut cells = Vec::from_iter(level.suggest.iter_mut().map(|suggestion| &mut suggestion.at));
    if let Some(script) = &mut level.script {
        waves.extend(script.events.iter_mut().flat_map(|event| &mut event.wave));
        cells.extend(script.objectives.iter_mut().flat_map(|objective| &mut objective.at));
        cells.extend(script.doors.iter_mut().flat_map(|door| &mut door.at));
        cells.extend(script.teleporters.iter_mut().flat_map(|teleporter| &mut teleporter.pads));
    }
    cells.extend(
        waves.into_iter().flat_map(|wave| &mut wave.groups).flat_map(|group| &mut group.from),
    );
    for cell in cells {
        *cell = cell.offset(dx, dy);
    }
}
