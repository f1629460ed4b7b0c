//! The board as an agent of several cells finds it.
//!
//! On such a board, a cell stands for the square that has that cell at its top left *corner*. The square is as slow as
//! its slowest cell.

use crate::field::{Graph, Ground};
use crate::grid::{Area, Cell, Size};

/// The corners of the squares of this size that cover `cell`.
pub(crate) fn corners_covering(cell: Cell, size: u8) -> impl Iterator<Item = Cell> {
    let reach: i32 = 1 - i32::from(size);
    Area::new(cell.offset(reach, reach), size.into()).cells()
}

pub(super) fn board_for(board: &Graph, size: u8) -> Graph {
    let last = Cell::new(board.size().width - 1, board.size().height - 1);
    let mut sized: Graph = board.clone();
    sized.set_cells(&changes_within(board, board, size, (Cell::new(0, 0), last)));
    sized
}

/// The edits that bring `sized` up to date, after these cells of `board` have changed.
pub(super) fn changes_after(
    board: &Graph,
    sized: &Graph,
    size: u8,
    changed: &[Cell],
) -> Vec<(Cell, Ground)> {
    let Some(&any) = changed.first() else { return Vec::new() };
    let (first, last): (Cell, Cell) = any.bounds_with(changed.iter().copied());
    let bounding: usize = Size::new(last.x - first.x + 1, last.y - first.y + 1).count();
    // Cells that lie close together are dealt with as one rectangle.
    if bounding <= changed.len() * usize::from(size).pow(2) {
        return changes_within(board, sized, size, (first, last));
    }
    changed.iter().flat_map(|&cell| changes_within(board, sized, size, (cell, cell))).collect()
}

/// The edits that `sized` needs for the squares that meet the rectangle from `first` to `last`.
fn changes_within(
    board: &Graph,
    sized: &Graph,
    size: u8,
    (first, last): (Cell, Cell),
) -> Vec<(Cell, Ground)> {
    let (size, reach): (usize, i32) = (size.into(), i32::from(size) - 1);
    let origin: Cell = first.offset(-reach, -reach);
    let corners = Size::new(last.x - origin.x + 1, last.y - origin.y + 1);
    let table = Size::new(corners.width + reach, corners.height + reach);
    let mut slowest: Vec<Ground> =
        table.cells().map(|cell| board.ground(origin.offset(cell.x, cell.y))).collect();
    // Each entry comes to stand for a run of cells, which doubles until it is as long as the side: first across, then down.
    for step in [1, table.width as usize] {
        let mut covered: usize = 1;
        while covered < size {
            let gain: usize = covered.min(size - covered);
            for index in 0..slowest.len().saturating_sub(gain * step) {
                slowest[index] = slowest[index].slower(slowest[index + gain * step]);
            }
            covered += gain;
        }
    }
    let wanted = |cell: Cell| Some((origin.offset(cell.x, cell.y), slowest[table.index(cell)?]));
    corners
        .cells()
        .filter_map(wanted)
        .filter(|&(corner, ground)| sized.ground(corner) != ground)
        .collect()
}
