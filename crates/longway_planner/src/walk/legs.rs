//! The ways from one site to the others, found when first needed and then kept.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::network::{Arc, NONE, Network};
use super::paths::Paths;
use crate::set::Set;
use crate::task::WorkMeter;

/// Stands for a site before the tour has begun, when it may still pick any start.
pub(super) const ANY_START: u32 = NONE;

pub(super) struct Leg<const W: usize> {
    pub site: u32,
    pub energy: u32,
    pub cost: u64,
    /// The objectives of the places on the way.
    pub passes: Set<W>,
}

pub(super) struct Legs<'a, const W: usize> {
    network: &'a Network<'a, W>,
    meter: &'a WorkMeter,
    pub paths: Paths,
    /// By site and by the keys held, since those decide which links are open.
    known: FxHashMap<(Set<W>, u32), Range<usize>>,
    legs: Vec<Leg<W>>,
    passes: Vec<Set<W>>,
    memory: usize,
}

impl<'a, const W: usize> Legs<'a, W> {
    pub fn new(network: &'a Network<'a, W>, memory: usize, meter: &'a WorkMeter) -> Self {
        Self {
            network,
            meter,
            paths: Paths::new(
                network.problem.places,
                max_paths(network, memory, Paths::BYTES_EACH),
            ),
            known: FxHashMap::default(),
            legs: Vec::new(),
            passes: Vec::new(),
            memory,
        }
    }

    /// `None` if the paths would not fit in memory, as can happen when energy makes many of them worth keeping.
    pub async fn from(&mut self, site: u32, done: Set<W>) -> Option<&[Leg<W>]> {
        let key = (done & self.network.keys, site);
        if let Some(range) = self.known.get(&key) {
            return Some(&self.legs[range.clone()]);
        }
        if 4 * (self.legs.len() + 2 * self.known.len()) * (8 * W + 16) > self.memory {
            self.known.clear();
            self.legs.clear();
        }
        let first = self.legs.len();
        self.start(site);
        while let Some(index) = self.next(done).await {
            let label = self.paths.labels[index];
            // Here each path has what it passes too, and may become a leg.
            if self.paths.labels.len() > max_paths(self.network, self.memory, 4 * (8 * W + 40)) {
                return None;
            }
            self.passes.resize(self.paths.labels.len(), Set::EMPTY);
            let passes = self.passes.get(label.parent as usize).copied().unwrap_or(Set::EMPTY);
            self.passes[index] = passes;
            if let Some(site) = self.network.site(label.place) {
                self.passes[index] |= site.objectives;
                self.legs.push(Leg {
                    site: self.network.site_at[label.place as usize],
                    energy: label.energy,
                    cost: label.cost,
                    passes,
                });
            }
        }
        if self.paths.is_full() {
            return None;
        }
        self.known.insert(key, first..self.legs.len());
        Some(&self.legs[first..])
    }

    /// Searches only as far as the cheapest path that `wanted` accepts by its (place, energy).
    /// `None` if there is none, or none that can be found within the memory.
    pub async fn nearest(
        &mut self,
        site: u32,
        done: Set<W>,
        wanted: impl Fn(u32, u32) -> bool,
    ) -> Option<usize> {
        self.start(site);
        loop {
            let index = self.next(done).await?;
            if wanted(self.paths.labels[index].place, self.paths.labels[index].energy) {
                return Some(index);
            }
        }
    }

    fn start(&mut self, site: u32) {
        match self.network.sites.get(site as usize) {
            Some(site) => self.paths.start([site.place]),
            None => self.paths.start(self.network.problem.starts.iter().map(|&place| place as u32)),
        }
    }

    async fn next(&mut self, done: Set<W>) -> Option<usize> {
        let network = self.network;
        let price = |arc: &Arc| {
            network.locks[arc.lock as usize].is_subset(done).then_some((arc.cost, arc.energy))
        };
        self.paths.next(&network.out, network.energy, price, self.meter).await
    }
}

/// With no cap on energy, each arc makes at most one path, and so many are always allowed.
fn max_paths<const W: usize>(network: &Network<'_, W>, memory: usize, bytes_each: usize) -> usize {
    network.arc_count() + network.problem.starts.len() + memory / bytes_each
}
