//! Dijkstra's search, a state at a time, so that its caller says where to stop and what a jump costs.

use super::queue::Queue;
use crate::field::{Arrow, Graph, State};

pub(super) struct Sweep {
    best: Vec<u64>,
    came_by: Vec<Option<(State, Arrow)>>,
    touched: Vec<State>,
    open: Queue,
}

impl Sweep {
    pub fn new(graph: &Graph) -> Self {
        let count = graph.state_count();
        Self {
            best: vec![u64::MAX; count],
            came_by: vec![None; count],
            touched: Vec::new(),
            open: Queue::new(),
        }
    }

    /// Begins again from some states, each with what it has cost so far.
    pub fn restart(&mut self, seeds: impl IntoIterator<Item = (State, u64)>) {
        for state in self.touched.drain(..) {
            self.best[state.index()] = u64::MAX;
        }
        let seeds = Vec::from_iter(
            seeds.into_iter().filter(|&(state, cost)| self.improve(state, cost, None)),
        );
        self.open.restart(seeds);
    }

    /// The nearest state that has yet to be returned, and its cost.
    pub fn settle(&mut self) -> Option<(State, u64)> {
        std::iter::from_fn(|| self.open.pop())
            .find(|&(state, cost)| cost == self.best[state.index()])
    }

    /// Queues the neighbours of a settled state, adding `toll` to the cost of a jump.
    pub fn expand(&mut self, state: State, graph: &Graph, toll: u64) {
        let so_far = self.best[state.index()];
        for (arrow, to, cost) in graph.moves_from(state) {
            let toll = if arrow.direction().is_none() { toll } else { 0 };
            let cost = so_far + u64::from(cost) + toll;
            if self.improve(to, cost, Some((state, arrow))) {
                self.open.push(to, cost);
            }
        }
    }

    /// The seed that a settled state was reached from, and the path from that seed.
    pub fn path(&self, mut state: State) -> (State, Vec<Arrow>) {
        let mut arrows = Vec::new();
        while let Some((from, arrow)) = self.came_by[state.index()] {
            arrows.push(arrow);
            state = from;
        }
        arrows.reverse();
        (state, arrows)
    }

    /// Records this path to `state` if it is the cheapest so far, and returns whether it was.
    #[inline]
    fn improve(&mut self, state: State, cost: u64, came_by: Option<(State, Arrow)>) -> bool {
        let best = &mut self.best[state.index()];
        let is_better = cost < *best;
        if is_better {
            if std::mem::replace(best, cost) == u64::MAX {
                self.touched.push(state);
            }
            self.came_by[state.index()] = came_by;
        }
        is_better
    }
}
