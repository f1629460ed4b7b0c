//! The shortest ways inside a square of 8 x 8 states, found a row or a column at a time with vector instructions.
//!
//! A lane has 16 bits, so it holds not a distance but a *closeness*: how far the distance is below a ceiling. A step
//! takes its cost off that, the higher of two is the better, and a lane that is shifted in from outside is unreached.

use wide::i16x8;

use crate::field::search::Moves;
use crate::grid::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};

pub(in crate::field) const SIDE: usize = 8;
const LAST: usize = SIDE - 1;
/// The cost of a step that may not be taken.
pub(super) const ILLEGAL: i16 = i16::MAX;

/// A figure for each of a window's states, by rows or by columns.
pub(super) type Lines = [i16x8; SIDE];

/// The three directions that lead from one line to the next, in the order of the lanes that they end in.
type Fan = [Direction; 3];

const UP: Fan = [NorthWest, North, NorthEast];
const DOWN: Fan = [SouthWest, South, SouthEast];
const LEFT: Fan = [NorthWest, West, SouthWest];
const RIGHT: Fan = [NorthEast, East, SouthEast];

/// For each direction, the cost of that step from each state.
#[derive(Default)]
pub(super) struct Costs {
    by_row: [Lines; 8],
    by_column: [Lines; 8],
}

impl Costs {
    /// `row` has, for each state of row `y`, the costs of its steps in the eight directions.
    #[inline(always)]
    pub fn set_row(&mut self, y: usize, row: [i16x8; SIDE]) {
        for (rows, costs) in self.by_row.iter_mut().zip(i16x8::transpose(row)) {
            rows[y] = costs;
        }
    }

    /// This must follow the last [`set_row`](Self::set_row).
    #[inline(always)]
    pub fn fill_columns(&mut self) {
        for way in [East, West, SouthEast, SouthWest, NorthWest, NorthEast] {
            self.by_column[way as usize] = i16x8::transpose(self.by_row[way as usize]);
        }
    }

    /// Sweeps down, up, right and left until nothing gets closer.
    #[inline(always)]
    pub fn relax<M: Moves>(&self, rows: &Lines) -> Lines {
        let mut rows: Lines = sweep::<M>(*rows, &self.by_row, UP, DOWN);
        loop {
            let before: Lines = i16x8::transpose(rows);
            let columns: Lines = sweep::<M>(before, &self.by_column, LEFT, RIGHT);
            if !differ(&columns, &before) {
                return rows;
            }
            let before: Lines = i16x8::transpose(columns);
            rows = sweep::<M>(before, &self.by_row, UP, DOWN);
            if !differ(&rows, &before) {
                return rows;
            }
        }
    }

    /// For each state of row `y`, a bit for each step that gives it its closeness.
    #[inline(always)]
    pub fn supports(&self, rows: &Lines, y: usize) -> i16x8 {
        let support = |ahead: i16x8, direction: Direction| {
            let offer: i16x8 = ahead - self.by_row[direction as usize][y];
            offer.simd_eq(rows[y]) & i16x8::splat(1 << direction as u8)
        };
        let in_row = |row: Option<&i16x8>, [left, straight, right]: Fan| {
            let row: i16x8 = row.copied().unwrap_or_default();
            support(to_next_lane(row), left)
                | support(row, straight)
                | support(to_lane_before(row), right)
        };
        let beside: i16x8 =
            support(to_next_lane(rows[y]), West) | support(to_lane_before(rows[y]), East);
        beside | in_row(rows.get(y.wrapping_sub(1)), UP) | in_row(rows.get(y + 1), DOWN)
    }
}

/// Passes closeness from the first line to the last, and back again.
#[inline(always)]
fn sweep<M: Moves>(mut lines: Lines, costs: &[Lines; 8], to_first: Fan, to_last: Fan) -> Lines {
    let (first_fan, second_fan) =
        if M::IS_FORWARDS { (to_last, to_first) } else { (to_first, to_last) };
    for to in 1..SIDE {
        let [straight, diagonal] = offers::<M>(lines[to - 1], to - 1, to, costs, first_fan);
        lines[to] = lines[to].max(straight).max(diagonal);
    }
    for to in (0..LAST).rev() {
        let [straight, diagonal] = offers::<M>(lines[to + 1], to + 1, to, costs, second_fan);
        lines[to] = lines[to].max(straight).max(diagonal);
    }
    // A sweep across this one tries the diagonals again, but not these straight steps.
    for to in 1..SIDE {
        let [straight, _] = offers::<M>(lines[to - 1], to - 1, to, costs, first_fan);
        lines[to] = lines[to].max(straight);
    }
    lines
}

/// What `line`, which is number `from`, offers to line `to` by a straight step and by the better diagonal.
#[inline(always)]
fn offers<M: Moves>(
    line: i16x8,
    from: usize,
    to: usize,
    costs: &[Lines; 8],
    fan: Fan,
) -> [i16x8; 2] {
    let cost = |lane: usize| costs[fan[lane] as usize][if M::IS_FORWARDS { from } else { to }];
    let diagonal: i16x8 = match M::IS_FORWARDS {
        true => to_lane_before(line - cost(0)).max(to_next_lane(line - cost(2))),
        false => (to_next_lane(line) - cost(0)).max(to_lane_before(line) - cost(2)),
    };
    [line - cost(1), diagonal]
}

#[inline(always)]
fn to_next_lane(line: i16x8) -> i16x8 {
    let [a, b, c, d, e, f, g, _] = line.to_array();
    i16x8::new([0, a, b, c, d, e, f, g])
}

#[inline(always)]
fn to_lane_before(line: i16x8) -> i16x8 {
    let [_, b, c, d, e, f, g, h] = line.to_array();
    i16x8::new([b, c, d, e, f, g, h, 0])
}

#[inline(always)]
fn differ(a: &Lines, b: &Lines) -> bool {
    (0..SIDE).fold(i16x8::ZERO, |bits, y| bits | (a[y] ^ b[y])) != i16x8::ZERO
}
