//! Ramalingam and Reps' incremental shortest paths, cut into steps of one state each.
//!
//! There are four queues, and a step always serves the first that has work:
//!
//! 1. **Withdraw.** A suspect with no neighbour to support its distance loses that distance, and
//!    those that pointed at it become suspects. It keeps its arrow, for creeps to follow meanwhile.
//! 2. **Seed.** Each withdrawn state takes the best offer of its neighbours, if they have one.
//! 3. **Settle.** Dijkstra's algorithm spreads from the seeds.
//! 4. **Sweep.** States that were never reached are in a sealed pocket, and lose their arrows.
//!
//! That order is what keeps arrows free of loops however edits overlap. Whenever there are no
//! suspects, each state that has a distance leads downhill to an exit, and only then do seeding and
//! settling point arrows at such states. Withdrawing turns an arrow only downhill among the same
//! states. So no new arrow leads back to where it starts.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Arrow, Graph, State};

const UNREACHED: u32 = u32::MAX;

/// A first-in, first-out queue that holds each state at most once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Queue {
    order: VecDeque<State>,
    holds: Vec<bool>,
}

impl Queue {
    fn new(states: usize) -> Self {
        Self { order: VecDeque::new(), holds: vec![false; states] }
    }

    fn push(&mut self, state: State) {
        if !std::mem::replace(&mut self.holds[state.index()], true) {
            self.order.push_back(state);
        }
    }

    fn pop(&mut self) -> Option<State> {
        let state = self.order.pop_front()?;
        self.holds[state.index()] = false;
        if self.order.is_empty() {
            self.order.shrink_to(64);
        }
        Some(state)
    }
}

/// Distances and arrows, with the work that remains to make them exact.
///
/// No queue holds a state twice, so however long edits went on, the rest is linear work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Labels {
    distance: Vec<u32>,
    arrow: Vec<Option<Arrow>>,
    suspects: Queue,
    seeds: Queue,
    frontier: BTreeSet<(u32, State)>,
    withdrawn: BTreeSet<State>,
}

impl Labels {
    /// Labels that know only the exits. Stepping them to rest is a plain Dijkstra.
    pub fn new(graph: &Graph) -> Self {
        let states = graph.state_count();
        let mut distance = vec![UNREACHED; states];
        for exit in graph.exits() {
            distance[exit.index()] = 0;
        }
        Self {
            distance,
            arrow: vec![None; states],
            suspects: Queue::new(states),
            seeds: Queue::new(states),
            frontier: graph.exits().iter().map(|&exit| (0, exit)).collect(),
            withdrawn: BTreeSet::new(),
        }
    }

    pub fn distance(&self, state: State) -> Option<u32> {
        Some(self.distance[state.index()]).filter(|&distance| distance != UNREACHED)
    }

    pub fn arrow(&self, state: State) -> Option<Arrow> {
        self.arrow[state.index()]
    }

    /// Notes that the moves out of `state` may have changed.
    pub fn suspect(&mut self, state: State) {
        self.suspects.push(state);
    }

    pub fn has_work(&self) -> bool {
        !(self.suspects.order.is_empty()
            && self.seeds.order.is_empty()
            && self.frontier.is_empty()
            && self.withdrawn.is_empty())
    }

    pub fn is_in_doubt(&self, state: State) -> bool {
        let withdrawn = self.distance(state).is_none() && self.arrow(state).is_some();
        withdrawn || self.suspects.holds[state.index()] || self.seeds.holds[state.index()]
    }

    /// Examines one state. Returns false if there was nothing to do.
    pub fn step(&mut self, graph: &Graph) -> bool {
        if let Some(state) = self.suspects.pop() {
            self.check_support(graph, state);
        } else if let Some(state) = self.seeds.pop() {
            if let Some((distance, arrow)) = self.best_move(graph, state) {
                self.offer(state, distance, arrow);
            }
        } else if let Some((distance, state)) = self.frontier.pop_first() {
            graph.for_moves_into(state, |from, arrow, cost| {
                self.offer(from, distance + cost, arrow)
            });
        } else if let Some(state) = self.withdrawn.pop_first() {
            self.arrow[state.index()] = None;
        } else {
            return false;
        }
        true
    }

    fn check_support(&mut self, graph: &Graph, state: State) {
        let held = self.distance[state.index()];
        let is_exit = held == 0;
        if is_exit {
            return;
        }
        match self.best_move(graph, state) {
            // On a grid most states have a second, equally short route, and the news stops there.
            Some((distance, arrow)) if distance == held => self.arrow[state.index()] = Some(arrow),
            // The better offer may rest on a state that is about to be withdrawn, so it must wait.
            Some((distance, arrow)) if distance < held => {
                if held != UNREACHED {
                    self.arrow[state.index()] = Some(arrow);
                }
                self.seeds.push(state);
            }
            _ if held != UNREACHED => self.withdraw(graph, state),
            _ => {}
        }
    }

    fn withdraw(&mut self, graph: &Graph, state: State) {
        let held = std::mem::replace(&mut self.distance[state.index()], UNREACHED);
        self.frontier.remove(&(held, state));
        if graph.is_solid(state) {
            // The edit has already made suspects of all that pointed here.
            self.arrow[state.index()] = None;
            return;
        }
        self.withdrawn.insert(state);
        self.seeds.push(state);
        graph.for_moves_into(state, |from, arrow, _| {
            if self.arrow(from) == Some(arrow) && self.distance(from).is_some() {
                self.suspects.push(from);
            }
        });
    }

    fn best_move(&self, graph: &Graph, state: State) -> Option<(u32, Arrow)> {
        graph
            .moves_from(state)
            .filter_map(|(arrow, to, cost)| Some((self.distance(to)? + cost, arrow)))
            .min()
    }

    /// Takes a shorter route, or an equal one with a lesser arrow. Because of that tie rule, the
    /// arrows at rest depend on the board alone and not on the order it was built in.
    fn offer(&mut self, state: State, distance: u32, arrow: Arrow) {
        let held = self.distance[state.index()];
        if (distance, Some(arrow)) >= (held, self.arrow(state)) {
            return;
        }
        self.arrow[state.index()] = Some(arrow);
        if distance < held {
            if held == UNREACHED {
                self.withdrawn.remove(&state);
            } else {
                self.frontier.remove(&(held, state));
            }
            self.distance[state.index()] = distance;
            self.frontier.insert((distance, state));
        }
    }
}
