//! A tour problem seen as an ordering problem: each step between objectives costs its least, whatever
//! the place, the locks and the energy. Its bound holds for the tour, and its orders make good tours.

use std::sync::Arc;

use super::beam;
use super::bounds::Bounds;
use super::distances::{Distances, END, UNREACHABLE};
use super::network::Network;
use super::space::Space;
use crate::task::{Findings, Task};
use crate::{Ending, MAX_COST, OrderProblem, order};

/// Enough to weigh each objective's places, and a dear leg against a tiring one.
const WIDTH: usize = 8;

pub(super) struct Relaxation {
    /// Node `i + 1` is `objectives[i]`, between one for the starts and one for the ends.
    objectives: Vec<usize>,
    task: Task<'static, Ending>,
    findings: Arc<Findings>,
    /// The cost of the last order that was walked.
    walked: u64,
}

impl Relaxation {
    pub fn new<const W: usize>(
        network: &Network<'_, W>,
        distances: &Distances<W>,
        memory: usize,
    ) -> Self {
        let objectives: Vec<usize> = network.required.iter().collect();
        let count = objectives.len() + 2;
        let least = |row: usize, targets: &[u32]| {
            targets.iter().map(|&target| distances.cost.row(row)[target as usize]).min()
        };
        let cost = |from: usize, to: usize| match (
            objectives.get(from.wrapping_sub(1)),
            objectives.get(to.wrapping_sub(1)),
        ) {
            (Some(&from), Some(&to)) => distances.gap(from, to),
            (Some(&from), None) => distances
                .targets_of(from)
                .iter()
                .filter_map(|&target| least(distances.row_of_target(target), &[END]))
                .min(),
            (None, Some(&to)) => least(distances.row_of_starts(), distances.targets_of(to)),
            (None, None) => Some(0),
        };
        let costs = (0..count)
            .map(|from| {
                (0..count).map(|to| cost(from, to).unwrap_or(UNREACHABLE).min(MAX_COST)).collect()
            })
            .collect();
        let mut after = vec![Vec::new(); count];
        for (node, &objective) in objectives.iter().enumerate() {
            after[node + 1] = (0..node)
                .filter(|&earlier| network.before[objective].contains(objectives[earlier]))
                .map(|earlier| earlier + 1)
                .collect();
        }
        let findings = Arc::<Findings>::default();
        let task = order::task(
            Arc::new(OrderProblem { costs, after }),
            (0..count).collect(),
            memory,
            findings.clone(),
        );
        Self { objectives, task, findings, walked: u64::MAX }
    }

    /// Works for about `effort`, and now and then walks the best order so far.
    pub async fn work<const W: usize>(
        &mut self,
        effort: u64,
        space: &mut Space<'_, W>,
        bounds: &Bounds<'_, W>,
    ) {
        const TURN: u64 = 8000;
        for _ in 0..8 {
            for _ in 0..effort / 8 / TURN {
                if let Some(ending) = self.task.take_turn(TURN, space.meter).await {
                    self.findings.end(ending);
                }
            }
            let plan = self.findings.plan().clone();
            space.findings.raise_bound(plan.bound + space.root().score.cost());
            if let Some(tour) = plan.tour.filter(|tour| tour.cost < self.walked) {
                self.walked = tour.cost;
                let order: Vec<usize> = tour
                    .order()
                    .filter_map(|node| self.objectives.get(node.wrapping_sub(1)).copied())
                    .collect();
                beam::search(space, bounds, Some(&order), WIDTH).await;
            }
        }
    }
}
