//! Nodes that cost the same to come to and to leave.
//!
//! Two such twins can trade places in a tour at no cost. If one of them has no prerequisite that the
//! other lacks, and holds up all that the other does, then some shortest tour has it first. Making that
//! a prerequisite spares the exact searches from trying both orders.

use super::instance::{FORBIDDEN, Instance};
use crate::OrderProblem;
use crate::set::Set;
use crate::task::WorkMeter;

/// `problem` with its twins put in order, and its nodes sorted as that requires.
pub(super) async fn put_in_order<const W: usize>(
    problem: &OrderProblem,
    instance: &Instance<W>,
    meter: &WorkMeter,
) -> (OrderProblem, Vec<usize>) {
    let count = instance.count;
    let agree = |a: i64, b: i64| a == b || a == FORBIDDEN || b == FORBIDDEN;
    let mut before = instance.before.clone();
    let mut after: Vec<Set<W>> = vec![Set::EMPTY; count];
    for (node, all) in before.iter().enumerate() {
        for earlier in all.iter() {
            after[earlier].insert(node);
        }
        meter.spend(count).await;
    }
    for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
        let mut work = 2 + W;
        let is_open = a != b && !before[a].contains(b) && !before[b].contains(a);
        let alike = |other: usize| {
            work += 4;
            other == a
                || other == b
                || agree(instance.cost(a, other), instance.cost(b, other))
                    && agree(instance.cost(other, a), instance.cost(other, b))
        };
        if is_open
            && before[a].is_subset(before[b])
            && after[b].is_subset(after[a])
            && instance.cost(a, b) <= instance.cost(b, a)
            && (0..count).all(alike)
        {
            // By the conditions above, this one pair keeps both relations transitive.
            before[b].insert(a);
            after[a].insert(b);
        }
        meter.spend(work).await;
    }
    let mut sorted: Vec<usize> = (0..count).collect();
    sorted.sort_by_key(|&node| before[node].len());
    (
        OrderProblem {
            costs: problem.costs.clone(),
            after: before.iter().map(|earlier| earlier.iter().collect()).collect(),
        },
        sorted,
    )
}
