//! Dial's bucket queue: the states or windows that have yet to pass on their distance, a band of distances at a time.
//!
//! A band's states are not sorted. Where one improves another, that one is queued again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::field::terms::UNREACHED;
use crate::field::{Graph, State};

/// A state that has yet to pass on its distance. The caller skips one whose distance has changed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::field) struct Fork {
    pub distance: u32,
    pub state: State,
    /// A bit for each direction that is worth trying.
    pub ways: u8,
}

impl Fork {
    #[inline]
    pub const fn everywhere(state: State, distance: u32) -> Self {
        Self { state, distance, ways: u8::MAX }
    }
}

/// How wide a band of distances is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::field) enum Width {
    /// Less than a step over floor, so that a band's states seldom improve each other.
    Narrow = 6,
    /// About seven steps.
    Wide = 9,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::field) struct Frontier {
    width: Width,
    /// The band that is being processed.
    band: u32,
    /// A bucket for that band and for each of the next few. Their number is a power of two.
    ring: Vec<Vec<Fork>>,
    /// States at any distance, nearest first. Each joins the ring when the ring reaches its band.
    seeds: BinaryHeap<Reverse<Fork>>,
}

impl PartialEq for Frontier {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.band, &self.ring) == (other.width, other.band, &other.ring)
            && self.seeds.as_slice() == other.seeds.as_slice()
    }
}

impl Frontier {
    /// The ring is long enough for any step of `graph`.
    pub fn new(width: Width, graph: &Graph) -> Self {
        Self::reaching(width, graph.kinds().dearest())
    }

    /// The ring is long enough for distances up to `reach` beyond the present band. Higher ones are slower to queue.
    pub fn reaching(width: Width, reach: u32) -> Self {
        let buckets: u32 = ((reach >> width as u32) + 2).next_power_of_two();
        Self { width, band: 0, ring: vec![Vec::new(); buckets as usize], seeds: BinaryHeap::new() }
    }

    pub const fn width(&self) -> Width {
        self.width
    }

    pub fn is_empty(&self) -> bool {
        self.seeds.is_empty() && self.ring.iter().all(Vec::is_empty)
    }

    /// Empties the queue, and keeps its memory.
    pub fn clear(&mut self) {
        self.band = 0;
        self.seeds.clear();
        for bucket in &mut self.ring {
            bucket.clear();
        }
    }

    /// Nothing in the queue is nearer than this.
    pub const fn band_start(&self) -> u32 {
        self.band << self.width as u32
    }

    /// The first distance beyond the present band.
    #[inline]
    pub const fn band_end(&self) -> u32 {
        self.band_start().saturating_add(1 << self.width as u32)
    }

    /// For a frontier from a file: whether its states are on the board, and each in its distance's bucket.
    pub fn is_sound(&self, graph: &Graph) -> bool {
        let farthest: u32 = graph.farthest();
        let is_possible = |fork: &Fork| graph.is_on_board(fork.state) && fork.distance <= farthest;
        let holds = |bucket: usize, fork: &Fork| {
            is_possible(fork) && self.bucket_for(fork.distance) == Some(bucket)
        };
        self.ring.len().is_power_of_two()
            && self.band <= self.band_of(farthest)
            && self.seeds.iter().all(|Reverse(fork)| is_possible(fork))
            && (0..).zip(&self.ring).all(|(bucket, forks)| forks.iter().all(|f| holds(bucket, f)))
    }

    /// Queues a state at any distance.
    pub fn seed(&mut self, fork: Fork) {
        if self.band_of(fork.distance) <= self.band {
            // The ring has already reached this distance, so it must start again.
            let waiting = self.ring.iter_mut().flat_map(|bucket| bucket.drain(..));
            self.seeds.extend(waiting.map(Reverse));
            self.band = 0;
        }
        self.seeds.push(Reverse(fork));
    }

    /// Queues a state that is not nearer than the present band.
    #[inline]
    pub fn push(&mut self, fork: Fork) {
        match self.bucket_for(fork.distance) {
            Some(bucket) => self.ring[bucket].push(fork),
            None => self.seeds.push(Reverse(fork)),
        }
    }

    /// Forgets the seeds that are out of date, and repeats, once there are many more seeds than `states`. Changes that
    /// never stop would otherwise leave ever more of them behind.
    pub fn prune(&mut self, states: usize, distance: impl Fn(State) -> u32) {
        if self.seeds.len() > 4 * states {
            let mut seeds: Vec<Reverse<Fork>> = std::mem::take(&mut self.seeds).into_sorted_vec();
            seeds.retain(|Reverse(fork)| distance(fork.state) == fork.distance);
            seeds.dedup();
            self.seeds = seeds.into();
        }
    }

    /// Removes and returns a state of the nearest band.
    #[inline]
    pub fn pop(&mut self) -> Option<Fork> {
        if self.ring[self.wrapped(self.band)].is_empty() {
            self.turn_to_work();
        }
        let bucket: usize = self.wrapped(self.band);
        self.ring[bucket].pop()
    }

    /// Removes and returns the states of the present band.
    pub fn take_band(&mut self) -> Vec<Fork> {
        let bucket: usize = self.wrapped(self.band);
        std::mem::take(&mut self.ring[bucket])
    }

    /// Puts back the states of the present band that were not processed.
    pub fn put_back(&mut self, mut band: Vec<Fork>) {
        let bucket: usize = self.wrapped(self.band);
        band.append(&mut self.ring[bucket]);
        self.ring[bucket] = band;
    }

    /// Advances to the nearest band that has any states, and returns whether there is one.
    #[inline]
    pub fn turn_to_work(&mut self) -> bool {
        let has_states = |&band: &u32| !self.ring[self.wrapped(band)].is_empty();
        let in_ring: Option<u32> = (self.band..self.band + self.ring.len() as u32).find(has_states);
        let seeded: u32 = self.seeds.peek().map_or(UNREACHED, |seed| self.band_of(seed.0.distance));
        let nearest: u32 = seeded.min(in_ring.unwrap_or(UNREACHED));
        if nearest == UNREACHED {
            return false;
        }
        self.band = nearest;
        while let Some(&Reverse(fork)) = self.seeds.peek()
            && self.band_of(fork.distance) == nearest
        {
            self.seeds.pop();
            self.push(fork);
        }
        true
    }

    #[inline]
    const fn band_of(&self, distance: u32) -> u32 {
        distance >> self.width as u32
    }

    #[inline]
    const fn wrapped(&self, band: u32) -> usize {
        band as usize & (self.ring.len() - 1)
    }

    #[inline]
    fn bucket_for(&self, distance: u32) -> Option<usize> {
        let band: u32 = self.band_of(distance);
        ((band.wrapping_sub(self.band) as usize) < self.ring.len()).then(|| self.wrapped(band))
    }
}
