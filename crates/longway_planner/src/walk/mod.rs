//! Tours on a network of places.
//!
//! The search goes from objective to objective, not from place to place. It is A* on bounds from
//! projections, which take turns with the search and grow with it. If that does not finish
//! soon, the ordering solver joins in on a relaxation, for good tours and another bound.

mod astar;
mod beam;
mod bounds;
mod chains;
mod distances;
mod large_cap;
mod legs;
mod network;
mod paths;
mod pattern;
mod projection;
mod relaxation;
mod space;

use std::sync::Arc;

use astar::AStar;
use bounds::Bounds;
use distances::Distances;
use large_cap::Shortcuts;
use network::Network;
use relaxation::Relaxation;
use space::Space;

use super::task::{Findings, Task, WorkMeter};
use super::{Ending, Obstacle, TourProblem};

/// The work allowed for the first projections. Each round multiplies it.
const FIRST_EFFORT: usize = 30_000;
const GROWTH: usize = 3;
/// A problem that takes less work than this is solved with no thought for early answers.
const SMALL_WORK: usize = 200_000;
/// The effort past which the ordering solver joins in.
const LARGE_WORK: usize = 20_000_000;

pub(super) fn task(
    problem: Arc<TourProblem>,
    sorted: Vec<usize>,
    memory: usize,
    findings: Arc<Findings>,
) -> Task<'static, Ending> {
    match sorted.len().div_ceil(64) {
        0..=1 => Task::new(|meter| solve::<1>(problem, sorted, memory, findings, meter)),
        2 => Task::new(|meter| solve::<2>(problem, sorted, memory, findings, meter)),
        _ => Task::new(|meter| solve::<8>(problem, sorted, memory, findings, meter)),
    }
}

async fn solve<const W: usize>(
    problem: Arc<TourProblem>,
    sorted: Vec<usize>,
    memory: usize,
    findings: Arc<Findings>,
    meter: Arc<WorkMeter>,
) -> Ending {
    let network = Network::<W>::new(&problem, &sorted, &meter).await;
    if let Some(obstacle) = network.plain_obstacle(&meter).await {
        return Ending::Impossible(obstacle);
    }
    if let Some(cap) = problem.energy.filter(|&cap| cap > large_cap::SMALL_CAP) {
        let shortcuts = Shortcuts {
            problem: &problem,
            cap,
            sorted: &sorted,
            findings: &findings,
            meter: &meter,
        };
        if let Some(ending) = shortcuts.search_without_cap::<W>(memory).await {
            return ending;
        }
        shortcuts.go_thriftily::<W>().await;
    }
    if !search_or_go_greedily(&network, memory, &findings, &meter).await {
        return Ending::OutOfMemory;
    }
    if findings.plan().tour.is_some() {
        return Ending::Proved;
    }
    if problem.energy.is_some() {
        // Whether energy is to blame is only a matter of wording, so it gets limited work.
        let (tireless, trial) =
            (TourProblem { energy: None, ..TourProblem::clone(&problem) }, Findings::default());
        let network = Network::<W>::new(&tireless, &sorted, &meter).await;
        let mut task = Task::new(|meter| {
            let (network, trial) = (&network, &trial);
            async move { search(network, memory, trial, &meter).await }
        });
        while task.spent() < 3 * LARGE_WORK as u64
            && trial.best_cost() == u64::MAX
            && task.take_turn(8000, &meter).await.is_none()
        {}
        if trial.best_cost() < u64::MAX {
            return Ending::Impossible(Obstacle::Energy);
        }
    }
    Ending::Impossible(Obstacle::NoOrder)
}

/// Like [`search`]. Going greedily needs no tables, so there can be a tour even if memory ran out at once.
async fn search_or_go_greedily<const W: usize>(
    network: &Network<'_, W>,
    memory: usize,
    findings: &Findings,
    meter: &WorkMeter,
) -> bool {
    let is_proved = search(network, memory, findings, meter).await;
    if !is_proved {
        Space::new(network, memory, findings, meter).go_greedily().await;
    }
    is_proved
}

/// Returns true on proving that no tour beats the best in `findings`, and false if memory ran out.
async fn search<const W: usize>(
    network: &Network<'_, W>,
    memory: usize,
    findings: &Findings,
    meter: &WorkMeter,
) -> bool {
    // An eighth each for distances, legs and the ordering solver, a quarter for bounds, the rest for A*.
    let share = memory / 8;
    let mut space = Space::new(network, share, findings, meter);
    findings.raise_bound(network.cost_of(network.required));
    if network.arc_count() * network.required.len() > SMALL_WORK {
        space.go_greedily().await;
    }
    let Some(distances) = Distances::measure(network, share, meter).await else { return false };
    let mut bounds = Bounds::default();
    let mut astar = AStar::new(network.sites.len(), 3 * share);
    let mut relaxation = None;
    let mut effort = FIRST_EFFORT;
    loop {
        if bounds.refine(network, &distances, effort, 2 * share, meter).await {
            astar.reappraise(&bounds, &space).await;
        }
        if effort > SMALL_WORK {
            let width = effort / (400 * network.required.len().max(1).pow(2)) + 1;
            beam::search(
                &mut space,
                &bounds,
                None,
                width.min(share / (4000 * W * network.required.len().max(1))).max(1),
            )
            .await;
        }
        if effort > LARGE_WORK {
            let relaxation =
                relaxation.get_or_insert_with(|| Relaxation::new(network, &distances, share));
            relaxation.work(2 * effort as u64, &mut space, &bounds).await;
            if findings.gap_is_closed() && space.best.optionals() == 0 {
                return true;
            }
        }
        if let Some(proved) = astar.work(effort.max(SMALL_WORK) as u64, &mut space, &bounds).await {
            return proved;
        }
        // The cap keeps the sum within 32 bits, and the turns short enough that each search gets some.
        effort = (effort * GROWTH).min(400_000_000);
    }
}
