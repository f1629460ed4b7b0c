//! Dijkstra's algorithm between places, keeping every path that is not both dearer and more tiring
//! than another. With no energy cap, that is one path to each place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::{Arc, Arcs, NONE};
use crate::task::WorkMeter;

/// A path, as its last arc.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub cost: u64,
    pub energy: u32,
    pub place: u32,
    pub link: u32,
    pub parent: u32,
}

/// What is known of a place.
#[derive(Clone, Copy)]
struct Best {
    /// The cheapest path queued, as (cost, energy).
    queued: (u64, u32),
    /// The least energy of a settled path. A later path is no cheaper, so it must drain less.
    settled: u64,
}

const UNSEEN: Best = Best { queued: (u64::MAX, u32::MAX), settled: u64::MAX };

pub(super) struct Paths {
    pub labels: Vec<Label>,
    /// Each entry packs (cost, energy, label).
    queue: BinaryHeap<Reverse<u128>>,
    best: Vec<Best>,
    max_labels: usize,
}

impl Paths {
    /// A path and its place in the queue, each in a buffer that may have just doubled.
    pub const BYTES_EACH: usize = 2 * (size_of::<Label>() + size_of::<u128>());

    /// A search gives up once it has more than `max_labels` paths.
    pub fn new(places: usize, max_labels: usize) -> Self {
        Self {
            labels: Vec::with_capacity(64),
            queue: BinaryHeap::with_capacity(64),
            best: vec![UNSEEN; places],
            max_labels,
        }
    }

    /// Whether the search has given up, as can happen when energy makes many paths worth keeping.
    pub const fn is_full(&self) -> bool {
        self.labels.len() > self.max_labels
    }

    pub fn start(&mut self, sources: impl IntoIterator<Item = u32>) {
        for label in self.labels.drain(..) {
            self.best[label.place as usize] = UNSEEN;
        }
        self.queue.clear();
        for place in sources {
            self.offer(Label { cost: 0, energy: 0, place, link: NONE, parent: NONE });
        }
    }

    /// Settles the next cheapest path, and returns its position in `labels`.
    /// `price` gives an arc's (cost, energy), or `None` if it is closed.
    pub async fn next(
        &mut self,
        arcs: &Arcs,
        energy_cap: u32,
        price: impl Fn(&Arc) -> Option<(u32, u32)>,
        meter: &WorkMeter,
    ) -> Option<usize> {
        while !self.is_full() {
            let index = self.queue.pop()?.0 as u32;
            let label = self.labels[index as usize];
            let settled = &mut self.best[label.place as usize].settled;
            if u64::from(label.energy) >= *settled {
                continue;
            }
            *settled = label.energy.into();
            for arc in arcs.at(label.place) {
                if let Some((cost, energy)) =
                    price(arc).filter(|&(_, energy)| energy <= energy_cap - label.energy)
                {
                    self.offer(Label {
                        cost: label.cost + u64::from(cost),
                        energy: label.energy + energy,
                        place: arc.place,
                        link: arc.link,
                        parent: index,
                    });
                }
            }
            meter.spend(16 + 3 * arcs.at(label.place).len()).await;
            return Some(index as usize);
        }
        None
    }

    /// The labels of a path, from its end back to its source.
    pub fn trace(&self, end: usize) -> impl Iterator<Item = &Label> {
        std::iter::successors(self.labels.get(end), |label| self.labels.get(label.parent as usize))
    }

    fn offer(&mut self, label: Label) {
        let best = &mut self.best[label.place as usize];
        if label.cost >= best.queued.0 && label.energy >= best.queued.1
            || u64::from(label.energy) >= best.settled
        {
            return;
        }
        best.queued = best.queued.min((label.cost, label.energy));
        self.queue.push(Reverse(
            u128::from(label.cost) << 64
                | u128::from(label.energy) << 32
                | self.labels.len() as u128,
        ));
        self.labels.push(label);
    }
}
