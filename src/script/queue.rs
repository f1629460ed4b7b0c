//! A priority queue for Dijkstra's search: Dial's ring of buckets, one for each cost, and a heap for
//! whatever lies beyond the ring.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::field::State;

/// More than the cost of any step in the game.
const RING: usize = 512;

/// Pops the lowest cost first and, among equal costs, the lowest state.
pub(super) struct Queue {
    /// The cost of the bucket that is being popped.
    now: u64,
    ring: Vec<Vec<State>>,
    in_ring: usize,
    far: BinaryHeap<Reverse<(u64, State)>>,
}

impl Queue {
    pub fn new() -> Self {
        Self { now: 0, ring: vec![Vec::new(); RING], in_ring: 0, far: BinaryHeap::new() }
    }

    pub fn restart(&mut self, seeds: impl IntoIterator<Item = (State, u64)>) {
        for bucket in &mut self.ring {
            bucket.clear();
        }
        self.in_ring = 0;
        self.far = seeds.into_iter().map(|(state, cost)| Reverse((cost, state))).collect();
    }

    /// `cost` must be more than that of the state that was popped last.
    #[inline]
    pub fn push(&mut self, state: State, cost: u64) {
        if cost - self.now < RING as u64 {
            self.ring[cost as usize % RING].push(state);
            self.in_ring += 1;
        } else {
            self.far.push(Reverse((cost, state)));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(State, u64)> {
        loop {
            if let Some(state) = self.ring[self.now as usize % RING].pop() {
                self.in_ring -= 1;
                return Some((state, self.now));
            }
            self.now = if self.in_ring > 0 { self.now + 1 } else { self.far.peek()?.0.0 };
            let bucket = &mut self.ring[self.now as usize % RING];
            while let Some(&Reverse((cost, state))) = self.far.peek()
                && cost == self.now
            {
                self.far.pop();
                bucket.push(state);
                self.in_ring += 1;
            }
            bucket.sort_unstable_by_key(|&state| Reverse(state));
        }
    }
}
