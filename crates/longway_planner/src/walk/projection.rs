//! A projection: a problem with all but some of its objectives forgotten, and solved exactly.
//!
//! The objectives that it keeps fall into chains, in which each waits for the one before. So its states
//! are just how many of each chain remain, and they fit a dense table.
//! One chain gives the longest-chain bound; chains of one objective give Held and Karp's table.
//!
//! The states that differ only in the longest chain make a *row*. A row has a *column* for each target that can
//! come next, which holds the least that it takes to finish from that target. Whole columns follow from
//! the columns of earlier rows, in loops that the compiler turns into vector instructions.

use std::ops::Range;

use super::distances::{Distances, END, MAX_DISTANCE, Table, UNREACHABLE};
use super::network::Network;
use super::pattern::Chain;
use crate::set::Set;
use crate::task::WorkMeter;

/// A state's number is its row's times this, plus how many of the longest chain remain.
const ROW: u64 = 1 << 16;

#[derive(Clone, Default)]
struct Row {
    /// How many of the longest chain can remain, given what is done of the others.
    counts: Range<u32>,
    first_cell: u32,
    /// In [`Projection::targets`], for the columns that follow those of the longest chain.
    targets: Range<u32>,
}

pub(super) struct Projection<'a> {
    table: &'a Table,
    /// For each objective, what it adds to a state's number while it remains.
    pub strides: Vec<u64>,
    /// The first columns of every row are the longest chain's. Their targets depend on how many of it remain.
    leading: Vec<Vec<u32>>,
    rows: Vec<Row>,
    targets: Vec<u32>,
    cells: Vec<u32>,
}

/// What a projection of `chains` takes to build.
pub(super) struct BuildCost {
    pub work: usize,
    pub bytes: usize,
}

impl BuildCost {
    pub fn of<const W: usize>(chains: &[Chain<W>]) -> Self {
        let (mut states, mut longest, mut sixteenths) = (1_usize, 0, 16);
        for &Chain { length, breadth, .. } in chains {
            states = states.saturating_mul(length + 1);
            longest = longest.max(length);
            // A chain that is done has no columns.
            sixteenths += 16 * breadth * length / (length + 1);
        }
        let (rows, columns) = (states / (longest + 1), sixteenths / 16);
        Self {
            work: rows.saturating_mul(row_work(longest + 1, columns)),
            bytes: rows.saturating_mul(size_of::<Row>() + 4 * (columns + 1) * (longest + 2)),
        }
    }
}

const fn row_work(states: usize, columns: usize) -> usize {
    10 + columns * (4 + states) + columns * columns * (4 + states) / 6
}

impl<'a> Projection<'a> {
    pub async fn build<const W: usize>(
        network: &Network<'_, W>,
        distances: &Distances<W>,
        table: &'a Table,
        chains: &[Chain<W>],
        meter: &WorkMeter,
    ) -> Self {
        // Each chain is listed from its end, so that with `n` remaining the next is at `n - 1`.
        let backwards = |chain: &Chain<W>| {
            let mut objectives = Vec::from_iter(chain.members.iter());
            objectives.reverse();
            objectives
        };
        let mut others = Vec::from_iter(chains.iter().map(backwards));
        others.sort_by_key(Vec::len);
        let longest = others.pop().unwrap_or_default();
        let mut projection = Self::empty(network.costs.len(), distances, table, &longest);
        let mut rows = 1;
        for chain in &others {
            for &objective in chain {
                projection.strides[objective] = rows * ROW;
            }
            rows *= chain.len() as u64 + 1;
        }
        projection.rows.reserve_exact(rows as usize);
        projection.cells.reserve_exact(BuildCost::of(chains).bytes / 4);

        let in_longest: Set<W> = longest.iter().copied().collect();
        let (mut counts, mut remaining) = (vec![0; others.len()], Set::<W>::EMPTY);
        let mut choices = Vec::new();
        for _ in 0..rows {
            // What the objectives that are done have waited for must be done too.
            let last_done =
                others.iter().zip(&counts).filter_map(|(chain, &count)| chain.get(count));
            let awaited = last_done.fold(Set::EMPTY, |all, &done| all | network.before[done]);
            let fewest = longest.partition_point(|&done| network.before[done].meets(remaining));
            let most = (in_longest - awaited).len();
            let is_possible = !awaited.meets(remaining) && fewest <= most;

            choices.clear();
            for (chain, &count) in others.iter().zip(&counts).filter(|&(_, &count)| count > 0) {
                let next = chain[count - 1];
                if is_possible && !network.before[next].meets(remaining) {
                    let row = projection.rows.len() - (projection.strides[next] / ROW) as usize;
                    choices.extend(distances.targets_of(next).iter().map(|&target| (target, row)));
                }
            }
            let states = if is_possible { fewest as u32..most as u32 + 1 } else { 0..0 };
            let work = row_work(states.len(), choices.len() + 1);
            projection.add_row(states, &choices, distances);
            meter.spend(work).await;

            for (count, chain) in counts.iter_mut().zip(&others) {
                if let Some(&objective) = chain.get(*count) {
                    *count += 1;
                    remaining.insert(objective);
                    break;
                }
                *count = 0;
                remaining = remaining - chain.iter().copied().collect();
            }
        }
        projection
    }

    fn empty<const W: usize>(
        objectives: usize,
        distances: &Distances<W>,
        table: &'a Table,
        longest: &[usize],
    ) -> Self {
        let (mut strides, mut leading) = (vec![0; objectives], vec![vec![END; longest.len() + 1]]);
        for (count, &objective) in (1..).zip(longest) {
            strides[objective] = 1;
            let targets = distances.targets_of(objective);
            leading.resize(leading.len().max(targets.len()), vec![END; longest.len() + 1]);
            for (column, &target) in leading.iter_mut().zip(targets) {
                column[count] = target;
            }
        }
        Self { table, strides, leading, rows: Vec::new(), targets: Vec::new(), cells: Vec::new() }
    }

    /// Each of the `choices` is a target, and the earlier row that it leads to.
    fn add_row<const W: usize>(
        &mut self,
        counts: Range<u32>,
        choices: &[(u32, usize)],
        distances: &Distances<W>,
    ) {
        let (first_cell, first_target) = (self.cells.len(), self.targets.len() as u32);
        let (states, table) = (counts.len(), self.table);
        let from = |target: u32| table.row(distances.row_of_target(target));
        self.targets.extend(choices.iter().map(|&(target, _)| target));
        self.cells.resize(first_cell + states * (self.leading.len() + choices.len()), UNREACHABLE);

        let (earlier, cells) = self.cells.split_at_mut(first_cell);
        for (column, &(target, row)) in (self.leading.len()..).zip(choices) {
            // With more done, the earlier row's counts start no later than this one's, and end no later.
            let (row, distance_to) = (&self.rows[row], from(target));
            let shared = (counts.start..row.counts.end).len();
            if shared == 0 {
                continue;
            }
            let least = &mut cells[column * states..][..shared];
            let first = (row.first_cell + counts.start - row.counts.start) as usize;
            let mut columns = earlier[first..].chunks(row.counts.len());
            for (targets, rests) in self.leading.iter().zip(&mut columns) {
                let onward = targets[counts.start as usize..].iter().zip(rests);
                for (least, (&target, &rest)) in least.iter_mut().zip(onward) {
                    *least = (distance_to[target as usize] + rest).min(*least);
                }
            }
            for (&target, rests) in self.targets[indices(&row.targets)].iter().zip(columns) {
                let distance = distance_to[target as usize];
                for (least, &rest) in least.iter_mut().zip(rests) {
                    *least = (distance + rest).min(*least);
                }
            }
            for least in least {
                *least = clamped(*least);
            }
        }

        let targets = first_target..self.targets.len() as u32;
        let row = Row { counts: counts.clone(), first_cell: first_cell as u32, targets };
        if self.rows.is_empty() {
            // Nothing remains but to end.
            self.cells[0] = 0;
        }
        // Each state of the longest chain's columns follows from the one before it in this same row.
        for (index, count) in counts.enumerate().skip(1) {
            for column in 0..self.leading.len() {
                let target = self.leading[column][count as usize];
                if target != END {
                    let rest = self.least_in(&row, count - 1, from(target));
                    self.cells[first_cell + column * states + index] = rest;
                }
            }
        }
        self.rows.push(row);
    }

    /// The least that it takes to finish from `site` in the state with this number.
    #[inline]
    pub fn least(&self, number: u64, site: u32) -> u32 {
        let row = &self.rows[(number / ROW) as usize];
        self.least_in(row, (number % ROW) as u32, self.table.row(site as usize))
    }

    #[inline(always)]
    fn least_in(&self, row: &Row, count: u32, distance_to: &[u32]) -> u32 {
        let (mut cell, mut least) =
            ((row.first_cell + count - row.counts.start) as usize, UNREACHABLE);
        let mut consider = |target: u32| {
            least = least.min(distance_to[target as usize] + self.cells[cell]);
            cell += row.counts.len();
        };
        for targets in &self.leading {
            consider(targets[count as usize]);
        }
        for &target in &self.targets[indices(&row.targets)] {
            consider(target);
        }
        clamped(least)
    }
}

const fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// Keeps a sum of distances from growing into [`UNREACHABLE`].
fn clamped(sum: u32) -> u32 {
    if sum == UNREACHABLE { sum } else { sum.min(MAX_DISTANCE) }
}
