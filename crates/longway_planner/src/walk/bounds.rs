//! Lower bounds on the rest of a tour: the best of several projections, for cost and, under a cap, for energy.

use std::sync::atomic::{AtomicBool, Ordering};

use super::chains;
use super::distances::{Detour, Distances, UNREACHABLE};
use super::network::Network;
use super::pattern::{self, Chain};
use super::projection::{BuildCost, Projection};
use super::space::{Score, WalkState};
use crate::set::Set;
use crate::task::WorkMeter;

/// How many projections share the effort.
const PROJECTIONS: usize = 4;
/// Less effort than this goes to a single one.
const SHARED_EFFORT: usize = 1_000_000;
/// The projections get this many times the work that the search does with them.
const TIMES_THE_SEARCH: u64 = 2;

/// One figure for each projection.
type PerProjection = [u64; PROJECTIONS];

#[derive(Default)]
pub(super) struct Bounds<'a, const W: usize> {
    /// That the projections were built with.
    effort: usize,
    /// Whether only memory kept them from being larger, so that more effort would build the same again.
    is_full: bool,
    /// What the next effort is multiplied by. The last projections show how much less than expected a build takes,
    /// since many states cannot come about.
    stretch: usize,
    chain_of: Vec<usize>,
    /// The objectives that each projection keeps.
    members: Vec<Set<W>>,
    cost: Vec<Projection<'a>>,
    energy: Vec<Projection<'a>>,
    energy_cap: u32,
    /// For each objective, what it adds to a state's number while it remains.
    strides: Vec<PerProjection>,
    /// For each site.
    detours: &'a [Option<Detour<W>>],
    /// About what one estimate costs.
    pub work: usize,
}

/// What each projection makes of a state, from which its children's estimates follow quickly.
#[derive(Clone, Copy)]
pub(super) struct Numbers<const W: usize> {
    done: Set<W>,
    numbers: PerProjection,
    surcharges: PerProjection,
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
        let is_exact = self.members.first() == Some(&network.required);
        if is_exact || self.is_full || self.effort == effort {
            return false;
        }
        let copies = if effort < SHARED_EFFORT { 1 } else { PROJECTIONS };
        let measures = 1 + usize::from(distances.energy.is_some());
        let wants_effort = AtomicBool::new(copies < PROJECTIONS);
        let allowance = effort.saturating_mul(self.stretch.max(1));
        let fits = |chains: &[Chain<W>]| {
            let BuildCost { work, bytes } = BuildCost::of(chains);
            let has_room = bytes <= (memory / copies / measures).min(u32::MAX as usize);
            let has_time = work <= allowance / copies / measures;
            wants_effort.fetch_or(has_room && !has_time, Ordering::Relaxed);
            has_room && has_time
        };
        *self = Self {
            effort,
            chain_of: std::mem::take(&mut self.chain_of),
            energy_cap: network.energy,
            strides: vec![PerProjection::default(); network.costs.len()],
            detours: &distances.detours,
            ..Self::default()
        };
        if self.chain_of.is_empty() {
            self.chain_of = chains::split(network, distances, meter).await;
        }
        let mut uses = vec![0; network.costs.len()];
        let (mut expected, began) = (0, meter.spent());
        for first in 0..copies {
            let chains =
                pattern::choose(network, distances, (&self.chain_of, first), &uses, fits, meter)
                    .await;
            let members: Set<W> = chains.iter().flat_map(|chain| chain.members.iter()).collect();
            for objective in members.iter() {
                uses[objective] += 1;
            }
            if self.members.iter().any(|&other| members.is_subset(other)) {
                continue;
            }
            let cost = Projection::build(network, distances, &distances.cost, &chains, meter).await;
            for (strides, &stride) in self.strides.iter_mut().zip(&cost.strides) {
                strides[self.cost.len()] = stride;
            }
            self.members.push(members);
            self.cost.push(cost);
            if let Some(table) = &distances.energy {
                self.energy
                    .push(Projection::build(network, distances, table, &chains, meter).await);
            }
            expected += (measures * BuildCost::of(&chains).work) as u64;
            self.work += measures * (8 + chains.len());
        }
        self.stretch = (TIMES_THE_SEARCH * expected / (meter.spent() - began).max(1)) as usize;
        self.is_full = !wants_effort.into_inner();
        true
    }

    pub fn numbers(&self, required: Set<W>, done: Set<W>) -> Numbers<W> {
        let mut surcharges = PerProjection::default();
        for detour in self.detours.iter().flatten() {
            for (sum, surcharge) in surcharges.iter_mut().zip(self.surcharges(detour, done)) {
                *sum += surcharge;
            }
        }
        Numbers { done, numbers: self.numbers_of(required - done), surcharges }
    }

    fn numbers_of(&self, objectives: Set<W>) -> PerProjection {
        let mut numbers = PerProjection::default();
        for objective in objectives.iter() {
            for (number, stride) in numbers.iter_mut().zip(self.strides[objective]) {
                *number += stride;
            }
        }
        numbers
    }

    /// What a site adds to each projection's bound: its detour, if it must be visited and only for
    /// objectives that the projection has forgotten. Such detours add up.
    #[inline(always)]
    fn surcharges(&self, detour: &Detour<W>, done: Set<W>) -> PerProjection {
        let cost = u64::from(detour.cost) * u64::from(!detour.only_here.is_subset(done));
        let (left, mut surcharges) = (detour.objectives - done, PerProjection::default());
        for (surcharge, &members) in surcharges.iter_mut().zip(&self.members) {
            *surcharge = cost * u64::from(!left.meets(members));
        }
        surcharges
    }

    /// A bound on any tour through `state`, which is `parent` or has just come from it to a site.
    /// `None` if no such tour could be better than `best`.
    pub fn estimate(
        &self,
        state: &WalkState<W>,
        parent: &Numbers<W>,
        best: Score,
    ) -> Option<Score> {
        let progress = self.numbers_of(state.done - parent.done);
        let least = |i: usize, projection: &Projection| {
            projection.least(parent.numbers[i] - progress[i], state.site)
        };
        let here = self.detours[state.site as usize].as_ref();
        let paid =
            here.map_or(PerProjection::default(), |detour| self.surcharges(detour, parent.done));
        let mut estimate = state.score;
        for (i, projection) in self.cost.iter().enumerate() {
            let rest = least(i, projection);
            estimate =
                estimate.max(state.score.plus(u64::from(rest) + parent.surcharges[i] - paid[i]));
            if rest == UNREACHABLE || estimate >= best {
                return None;
            }
        }
        let energy_left = self.energy_cap - state.energy;
        let mut energies = self.energy.iter().enumerate();
        energies.all(|(i, projection)| least(i, projection) <= energy_left).then_some(estimate)
    }
}
