//! The assignment bound: give each node a successor of its own, but allow loops.
//!
//! This is the Hungarian method by shortest augmenting paths. After an arc is fixed, one more
//! augmentation restores the optimum, which makes the bound cheap to carry down a search tree.

use super::instance::{FORBIDDEN, Instance};
use crate::task::WorkMeter;

const FREE: usize = usize::MAX;

/// Rows are nodes that still need a successor, and columns nodes that still need a predecessor.
#[derive(Clone, Default)]
pub(super) struct Assignment {
    row_price: Vec<i64>,
    column_price: Vec<i64>,
    column_of: Vec<usize>,
    row_of: Vec<usize>,
    columns: Vec<usize>,
    value: i64,
}

/// Space for one augmentation: each column with its distance, and the row that it was reached from.
#[derive(Default)]
pub(super) struct Scratch {
    open: Vec<(usize, i64, usize)>,
    closed: Vec<(usize, i64, usize)>,
}

impl Assignment {
    pub async fn solve<const W: usize>(instance: &Instance<W>, meter: &WorkMeter) -> Self {
        let count = instance.count;
        let mut assignment = Self {
            row_price: vec![0; count],
            column_price: vec![0; count],
            column_of: vec![FREE; count],
            row_of: vec![FREE; count],
            columns: (1..count).collect(),
            value: 0,
        };
        let mut scratch = Scratch::default();
        for row in 0..instance.last() {
            meter.spend(assignment.augment(instance, row, FORBIDDEN, &mut scratch)).await;
        }
        assignment
    }

    /// No way of joining up the nodes that remain costs less.
    pub const fn value(&self) -> u64 {
        self.value as u64
    }

    /// The least by which using this arc raises the bound.
    pub fn reduced_cost<const W: usize>(
        &self,
        instance: &Instance<W>,
        from: usize,
        to: usize,
    ) -> i64 {
        instance.cost(from, to) - self.row_price[from] - self.column_price[to]
    }

    /// The nodes that have no predecessor yet.
    pub fn unvisited(&self) -> &[usize] {
        &self.columns
    }

    /// Becomes `parent` with the arc fixed and taken out of the value. It gives up, with a value
    /// that is still a bound, once that reaches `enough`. Returns the work done.
    pub fn fix<const W: usize>(
        &mut self,
        parent: &Self,
        instance: &Instance<W>,
        (from, to): (usize, usize),
        enough: i64,
        scratch: &mut Scratch,
    ) -> usize {
        self.row_price.clone_from(&parent.row_price);
        self.column_price.clone_from(&parent.column_price);
        self.column_of.clone_from(&parent.column_of);
        self.row_of.clone_from(&parent.row_of);
        self.columns.clear();
        self.columns.extend(parent.columns.iter().filter(|&&column| column != to));
        self.value = parent.value - self.row_price[from] - self.column_price[to];
        if self.column_of[from] == to {
            return instance.count;
        }
        self.row_of[self.column_of[from]] = FREE;
        instance.count + self.augment(instance, self.row_of[to], enough, scratch)
    }

    fn augment<const W: usize>(
        &mut self,
        instance: &Instance<W>,
        start: usize,
        enough: i64,
        Scratch { open, closed }: &mut Scratch,
    ) -> usize {
        open.clear();
        open.extend(self.columns.iter().map(|&column| (column, i64::MAX, FREE)));
        closed.clear();
        let (mut row, mut reach, mut work) = (start, 0, 0);
        while row != FREE {
            let (costs, offset) = (instance.costs_from(row), reach - self.row_price[row]);
            let mut nearest = (i64::MAX, 0);
            for (index, (column, distance, via)) in open.iter_mut().enumerate() {
                let through = offset + costs[*column] - self.column_price[*column];
                if through < *distance {
                    *distance = through;
                    *via = row;
                }
                // Among equals, a free column ends the search soonest.
                let rank = 2 * *distance + i64::from(self.row_of[*column] != FREE);
                if rank < nearest.0 {
                    nearest = (rank, index);
                }
            }
            work += open.len();
            let found = open.swap_remove(nearest.1);
            closed.push(found);
            row = self.row_of[found.0];
            reach = found.1;
            if self.value + reach >= enough {
                self.value += reach;
                return work;
            }
        }
        self.value += reach;
        self.row_price[start] += reach;
        for &(column, distance, _) in &closed[..closed.len() - 1] {
            self.column_price[column] -= reach - distance;
            self.row_price[self.row_of[column]] += reach - distance;
        }
        // Each row on the path was reached through a column that was closed earlier.
        let mut wanted = closed[closed.len() - 1].0;
        for &(column, _, via) in closed.iter().rev() {
            if column == wanted {
                self.row_of[column] = via;
                wanted = std::mem::replace(&mut self.column_of[via], column);
                if via == start {
                    break;
                }
            }
        }
        work
    }
}
