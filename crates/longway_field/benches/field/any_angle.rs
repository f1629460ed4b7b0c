//! The shortest way between two points at any angle, by A* over the walls' corners that see each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use longway_field::prelude::{Cell, Graph, Vec2};

/// A point in half cells, so that middles and corners are both whole numbers.
type Point = (i64, i64);

pub struct Corners<'a> {
    graph: &'a Graph,
    points: Vec<Point>,
    /// For each corner, those that it sees, once a search has needed them.
    in_sight: Vec<Option<Vec<usize>>>,
}

impl<'a> Corners<'a> {
    /// A shortest way bends only where exactly one of the four cells round a point is solid.
    pub fn of(graph: &'a Graph) -> Self {
        let is_corner = |cell: &Cell| {
            let around = [(0, 0), (-1, 0), (0, -1), (-1, -1)].map(|(dx, dy)| cell.offset(dx, dy));
            around.into_iter().filter(|&cell| !graph.is_open(cell)).count() == 1
        };
        let corners = graph.size().cells().filter(is_corner);
        let points: Vec<Point> =
            corners.map(|cell| (2 * i64::from(cell.x), 2 * i64::from(cell.y))).collect();
        Self { graph, in_sight: vec![None; points.len()], points }
    }

    pub fn count(&self) -> usize {
        self.points.len()
    }

    /// The length in cells of the shortest way between the middles of two cells.
    pub fn shortest(&mut self, from: Cell, to: Cell) -> Option<f64> {
        let [from, to] =
            [from, to].map(|cell| (2 * i64::from(cell.x) + 1, 2 * i64::from(cell.y) + 1));
        if self.sees(from, to) {
            return Some(length(from, to));
        }
        let mut best: Vec<f64> = vec![f64::INFINITY; self.points.len()];
        // A length's bits sort as it does, since none is negative.
        let mut open: BinaryHeap<Reverse<(u64, usize)>> = BinaryHeap::new();
        let mut offer = |open: &mut BinaryHeap<_>, corner: usize, point: Point, so_far: f64| {
            if so_far < best[corner] {
                best[corner] = so_far;
                open.push(Reverse(((so_far + length(point, to)).to_bits(), corner)));
            }
        };
        for corner in self.seen_from(from) {
            offer(&mut open, corner, self.points[corner], length(from, self.points[corner]));
        }
        let mut is_done: Vec<bool> = vec![false; self.points.len()];
        while let Some(Reverse((bits, corner))) = open.pop() {
            let (point, estimate): (Point, f64) = (self.points[corner], f64::from_bits(bits));
            if std::mem::replace(&mut is_done[corner], true) {
                continue;
            }
            if self.sees(point, to) {
                return Some(estimate);
            }
            let seen: Vec<usize> =
                self.in_sight[corner].take().unwrap_or_else(|| self.seen_from(point));
            for &next in &seen {
                let so_far: f64 = estimate - length(point, to) + length(point, self.points[next]);
                offer(&mut open, next, self.points[next], so_far);
            }
            self.in_sight[corner] = Some(seen);
        }
        None
    }

    fn seen_from(&self, point: Point) -> Vec<usize> {
        (0..self.points.len()).filter(|&corner| self.sees(point, self.points[corner])).collect()
    }

    /// Whether a line stays out of the walls. It may graze one, but not pass between two that touch.
    fn sees(&self, from: Point, to: Point) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let is_open = |x: i64, y: i64| self.graph.is_open(Cell::new(x as i32, y as i32));
        // The cell that the line sets out through. Along a grid line, it is the one with the larger coordinate.
        let first = |at: i64, delta: i64| (at - i64::from(delta < 0)).div_euclid(2);
        let (mut x, mut y) = (first(from.0, dx), first(from.1, dy));
        let (on_row_line, on_column_line) =
            (dy == 0 && from.1 % 2 == 0, dx == 0 && from.0 % 2 == 0);
        // Along a grid line, which of its sides were open in the cell before.
        let mut sides: [bool; 2] = [true; 2];
        loop {
            let other: bool =
                on_row_line && is_open(x, y - 1) || on_column_line && is_open(x - 1, y);
            let now: [bool; 2] = [is_open(x, y), other];
            if !(now[0] && sides[0] || now[1] && sides[1]) {
                return false;
            }
            sides = now;
            // How far along the line the cell's next edges are, as shares of `whole`.
            let whole: i64 = dx.abs().max(1) * dy.abs().max(1);
            let edge = |cell: i64, at: i64, delta: i64| match delta {
                0 => i64::MAX,
                _ => (2 * (cell + i64::from(delta > 0)) - at).abs() * (whole / delta.abs()),
            };
            let (across, down) = (edge(x, from.0, dx), edge(y, from.1, dy));
            if across.min(down) >= whole {
                return true;
            }
            if across == down && !is_open(x + dx.signum(), y) && !is_open(x, y + dy.signum()) {
                return false;
            }
            x += if across <= down { dx.signum() } else { 0 };
            y += if down <= across { dy.signum() } else { 0 };
        }
    }
}

fn length(a: Point, b: Point) -> f64 {
    f64::from(Vec2::new((a.0 - b.0) as f32, (a.1 - b.1) as f32).length()) / 2.0
}
