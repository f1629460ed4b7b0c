//! A tour problem, prepared for searching.
//!
//! Objectives are renumbered so that each follows its prerequisites. Places where a walk has reason
//! to stop, for an objective or to end, are numbered apart as *sites*.

use crate::set::Set;
use crate::task::WorkMeter;
use crate::{Obstacle, TourProblem};

pub(super) const NONE: u32 = u32::MAX;

/// One direction of a link.
#[derive(Clone, Copy, Default)]
pub(super) struct Arc {
    /// Its other end.
    pub place: u32,
    pub cost: u32,
    pub energy: u32,
    pub link: u32,
    /// In [`Network::locks`], whose first entry needs nothing.
    pub lock: u32,
}

/// The arcs at each place, in one array.
pub(super) struct Arcs {
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Arcs {
    fn new(places: usize, all: impl Iterator<Item = (usize, Arc)> + Clone) -> Self {
        let mut starts = vec![0; places + 2];
        for (place, _) in all.clone() {
            starts[place + 2] += 1;
        }
        for place in 2..starts.len() {
            starts[place] += starts[place - 1];
        }
        let mut arcs = vec![Arc::default(); starts[places + 1] as usize];
        for (place, arc) in all {
            arcs[starts[place + 1] as usize] = arc;
            starts[place + 1] += 1;
        }
        Self { starts, arcs }
    }

    pub fn at(&self, place: u32) -> &[Arc] {
        &self.arcs[self.starts[place as usize] as usize..self.starts[place as usize + 1] as usize]
    }
}

pub(super) struct Site<const W: usize> {
    pub place: u32,
    pub objectives: Set<W>,
    pub is_end: bool,
}

pub(super) struct Network<'a, const W: usize> {
    pub problem: &'a TourProblem,
    /// Each objective's number in the problem.
    pub original: &'a [usize],
    pub costs: Vec<u32>,
    /// For each objective, all that must come before it.
    pub before: Vec<Set<W>>,
    /// For each objective, itself and all that must come after it.
    onward: Vec<Set<W>>,
    /// Those that are not optional, and all that they wait for.
    pub required: Set<W>,
    /// The optional ones that help to open some link. No other is ever worth doing.
    pub useful: Set<W>,
    pub locks: Vec<Set<W>>,
    /// For each link.
    pub lock_of: Vec<u32>,
    /// Every objective that a lock names.
    pub keys: Set<W>,
    pub out: Arcs,
    pub into: Arcs,
    pub sites: Vec<Site<W>>,
    pub site_at: Vec<u32>,
    /// With no cap, no arc drains anything.
    pub energy: u32,
}

impl<'a, const W: usize> Network<'a, W> {
    pub async fn new(problem: &'a TourProblem, sorted: &'a [usize], meter: &WorkMeter) -> Self {
        let mut number = vec![0; sorted.len()];
        for (new, &old) in sorted.iter().enumerate() {
            number[old] = new;
        }
        let objectives = || sorted.iter().map(|&old| &problem.objectives[old]).enumerate();
        let mut before: Vec<Set<W>> = Vec::with_capacity(sorted.len());
        let mut required = Set::EMPTY;
        for (index, objective) in objectives() {
            before.push(
                objective
                    .after
                    .iter()
                    .fold(Set::EMPTY, |all, &old| all | before[number[old]].with(number[old])),
            );
            if !objective.optional {
                required |= before[index].with(index);
            }
        }
        let mut onward = Vec::from_iter((0..sorted.len()).map(|index| Set::EMPTY.with(index)));
        for (index, objective) in objectives().rev() {
            let later = onward[index];
            for &old in &objective.after {
                onward[number[old]] |= later;
            }
        }

        let (mut locks, mut keys) = (vec![Set::EMPTY], Set::EMPTY);
        let mut lock_of = Vec::with_capacity(problem.links.len());
        let mut arcs = Vec::with_capacity(2 * problem.links.len());
        for (index, link) in problem.links.iter().enumerate() {
            let mut lock = 0;
            if !link.needs.is_empty() {
                lock = locks.len();
                locks.push(link.needs.iter().map(|&old| number[old]).collect());
                keys |= locks[lock];
            }
            lock_of.push(lock as u32);
            let energy = if problem.energy.is_some() { link.energy } else { 0 };
            let arc = |to: usize| Arc {
                place: to as u32,
                cost: link.cost,
                energy,
                link: index as u32,
                lock: lock as u32,
            };
            arcs.push((link.from, arc(link.to)));
            arcs.extend((!link.one_way).then(|| (link.to, arc(link.from))));
            meter.spend(20).await;
        }
        let useful = keys.iter().fold(keys, |all, key| all | before[key]) - required;

        let (mut sites, mut site_at) = (Vec::<Site<W>>::new(), vec![NONE; problem.places]);
        let wanted = objectives().filter(|&(index, _)| (required | useful).contains(index));
        let visits = wanted.flat_map(|(index, objective)| {
            objective.at.iter().map(move |&place| (place, Some(index)))
        });
        for (place, objective) in visits.chain(problem.ends.iter().map(|&place| (place, None))) {
            if site_at[place] == NONE {
                site_at[place] = sites.len() as u32;
                sites.push(Site {
                    place: place as u32,
                    objectives: Set::EMPTY,
                    is_end: problem.ends.is_empty(),
                });
            }
            let site = &mut sites[site_at[place] as usize];
            match objective {
                Some(index) => site.objectives.insert(index),
                None => site.is_end = true,
            }
        }
        Self {
            problem,
            original: sorted,
            costs: objectives().map(|(_, objective)| objective.cost).collect(),
            before,
            onward,
            required,
            useful,
            locks,
            lock_of,
            keys,
            out: Arcs::new(problem.places, arcs.iter().copied()),
            into: Arcs::new(
                problem.places,
                arcs.iter()
                    .map(|&(from, arc)| (arc.place as usize, Arc { place: from as u32, ..arc })),
            ),
            sites,
            site_at,
            energy: problem.energy.unwrap_or(0),
        }
    }

    pub const fn arc_count(&self) -> usize {
        self.out.arcs.len()
    }

    pub fn site(&self, place: u32) -> Option<&Site<W>> {
        self.sites.get(self.site_at[place as usize] as usize)
    }

    pub fn places_of(&self, objective: usize) -> &'a [usize] {
        &self.problem.objectives[self.original[objective]].at
    }

    pub fn cost_of(&self, objectives: Set<W>) -> u64 {
        objectives.iter().map(|objective| u64::from(self.costs[objective])).sum()
    }

    /// Those among `candidates` that could be done next.
    pub fn ready(&self, candidates: Set<W>, done: Set<W>) -> Set<W> {
        let (mut left, mut ready) = (candidates - done, Set::EMPTY);
        while let Some(first) = left.iter().next() {
            if self.before[first].is_subset(done) {
                ready.insert(first);
            }
            left = left - self.onward[first];
        }
        ready
    }

    /// `done`, and as many of `candidates` as can be done one after another.
    pub fn complete(&self, candidates: Set<W>, mut done: Set<W>) -> Set<W> {
        for objective in (candidates - done).iter() {
            if self.before[objective].is_subset(done) {
                done.insert(objective);
            }
        }
        done
    }

    /// Floods the network, doing all it can and opening what that unlocks. What it misses, no tour reaches.
    pub async fn plain_obstacle(&self, meter: &WorkMeter) -> Option<Obstacle> {
        let mut reached = vec![false; self.problem.places];
        let mut open: Vec<u32> = self.problem.starts.iter().map(|&place| place as u32).collect();
        let (mut in_reach, mut done, mut locked) = (Set::EMPTY, Set::EMPTY, Vec::<Arc>::new());
        while !open.is_empty() {
            while let Some(place) = open.pop() {
                if !std::mem::replace(&mut reached[place as usize], true) {
                    in_reach |= self.site(place).map_or(Set::EMPTY, |site| site.objectives);
                    for arc in self.out.at(place).iter() {
                        if arc.lock == 0 { open.push(arc.place) } else { locked.push(*arc) }
                    }
                    meter.spend(4 + self.out.at(place).len()).await;
                }
            }
            done = self.complete(in_reach, done);
            open.extend(
                locked
                    .extract_if(.., |arc| self.locks[arc.lock as usize].is_subset(done))
                    .map(|arc| arc.place),
            );
            meter.spend(locked.len()).await;
        }
        let ends = &self.problem.ends;
        let can_end = if ends.is_empty() {
            !self.problem.starts.is_empty()
        } else {
            ends.iter().any(|&end| reached[end])
        };
        let missed = (self.required - done)
            .iter()
            .next()
            .map(|objective| Obstacle::OutOfReach(self.original[objective]));
        missed.or((!can_end).then_some(Obstacle::NoWayToEnd))
    }
}
