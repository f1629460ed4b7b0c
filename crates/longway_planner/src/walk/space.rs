//! The states that the searches move through, and turning a line of them back into a tour.

use super::legs::{ANY_START, Legs};
use super::network::{NONE, Network};
use crate::set::Set;
use crate::task::{Findings, WorkMeter};
use crate::{Step, Tour};

/// A cost and, to break ties, how many optional objectives were done for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(u64);

impl Score {
    pub const ZERO: Self = Self(0);
    pub const WORST: Self = Self(u64::MAX);

    pub const fn cost(self) -> u64 {
        self.0 >> 8
    }

    pub const fn optionals(self) -> u8 {
        self.0 as u8
    }

    pub const fn plus(self, cost: u64) -> Self {
        Self(self.0 + (cost << 8))
    }

    const fn with_optional(self) -> Self {
        Self(self.0 + (self.optionals() < u8::MAX) as u64)
    }
}

/// A walk that has just stopped at a site and done every required objective that it could there.
#[derive(Clone, Copy)]
pub(super) struct WalkState<const W: usize> {
    pub done: Set<W>,
    /// Travel so far and the optional objectives, and all the required ones whether done yet or not.
    pub score: Score,
    pub site: u32,
    pub energy: u32,
    /// Where the search keeps the state before.
    pub parent: u32,
}

pub(super) struct Space<'a, const W: usize> {
    pub network: &'a Network<'a, W>,
    pub findings: &'a Findings,
    pub meter: &'a WorkMeter,
    /// Of the best tour so far.
    pub best: Score,
    legs: Legs<'a, W>,
}

impl<'a, const W: usize> Space<'a, W> {
    pub fn new(
        network: &'a Network<'a, W>,
        memory: usize,
        findings: &'a Findings,
        meter: &'a WorkMeter,
    ) -> Self {
        Self {
            network,
            findings,
            meter,
            best: Score::WORST,
            legs: Legs::new(network, memory, meter),
        }
    }

    pub fn root(&self) -> WalkState<W> {
        WalkState {
            done: Set::EMPTY,
            score: Score::ZERO.plus(self.network.cost_of(self.network.required)),
            site: ANY_START,
            energy: 0,
            parent: NONE,
        }
    }

    pub fn is_final(&self, state: &WalkState<W>) -> bool {
        let is_end = self
            .network
            .sites
            .get(state.site as usize)
            .map_or(self.network.problem.ends.is_empty(), |site| site.is_end);
        is_end && self.network.required.is_subset(state.done)
    }

    /// Lists the states that can follow `state`, which the search keeps at `index`. With a `target`,
    /// only those that do that objective. Returns false if memory ran out.
    pub async fn expand(
        &mut self,
        state: &WalkState<W>,
        index: usize,
        target: Option<usize>,
        children: &mut Vec<WalkState<W>>,
    ) -> bool {
        let network = self.network;
        let ready = network
            .ready(target.map_or(network.required, |target| Set::EMPTY.with(target)), state.done);
        let optional =
            if target.is_none() { network.ready(network.useful, state.done) } else { Set::EMPTY };
        let is_homeward = network.required.is_subset(state.done);
        children.clear();
        let Some(legs) = self.legs.from(state.site, state.done).await else { return false };
        // A leg that passes a required objective is never better than stopping to do it.
        for leg in legs
            .iter()
            .filter(|leg| !leg.passes.meets(ready) && leg.energy <= network.energy - state.energy)
        {
            let site = &network.sites[leg.site as usize];
            let arrive = |done: Set<W>, score: Score| WalkState {
                done: network.complete(site.objectives & network.required, done),
                score: score.plus(leg.cost),
                site: leg.site,
                energy: state.energy + leg.energy,
                parent: index as u32,
            };
            if site.objectives.meets(ready) || is_homeward && site.is_end {
                children.push(arrive(state.done, state.score));
            }
            for objective in (site.objectives & optional).iter() {
                children.push(arrive(
                    state.done.with(objective),
                    state.score.with_optional().plus(network.costs[objective].into()),
                ));
            }
        }
        let work = 30 + network.costs.len() / 2 + legs.len() + 8 * children.len();
        self.meter.spend(work).await;
        true
    }

    /// Always goes to the nearest thing to do. It needs no tables, so it gives a large problem an early answer.
    pub async fn go_greedily(&mut self) {
        let network = self.network;
        let mut states = vec![self.root()];
        let mut state = states[0];
        while !self.is_final(&state) {
            let mut found = None;
            for candidates in [network.required, network.useful] {
                let (ready, is_homeward) =
                    (network.ready(candidates, state.done), network.required.is_subset(state.done));
                let wanted = |place: u32, energy: u32| {
                    energy <= network.energy - state.energy
                        && network.site(place).is_some_and(|site| {
                            site.objectives.meets(ready) || is_homeward && site.is_end
                        })
                };
                if found.is_none() {
                    found = self
                        .legs
                        .nearest(state.site, state.done, wanted)
                        .await
                        .map(|index| (self.legs.paths.labels[index], candidates));
                }
            }
            let Some((label, candidates)) = found else { return };
            let site = network.site_at[label.place as usize];
            let done =
                network.complete(network.sites[site as usize].objectives & candidates, state.done);
            state = WalkState {
                done,
                site,
                energy: state.energy + label.energy,
                parent: states.len() as u32 - 1,
                ..state
            };
            states.push(state);
        }
        self.record(state, |index| states.get(index).copied()).await;
    }

    /// Walks the legs that led to `end` link by link, and offers the result as a tour.
    pub async fn record(
        &mut self,
        end: WalkState<W>,
        state_at: impl Fn(usize) -> Option<WalkState<W>>,
    ) {
        let network = self.network;
        // The steps are gathered backwards, so that an optional objective that came to nothing can be left out.
        let (mut steps, mut needed, mut score) =
            (Vec::with_capacity(4 * network.costs.len()), network.required, Score::ZERO);
        let (mut state, mut start) = (end, network.problem.starts[0]);
        while let Some(parent) = state_at(state.parent as usize) {
            let first = steps.len();
            for objective in ((state.done - parent.done) & needed).iter() {
                steps.push(Step::Do(network.original[objective]));
                score = score.plus(network.costs[objective].into());
                score = if network.required.contains(objective) {
                    score
                } else {
                    score.with_optional()
                };
            }
            steps[first..].reverse();
            let (goal, energy) =
                (network.sites[state.site as usize].place, state.energy - parent.energy);
            let path = self
                .legs
                .nearest(parent.site, parent.done, |place, drained| {
                    place == goal && drained <= energy
                })
                .await;
            let path = path.expect("the search came this way");
            score = score.plus(self.legs.paths.labels[path].cost);
            for label in self.legs.paths.trace(path) {
                start = label.place as usize;
                if label.link != NONE {
                    steps.push(Step::Go { link: label.link as usize, to: start });
                    let keys = network.locks[network.lock_of[label.link as usize] as usize];
                    needed = keys.iter().fold(needed | keys, |all, key| all | network.before[key]);
                }
            }
            state = parent;
        }
        steps.push(Step::Start(start));
        steps.reverse();
        self.best = self.best.min(score);
        self.findings.offer(Tour { cost: score.cost(), steps });
    }
}
