//! The sequential ordering problem. Searches take turns and share what they find:
//! local search for good tours, and two exact searches, each run from both ends.

mod assignment;
mod beam;
mod branch;
mod exchange;
mod instance;
mod twins;

use std::sync::Arc;

use assignment::Assignment;
use instance::Instance;

use super::task::{Findings, Task, WorkMeter};
use super::{Ending, MAX_NODES, OrderProblem};

/// The work in one turn.
const TURN: u64 = 3000;
/// Past this much work, a proof is unlikely, and local search gets more of the turns.
const PATIENCE: u64 = 1_000_000_000;
/// The bytes for each pair of nodes in the tables of costs and prerequisites, in both directions.
const TABLE_BYTES: usize = 56;

pub(super) fn task(
    problem: Arc<OrderProblem>,
    sorted: Vec<usize>,
    memory: usize,
    findings: Arc<Findings>,
) -> Task<'static, Ending> {
    match sorted.len().div_ceil(64) {
        1 => Task::new(|meter| solve::<1>(problem, sorted, memory, findings, meter)),
        2..=3 => Task::new(|meter| solve::<3>(problem, sorted, memory, findings, meter)),
        _ => Task::new(|meter| {
            solve::<{ MAX_NODES.div_ceil(64) }>(problem, sorted, memory, findings, meter)
        }),
    }
}

async fn solve<const W: usize>(
    problem: Arc<OrderProblem>,
    sorted: Vec<usize>,
    memory: usize,
    findings: Arc<Findings>,
    meter: Arc<WorkMeter>,
) -> Ending {
    let findings = &*findings;
    let instance = &Instance::<W>::new(&problem, &sorted, &meter).await;
    findings.offer(instance.tour(&instance.nearest_neighbour()));
    let root = &Assignment::solve(instance, &meter).await;
    findings.raise_bound(root.value());
    let mut exchange =
        Task::new(|meter| async move { exchange::improve(instance, root, findings, &meter).await });

    let Some(memory) = memory.checked_sub(TABLE_BYTES * instance.count.pow(2)) else {
        // There is no room for the exact searches' tables, so local search has one short go.
        exchange.take_turn(TURN * instance.count as u64, &meter).await;
        return if findings.gap_is_closed() { Ending::Proved } else { Ending::OutOfMemory };
    };

    // Local search is better off with the freedom that putting twins in order takes away.
    let (strict, sorted) = twins::put_in_order(&problem, instance, &meter).await;
    // Many an instance is hard from one end and easy from the other.
    let mut directions = Vec::new();
    for instance in [
        Instance::<W>::new(&strict, &sorted, &meter).await,
        Instance::mirrored(&strict, &sorted, &meter).await,
    ] {
        directions.push((Assignment::solve(&instance, &meter).await, instance));
    }
    let mut exact = Vec::new();
    for (root, instance) in &directions {
        findings.raise_bound(root.value());
        exact.push(Task::new(|meter| async move {
            beam::widen(instance, root, memory / 5 * 2, findings, &meter).await
        }));
        if let Some(memory) = (memory / 10).checked_sub(branch::path_bytes(instance.count)) {
            exact.push(Task::new(|meter| async move {
                branch::search(instance, root, memory, findings, &meter).await
            }));
        }
    }
    while !findings.gap_is_closed() {
        exchange
            .take_turn(if meter.spent() < PATIENCE { 4 * TURN } else { 16 * TURN }, &meter)
            .await;
        for search in &mut exact {
            if let Some(ending) = search.take_turn(TURN, &meter).await {
                return ending;
            }
        }
    }
    Ending::Proved
}
