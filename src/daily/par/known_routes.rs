//! The routes that searches have lately found. A maze is no longer than any that it leaves open, which rules out most
//! moves without a search.

use super::cell_set::{CellSet, PLACES, Place, ones};
use super::router::Route;

const WORDS: usize = 4;
const CAPACITY: usize = WORDS * u64::BITS as usize;

pub struct KnownRoutes {
    routes: Vec<Route>,
    /// For each cell, a bit for each route that a wall on it blocks.
    blocked_by: Vec<[u64; WORDS]>,
    oldest: usize,
}

impl KnownRoutes {
    pub fn new() -> Self {
        let endless = Route { length: u16::MAX, cells: CellSet::default() };
        Self { routes: vec![endless; CAPACITY], blocked_by: vec![[0; WORDS]; PLACES], oldest: 0 }
    }

    pub fn add(&mut self, route: Route) {
        let slot: usize = self.oldest;
        for place in (self.routes[slot].cells ^ route.cells).places() {
            self.blocked_by[place][slot / 64] ^= 1 << (slot % 64);
        }
        self.routes[slot] = route;
        self.oldest = (slot + 1) % CAPACITY;
    }

    pub fn left_open_by(&self, walls: &[Place]) -> impl Iterator<Item = &Route> {
        let mut open: [u64; WORDS] = [u64::MAX; WORDS];
        for &wall in walls {
            for (open, blocked) in open.iter_mut().zip(self.blocked_by[wall]) {
                *open &= !blocked;
            }
        }
        ones(open).map(|slot| &self.routes[slot])
    }
}
