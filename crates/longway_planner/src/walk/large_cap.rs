//! Cheap answers under a large cap on energy, where the paths worth keeping can run into millions.

use super::network::Network;
use super::search_or_go_greedily;
use super::space::Space;
use crate::task::{Findings, Task, WorkMeter};
use crate::{Ending, Link, Obstacle, Plan, Step, Tour, TourProblem};

/// A place can have a path worth keeping for each unit of energy. Up to this cap, that is affordable.
pub(super) const SMALL_CAP: u32 = 1000;
/// The work between two looks at what the search with no cap has found.
const TURN: u64 = 100_000;

pub(super) struct Shortcuts<'a> {
    pub problem: &'a TourProblem,
    pub cap: u32,
    pub sorted: &'a [usize],
    pub findings: &'a Findings,
    pub meter: &'a WorkMeter,
}

impl Shortcuts<'_> {
    /// Solves the problem as if it had no cap, for as long as the best tour keeps within the cap
    /// anyway. Returns `None` as soon as it does not.
    pub async fn search_without_cap<const W: usize>(&self, memory: usize) -> Option<Ending> {
        let (tireless, trial) =
            (TourProblem { energy: None, ..self.problem.clone() }, Findings::default());
        let network = Network::<W>::new(&tireless, self.sorted, self.meter).await;
        let mut task = Task::new(|meter| {
            let (network, trial) = (&network, &trial);
            async move { search_or_go_greedily(network, memory, trial, &meter).await }
        });
        loop {
            let is_proved = task.take_turn(TURN, self.meter).await;
            let Plan { tour, bound, .. } = trial.plan().clone();
            self.findings.raise_bound(bound);
            let has_tour = tour.is_some();
            if tour.is_some_and(|tour| !self.offer(tour.steps)) {
                return None;
            }
            match is_proved {
                Some(true) if has_tour => return Some(Ending::Proved),
                Some(true) => return Some(Ending::Impossible(Obstacle::NoOrder)),
                Some(false) => return Some(Ending::OutOfMemory),
                None => {}
            }
        }
    }

    /// Always goes to whatever takes the least energy to reach. That gives an early tour, if a dear one.
    pub async fn go_thriftily<const W: usize>(&self) {
        let priced_by_energy = |link: &Link| Link { cost: link.energy, ..link.clone() };
        let links = self.problem.links.iter().map(priced_by_energy).collect();
        let (thrifty, trial) =
            (TourProblem { energy: None, links, ..self.problem.clone() }, Findings::default());
        let network = Network::<W>::new(&thrifty, self.sorted, self.meter).await;
        Space::new(&network, 0, &trial, self.meter).go_greedily().await;
        if let Some(tour) = trial.plan().tour.take() {
            self.offer(tour.steps);
        }
    }

    /// Returns whether the tour keeps within the cap. If so, it is offered at its true cost.
    fn offer(&self, steps: Vec<Step>) -> bool {
        let (mut cost, mut energy) = (0, 0);
        for step in &steps {
            match *step {
                Step::Start(_) => {}
                Step::Do(objective) => cost += u64::from(self.problem.objectives[objective].cost),
                Step::Go { link, .. } => {
                    cost += u64::from(self.problem.links[link].cost);
                    energy += u64::from(self.problem.links[link].energy);
                }
            }
        }
        let is_within_cap = energy <= u64::from(self.cap);
        if is_within_cap {
            self.findings.offer(Tour { cost, steps });
        }
        is_within_cap
    }
}
