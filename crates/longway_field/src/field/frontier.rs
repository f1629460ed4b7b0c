//! Dial's bucket queue: the states that have yet to pass on their distance, roughly nearest first.
//!
//! A bucket is narrower than a step over floor, so its states cannot improve each other and need
//! no sorting. Over cheaper ground they can, and the one that is improved is queued again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::{MAX_COST, State};

const WIDTH: u32 = 64;
const BUCKETS: usize = 8;
const _: () = assert!(WIDTH + MAX_COST as u32 <= WIDTH * BUCKETS as u32);

/// Each state is held with its distance. The caller skips one whose distance has changed since.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Frontier {
    /// The band of distances that is being processed, in bucket widths.
    band: u32,
    ring: [Vec<(State, u32)>; BUCKETS],
    /// States at any distance, nearest first. Each joins the ring when the ring reaches its band.
    seeds: BinaryHeap<Reverse<(u32, State)>>,
}

impl PartialEq for Frontier {
    fn eq(&self, other: &Self) -> bool {
        (self.band, &self.ring) == (other.band, &other.ring)
            && self.seeds.as_slice() == other.seeds.as_slice()
    }
}

impl Frontier {
    pub fn is_empty(&self) -> bool {
        self.seeds.is_empty() && self.ring.iter().all(Vec::is_empty)
    }

    /// Every state in the queue, with its distance.
    pub fn entries(&self) -> impl Iterator<Item = (State, u32)> {
        let seeds = self.seeds.iter().map(|&Reverse((distance, state))| (state, distance));
        self.ring.iter().flatten().copied().chain(seeds)
    }

    /// Whether each state in the ring is in its distance's bucket, and none lies behind the band.
    pub fn is_in_order(&self) -> bool {
        let is_in_bucket = |bucket: usize, distance: u32| {
            let ahead = (distance / WIDTH).checked_sub(self.band);
            (distance / WIDTH) as usize % BUCKETS == bucket
                && ahead.is_some_and(|ahead| ahead < BUCKETS as u32)
        };
        self.band <= u32::MAX / WIDTH
            && self.ring.iter().enumerate().all(|(bucket, states)| {
                states.iter().all(|&(_, distance)| is_in_bucket(bucket, distance))
            })
    }

    pub fn seed(&mut self, state: State, distance: u32) {
        if distance / WIDTH <= self.band {
            // The ring has already reached this distance, so it must start again.
            let waiting = self.ring.iter_mut().flat_map(|bucket| bucket.drain(..));
            self.seeds.extend(waiting.map(|(state, distance)| Reverse((distance, state))));
            self.band = 0;
        }
        self.seeds.push(Reverse((distance, state)));
    }

    /// `distance` must be one move beyond the current band.
    #[inline]
    pub fn push(&mut self, state: State, distance: u32) {
        self.ring[(distance / WIDTH) as usize % BUCKETS].push((state, distance));
    }

    /// Removes and returns the states of the current band.
    pub fn take_band(&mut self) -> Vec<(State, u32)> {
        std::mem::take(&mut self.ring[self.band as usize % BUCKETS])
    }

    /// Puts back the states of the current band that were not processed.
    pub fn put_back(&mut self, mut band: Vec<(State, u32)>) {
        let bucket = &mut self.ring[self.band as usize % BUCKETS];
        band.append(bucket);
        *bucket = band;
    }

    /// Advances to the nearest band that has any states, and returns whether there is one.
    #[inline]
    pub fn turn_to_work(&mut self) -> bool {
        let has_states = |&band: &u32| !self.ring[band as usize % BUCKETS].is_empty();
        let in_ring = (self.band..self.band + BUCKETS as u32).find(has_states);
        let seeded = self.seeds.peek().map(|&Reverse((distance, _))| distance / WIDTH);
        let Some(nearest) = in_ring.into_iter().chain(seeded).min() else { return false };
        self.band = nearest;
        while let Some(&Reverse((distance, state))) = self.seeds.peek()
            && distance / WIDTH == nearest
        {
            self.push(state, distance);
            self.seeds.pop();
        }
        true
    }
}
