//! An ordering problem, prepared for searching.

use crate::set::Set;
use crate::task::WorkMeter;
use crate::{OrderProblem, Step, Tour};

/// The cost of an arc that no tour can use. It is above any tour's cost, and sums of it do not overflow.
pub(super) const FORBIDDEN: i64 = 1 << 50;

pub(super) struct Instance<const W: usize> {
    pub count: usize,
    /// Whether it runs from the problem's last node to its first, with the nodes numbered backwards.
    is_mirrored: bool,
    costs: Vec<i64>,
    /// For each node, all that must come before it.
    pub before: Vec<Set<W>>,
    /// The fewest prerequisites that imply the rest, and the same the other way round.
    pub just_before: Vec<Vec<usize>>,
    pub just_after: Vec<Vec<usize>>,
}

impl<const W: usize> Instance<W> {
    pub async fn new(problem: &OrderProblem, sorted: &[usize], meter: &WorkMeter) -> Self {
        let count = sorted.len();
        let prerequisites = problem.prerequisites();
        let mut instance = Self {
            count,
            is_mirrored: false,
            costs: vec![FORBIDDEN; count * count],
            before: vec![Set::EMPTY; count],
            just_before: vec![Vec::new(); count],
            just_after: vec![Vec::new(); count],
        };
        let mut implied = vec![Set::<W>::EMPTY; count];
        for &node in sorted {
            let listed: Set<W> = prerequisites[node].iter().copied().collect();
            implied[node] =
                listed.iter().fold(Set::EMPTY, |all, earlier| all | instance.before[earlier]);
            instance.before[node] = listed | implied[node];
            for earlier in (listed - implied[node]).iter() {
                instance.just_before[node].push(earlier);
                instance.just_after[earlier].push(node);
            }
            meter.spend(count).await;
        }
        // An arc is useless if it runs backwards, or if some third node must come between its ends.
        for from in 0..count {
            for to in (0..count).filter(|&to| {
                to != from && !instance.before[from].contains(to) && !implied[to].contains(from)
            }) {
                instance.costs[from * count + to] = problem.costs[from][to].into();
            }
            meter.spend(count).await;
        }
        instance
    }

    /// The same problem, from the other end.
    pub async fn mirrored(problem: &OrderProblem, sorted: &[usize], meter: &WorkMeter) -> Self {
        let last = sorted.len() - 1;
        let mut mirror = OrderProblem { costs: Vec::new(), after: vec![Vec::new(); sorted.len()] };
        for node in 0..=last {
            mirror.costs.push(problem.costs.iter().rev().map(|row| row[last - node]).collect());
            for earlier in problem.after[node].iter() {
                mirror.after[last - earlier].push(last - node);
            }
            meter.spend(2 * last).await;
        }
        let sorted: Vec<usize> = sorted.iter().rev().map(|node| last - node).collect();
        Self { is_mirrored: true, ..Self::new(&mirror, &sorted, meter).await }
    }

    pub const fn last(&self) -> usize {
        self.count - 1
    }

    pub fn cost(&self, from: usize, to: usize) -> i64 {
        self.costs[from * self.count + to]
    }

    pub fn costs_from(&self, from: usize) -> &[i64] {
        &self.costs[from * self.count..][..self.count]
    }

    /// Whether `node` can come next.
    pub fn is_ready(&self, node: usize, visited: Set<W>) -> bool {
        !visited.contains(node) && self.before[node].is_subset(visited)
    }

    pub fn nearest_neighbour(&self) -> Vec<usize> {
        let (mut order, mut visited) = (vec![0], Set::EMPTY.with(0));
        while let Some(next) = (0..self.count)
            .filter(|&node| self.is_ready(node, visited))
            .min_by_key(|&node| self.cost(order[order.len() - 1], node))
        {
            order.push(next);
            visited.insert(next);
        }
        order
    }

    pub fn tour(&self, order: &[usize]) -> Tour {
        let cost: i64 = order.windows(2).map(|arc| self.cost(arc[0], arc[1])).sum();
        let node = |i: usize| {
            if self.is_mirrored { self.last() - order[self.last() - i] } else { order[i] }
        };
        Tour { cost: cost as u64, steps: (0..self.count).map(node).map(Step::Do).collect() }
    }
}
