//! A* over (done, site), keeping each state that no other beats on both cost and energy.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bounds::Bounds;
use super::legs::ANY_START;
use super::network::NONE;
use super::space::{Score, Space, WalkState};
use crate::set::Set;

/// Nodes that fit before any buffer must grow, which is all that a small problem needs.
const ROOM: usize = 800;
/// How many states each site remembers, to compare new ones with.
const RECENT: usize = 64;

struct Node<const W: usize> {
    state: WalkState<W>,
    /// An older node with the same objectives done and the same site.
    twin: u32,
    /// Whether a newer one beats it.
    beaten: bool,
}

pub(super) struct AStar<const W: usize> {
    nodes: Vec<Node<W>>,
    newest: FxHashMap<(Set<W>, u32), u32>,
    /// Of equal estimates, the newest node comes first.
    open: BinaryHeap<(Reverse<Score>, u32)>,
    /// For each site, the states that were last expanded there, as (done, score, energy).
    recent: Vec<VecDeque<(Set<W>, Score, u32)>>,
    max_nodes: usize,
}

impl<const W: usize> AStar<W> {
    pub fn new(sites: usize, memory: usize) -> Self {
        // A node, its place in the queue and in the table, each in a buffer that may have just doubled.
        let bytes = 2 * (8 * W + 32) + 2 * 16 + 3 * (8 * W + 17);
        Self {
            nodes: Vec::with_capacity(ROOM),
            newest: FxHashMap::with_capacity_and_hasher(ROOM, FxBuildHasher),
            open: BinaryHeap::with_capacity(ROOM),
            recent: vec![VecDeque::new(); sites],
            max_nodes: memory / bytes,
        }
    }

    /// Brings the open nodes up to date with better bounds.
    pub async fn reappraise(&mut self, bounds: &Bounds<'_, W>, space: &Space<'_, W>) {
        for (Reverse(before), index) in std::mem::take(&mut self.open).into_vec() {
            let Node { state, beaten, .. } = &self.nodes[index as usize];
            let numbers = bounds.numbers(space.network.required, state.done);
            let estimate = if state.site == ANY_START {
                Some(before)
            } else {
                bounds.estimate(state, &numbers, space.best)
            };
            self.open.extend(
                estimate.filter(|_| !beaten).map(|estimate| (Reverse(estimate.max(before)), index)),
            );
            space.meter.spend(20 + space.network.costs.len() + bounds.work).await;
        }
    }

    /// Searches for about `effort`. Returns true once the best tour is proved, or false if memory ran out.
    pub async fn work(
        &mut self,
        effort: u64,
        space: &mut Space<'_, W>,
        bounds: &Bounds<'_, W>,
    ) -> Option<bool> {
        if self.nodes.is_empty() {
            self.nodes.push(Node { state: space.root(), twin: NONE, beaten: false });
            self.open.push((Reverse(space.root().score), 0));
        }
        let until = space.meter.spent() + effort;
        let (mut children, mut floor) = (Vec::new(), Score::ZERO);
        while space.meter.spent() < until {
            let Some((Reverse(estimate), index)) =
                self.open.pop().filter(|&(Reverse(estimate), _)| estimate < space.best)
            else {
                return Some(true);
            };
            if estimate > floor {
                floor = estimate;
                space.findings.raise_bound(floor.cost());
            }
            let Node { state, beaten, .. } = self.nodes[index as usize];
            if beaten || self.is_outdone(&state) {
                space.meter.spend(20 + RECENT / 4).await;
                continue;
            }
            if space.is_final(&state) {
                space.record(state, |index| self.nodes.get(index).map(|node| node.state)).await;
                return Some(true);
            }
            if self.nodes.len() > self.max_nodes
                || !space.expand(&state, index as usize, None, &mut children).await
            {
                return Some(false);
            }
            let numbers = bounds.numbers(space.network.required, state.done);
            for child in &children {
                if let Some(own) = bounds.estimate(child, &numbers, space.best) {
                    self.admit(child, own.max(estimate));
                }
            }
            space
                .meter
                .spend(40 + space.network.costs.len() / 2 + children.len() * (20 + bounds.work))
                .await;
        }
        None
    }

    /// Whether a recent state at the same site had done all that this one has, for no more.
    /// If not, this one becomes recent.
    fn is_outdone(&mut self, state: &WalkState<W>) -> bool {
        let Some(recent) = self.recent.get_mut(state.site as usize) else { return false };
        let outdoes = |&(done, score, energy): &(Set<W>, Score, u32)| {
            (score <= state.score) & (energy <= state.energy) & state.done.is_subset(done)
        };
        if recent.iter().any(outdoes) {
            return true;
        }
        recent.truncate(RECENT - 1);
        recent.push_front((state.done, state.score, state.energy));
        false
    }

    fn admit(&mut self, state: &WalkState<W>, estimate: Score) {
        let newest = self.newest.entry((state.done, state.site)).or_insert(NONE);
        let beats = |a: &WalkState<W>, b: &WalkState<W>| a.score <= b.score && a.energy <= b.energy;
        let mut twin = *newest;
        while let Some(node) = self.nodes.get_mut(twin as usize) {
            if beats(&node.state, state) {
                return;
            }
            node.beaten |= beats(state, &node.state);
            twin = node.twin;
        }
        let index = self.nodes.len() as u32;
        self.nodes.push(Node {
            state: *state,
            twin: std::mem::replace(newest, index),
            beaten: false,
        });
        self.open.push((Reverse(estimate), index));
    }
}
