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
use super::{Ending, OrderProblem};

/// The work in one turn.
const TURN: u64 = 3000;
/// Past this much work, a proof is unlikely, and local search gets more of the turns.
const PATIENCE: u64 = 1_000_000_000;

pub(super) fn task(
    problem: Arc<OrderProblem>,
    sorted: Vec<usize>,
    memory: usize,
    findings: Arc<Findings>,
) -> Task<'static, Ending> {
    match sorted.len().div_ceil(64) {
        1 => Task::new(|meter| solve::<1>(problem, sorted, memory, findings, meter)),
        2..=3 => Task::new(|meter| solve::<3>(problem, sorted, memory, findings, meter)),
        _ => Task::new(|meter| solve::<9>(problem, sorted, memory, findings, meter)),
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
        exact.push(Task::new(|meter| async move {
            branch::search(instance, root, memory / 10, findings, &meter).await
        }));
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
