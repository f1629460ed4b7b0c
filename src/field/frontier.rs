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

/// It may hold states that have since moved or left, which the caller skips.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Frontier {
    /// The distances that are being served, in bucket widths.
    band: u32,
    ring: [Vec<State>; BUCKETS],
    /// Those that may lie anywhere, by band. They join the ring when it comes round to them.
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

    pub fn is_serving(&self, distance: u32) -> bool {
        distance / WIDTH == self.band
    }

    pub fn seed(&mut self, state: State, distance: u32) {
        if distance / WIDTH <= self.band {
            // The ring has passed it, and must go back.
            for band in self.band..self.band + BUCKETS as u32 {
                let bucket = self.ring[band as usize % BUCKETS].drain(..);
                self.seeds.extend(bucket.map(|state| Reverse((band, state))));
            }
            self.band = 0;
        }
        self.seeds.push(Reverse((distance / WIDTH, state)));
    }

    /// `distance` must be one move beyond that of the state that was popped last.
    #[inline]
    pub fn push(&mut self, state: State, distance: u32) {
        self.ring[(distance / WIDTH) as usize % BUCKETS].push(state);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<State> {
        self.ring[self.band as usize % BUCKETS].pop().or_else(|| self.pop_from_next_band())
    }

    fn pop_from_next_band(&mut self) -> Option<State> {
        let in_ring = (self.band + 1..self.band + BUCKETS as u32)
            .find(|&band| !self.ring[band as usize % BUCKETS].is_empty());
        let seeded = self.seeds.peek().map(|&Reverse((band, _))| band);
        self.band = in_ring.into_iter().chain(seeded).min()?;
        let bucket = &mut self.ring[self.band as usize % BUCKETS];
        while let Some(&Reverse((band, state))) = self.seeds.peek()
            && band == self.band
        {
            bucket.push(state);
            self.seeds.pop();
        }
        bucket.pop()
    }
}
