//! Bounds from projections: forget all but some objectives, and solve what is left exactly.
//!
//! A projection's objectives fall into chains, in which each waits for the one before. So its states
//! are just how many of each chain remain, and they fit a dense table.
//! One chain gives the longest-chain bound; chains of one objective give Held and Karp's table.

use std::sync::atomic::{AtomicBool, Ordering};

use super::distances::{Detour, Distances, END, FARTHEST, Table, UNREACHABLE};
use super::network::Network;
use super::pattern::{self, Chain};
use super::space::{Score, WalkState};
use crate::planner::set::Set;
use crate::planner::task::WorkMeter;

/// How many projections share the effort.
const PROJECTIONS: usize = 4;
/// Less effort than this goes to a single one.
const SHARED_EFFORT: usize = 1_000_000;

struct Projection<const W: usize> {
    members: Set<W>,
    /// For each objective, what doing it takes off the state's number.
    strides: Vec<u32>,
    /// For each state, where its choices begin.
    starts: Vec<u32>,
    /// Each target that can come next, with the least that it takes to finish from there.
    choices: Vec<(u32, u32)>,
}

impl<const W: usize> Projection<W> {
    async fn build(
        network: &Network<'_, W>,
        distances: &Distances<W>,
        table: &Table,
        chains: &[Chain<W>],
        meter: &WorkMeter,
    ) -> Self {
        let breadth: usize = chains.iter().map(|chain| chain.breadth).sum();
        let chains: Vec<(Vec<usize>, Set<W>)> =
            chains.iter().map(|chain| (chain.members.iter().collect(), chain.members)).collect();
        let (mut strides, mut states, mut members) =
            (vec![0; network.costs.len()], 1, Set::<W>::EMPTY);
        for (chain, set) in &chains {
            for &objective in chain.iter() {
                strides[objective] = states as u32;
            }
            members |= *set;
            states *= chain.len() + 1;
        }
        let mut projection = Self {
            members,
            strides,
            starts: Vec::with_capacity(states + 1),
            choices: Vec::with_capacity(states * breadth + 1),
        };
        projection.starts.extend([0, 1]);
        projection.choices.push((END, 0));
        // Counting up through the states: how many of each chain remain, and which objectives those are.
        let (mut counts, mut remaining) = (vec![0; chains.len()], Set::<W>::EMPTY);
        for state in 1..states {
            for (count, (chain, set)) in counts.iter_mut().zip(&chains) {
                if *count < chain.len() {
                    *count += 1;
                    remaining.insert(chain[chain.len() - *count]);
                    break;
                }
                *count = 0;
                remaining = remaining - *set;
            }
            let first = projection.choices.len();
            for (&count, (chain, _)) in counts.iter().zip(&chains).filter(|&(&count, _)| count > 0)
            {
                let objective = chain[chain.len() - count];
                if !network.before[objective].meets(remaining) {
                    for &target in distances.targets_of(objective) {
                        let rest = projection.least(
                            state as u32 - projection.strides[objective],
                            table.row(distances.row_of_target(target)),
                        );
                        if rest != UNREACHABLE {
                            projection.choices.push((target, rest));
                        }
                    }
                }
            }
            projection.starts.push(projection.choices.len() as u32);
            meter.spend(state_work(projection.choices.len() - first)).await;
        }
        projection
    }

    /// The least that it takes to finish from a state, standing at the given distances from the targets.
    fn least(&self, state: u32, distance_to: &[u32]) -> u32 {
        let choices = &self.choices
            [self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize];
        let least = choices
            .iter()
            .map(|&(target, rest)| u64::from(distance_to[target as usize]) + u64::from(rest))
            .fold(u64::MAX, u64::min);
        if least >= u64::from(UNREACHABLE) { UNREACHABLE } else { (least as u32).min(FARTHEST) }
    }

    /// What a site adds to this projection's bound: its detour, if it must be visited and only for
    /// objectives that the projection has forgotten. Such detours add up.
    fn surcharge(&self, detour: &Detour<W>, done: Set<W>) -> u64 {
        let applies =
            !detour.only_here.is_subset(done) & (detour.objectives & self.members).is_subset(done);
        u64::from(detour.cost) * u64::from(applies)
    }

    fn number(&self, objectives: Set<W>) -> u32 {
        (objectives & self.members).iter().map(|objective| self.strides[objective]).sum()
    }
}

const fn state_work(choices: usize) -> usize {
    4 + 2 * choices + choices * choices / 3
}

/// The best of several projections, for cost and, under a cap, for energy.
#[derive(Default)]
pub(super) struct Bounds<'a, const W: usize> {
    /// That the projections were built with.
    effort: usize,
    /// Whether only memory kept them from being larger, so that more effort would build the same again.
    is_full: bool,
    chain_of: Vec<usize>,
    cost: Vec<(Projection<W>, &'a Table)>,
    energy: Vec<(Projection<W>, &'a Table)>,
    energy_cap: u32,
    distances: Option<&'a Distances<W>>,
    /// About what one estimate costs.
    pub work: usize,
}

/// What each projection makes of a state, from which its children's estimates follow quickly.
pub(super) struct Numbers<const W: usize> {
    done: Set<W>,
    numbers: [u32; PROJECTIONS],
    surcharges: [u64; PROJECTIONS],
}

impl<'a, const W: usize> Bounds<'a, W> {
    /// Builds the largest projections that `effort` and `memory` allow. Returns whether they are new.
    pub async fn refine(
        &mut self,
        network: &Network<'_, W>,
        distances: &'a Distances<W>,
        effort: usize,
        memory: usize,
        meter: &WorkMeter,
    ) -> bool {
        let is_exact =
            self.cost.first().is_some_and(|(projection, _)| projection.members == network.required);
        let copies = if effort < SHARED_EFFORT { 1 } else { PROJECTIONS };
        let tables = copies * (1 + usize::from(distances.energy.is_some()));
        let wants_effort = AtomicBool::new(copies < PROJECTIONS);
        let fits = |states: usize, breadth: usize| {
            let has_room = states <= memory / tables / (8 * breadth + 4);
            // About half the choices are open in a typical state.
            let has_time = states <= effort / tables / state_work(breadth / 2);
            wants_effort.fetch_or(has_room && !has_time, Ordering::Relaxed);
            has_room && has_time
        };
        if is_exact || self.is_full || std::mem::replace(&mut self.effort, effort) == effort {
            return false;
        }
        self.cost = Vec::new();
        self.energy = Vec::new();
        self.work = 0;
        self.distances = Some(distances);
        self.energy_cap = network.energy;
        let mut uses = vec![0; network.costs.len()];
        if self.chain_of.is_empty() {
            self.chain_of = pattern::split(network, distances, meter).await;
        }
        for first in 0..copies {
            let chains =
                pattern::choose(network, distances, (&self.chain_of, first), &uses, fits, meter)
                    .await;
            let members: Set<W> = chains.iter().flat_map(|chain| chain.members.iter()).collect();
            for objective in members.iter() {
                uses[objective] += 1;
            }
            if self.cost.iter().any(|(projection, _)| members.is_subset(projection.members)) {
                continue;
            }
            self.cost.push((
                Projection::build(network, distances, &distances.cost, &chains, meter).await,
                &distances.cost,
            ));
            if let Some(table) = &distances.energy {
                self.energy.push((
                    Projection::build(network, distances, table, &chains, meter).await,
                    table,
                ));
            }
            self.work += tables / copies * (8 + chains.len());
        }
        self.is_full = !wants_effort.into_inner();
        true
    }

    pub fn numbers(&self, required: Set<W>, done: Set<W>) -> Numbers<W> {
        let mut all = Numbers { done, numbers: [0; PROJECTIONS], surcharges: [0; PROJECTIONS] };
        for (i, (projection, _)) in self.cost.iter().enumerate() {
            all.numbers[i] = projection.number(required - done);
            all.surcharges[i] = self
                .distances
                .iter()
                .flat_map(|distances| distances.detours.iter().flatten())
                .map(|detour| projection.surcharge(detour, done))
                .sum();
        }
        all
    }

    /// A bound on any tour through `state`, which is `parent` or has just come from it to a site.
    /// `None` if no such tour could be better than `best`.
    pub fn estimate(
        &self,
        state: &WalkState<W>,
        parent: &Numbers<W>,
        best: Score,
    ) -> Option<Score> {
        let least = |i: usize, (projection, table): &(Projection<W>, &Table)| {
            projection.least(
                parent.numbers[i] - projection.number(state.done - parent.done),
                table.row(state.site as usize),
            )
        };
        let here =
            self.distances.and_then(|distances| distances.detours[state.site as usize].as_ref());
        let mut estimate = state.score;
        for (i, bound) in self.cost.iter().enumerate() {
            let rest = least(i, bound);
            let surcharge = parent.surcharges[i]
                - here.map_or(0, |detour| bound.0.surcharge(detour, parent.done));
            estimate = estimate.max(state.score.plus(u64::from(rest) + surcharge));
            if rest == UNREACHABLE || estimate >= best {
                return None;
            }
        }
        self.energy
            .iter()
            .enumerate()
            .all(|(i, bound)| least(i, bound) <= self.energy_cap - state.energy)
            .then_some(estimate)
    }
}
