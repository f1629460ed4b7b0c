//! Keeping a small square clear of walls: whether it can move along a line, and how far it gets if not.

use glam::Vec2;

use crate::field::{Graph, SOLID};
use crate::grid::Cell;

/// The limits of half the square's side. It must fit a corridor, and must not slip between walls that touch at a corner.
const MIN_CLEARANCE: f32 = 0.01;
const MAX_CLEARANCE: f32 = 0.45;
/// What is left between the square and a wall that stops it, so that rounding cannot put it inside.
const GAP: f32 = 0.004;

pub(super) fn clamp_clearance(clearance: f32) -> f32 {
    // Unlike `clamp`, this also replaces a NaN.
    MAX_CLEARANCE.min(MIN_CLEARANCE.max(clearance))
}

/// Whether the square touches only cells whose [kind](Graph::kind_of) `is_clear`, on its way between two points of the
/// board. A solid cell must not be clear.
#[inline]
pub(super) fn is_clear_line(
    graph: &Graph,
    [from, to]: [Vec2; 2],
    clearance: f32,
    is_clear: impl Fn(u8) -> bool,
) -> bool {
    // The line is followed a column at a time, counted from the border. A steep one is turned on its side first.
    let is_steep: bool = (to.y - from.y).abs() > (to.x - from.x).abs();
    let turned = |point: Vec2| if is_steep { Vec2::new(point.y, point.x) } else { point } + 1.0;
    let (from, to): (Vec2, Vec2) = (turned(from), turned(to));
    let (kinds, stride): (&[u8], i32) = (graph.kind_at(), graph.stride());
    let (across, down): (i32, i32) = if is_steep { (stride, 1) } else { (1, stride) };
    let (left, right): (Vec2, Vec2) = if from.x <= to.x { (from, to) } else { (to, from) };
    let slope: f32 = (right.y - left.y) / (right.x - left.x).max(f32::EPSILON);
    // Unlike `f32::min` and `max`, these are one instruction each.
    let (least, most) =
        (|a: f32, b: f32| if a < b { a } else { b }, |a: f32, b: f32| if a > b { a } else { b });
    let height_at = |x: f32| left.y + slope * (least(most(x, left.x), right.x) - left.x);
    for column in (left.x - clearance) as i32..(right.x + clearance) as i32 + 1 {
        let (a, b) =
            (height_at(column as f32 - clearance), height_at(column as f32 + 1.0 + clearance));
        let (top, bottom) = ((least(a, b) - clearance) as i32, (most(a, b) + clearance) as i32);
        let is_clear_at = |row: i32| {
            kinds.get((column * across + row * down) as usize).is_some_and(|&kind| is_clear(kind))
        };
        // The square spans at most four rows of a column.
        if !(is_clear_at(top)
            & is_clear_at(bottom.min(top + 1))
            & is_clear_at(top.max(bottom - 1))
            & is_clear_at(bottom))
        {
            return false;
        }
    }
    true
}

/// Whether the square meets no wall between two points of the board.
pub(super) fn is_open_line(graph: &Graph, ends: [Vec2; 2], clearance: f32) -> bool {
    is_clear_line(graph, ends, clearance, |kind| kind != SOLID)
}

/// Where the square ends up after a `step` of under half a cell, sliding along any wall that it meets.
#[inline]
pub(super) fn slide(graph: &Graph, mut position: Vec2, step: Vec2, clearance: f32) -> Vec2 {
    if graph.is_in_the_open(Cell::containing(position)) {
        return position + step;
    }
    for axis in 0..2 {
        let (ahead, aside): (Vec2, Vec2) = (Vec2::AXES[axis], Vec2::AXES[1 - axis] * clearance);
        let sign: f32 = step[axis].signum();
        let front: Vec2 = position + ahead * (step[axis] + sign * clearance);
        let [a, b] = [front - aside, front + aside].map(Cell::containing);
        let mut travel: f32 = step[axis].abs();
        if !graph.is_open(a) || !graph.is_open(b) {
            let room: f32 = (a.middle()[axis] - position[axis]) * sign - (0.5 + clearance + GAP);
            let lost: f32 = (travel - room.max(0.0)).max(0.0);
            travel -= lost;
            // A square that only catches on a corner slips round it, towards the middle of its own cell.
            if graph.is_open(Cell::containing(front)) {
                let off: f32 = Cell::containing(position).middle()[1 - axis] - position[1 - axis];
                let slip: f32 = (off.abs() - (0.5 - clearance - GAP)).max(0.0).min(lost);
                position[1 - axis] += off.signum() * slip;
                travel += lost - slip;
            }
        }
        position[axis] += sign * travel;
    }
    position
}
