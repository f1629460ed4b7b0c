//! The field as the rest of the game uses it.

use std::collections::BTreeSet;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::repair::Labels;
use super::{Arrow, Graph, Ground, State};
use crate::grid::Area;

/// What a creep should do where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// It is on an exit.
    Leave,
    /// Walk to this neighbouring state.
    Step(State),
    /// It is on a pad, which moves it to this state.
    Jump(State),
    /// Its arrow is missing or no longer safe, and word has yet to arrive.
    Wait,
}

/// Distances and arrows to the nearest exit, repaired a few states at a time.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowField {
    graph: Graph,
    labels: Labels,
    /// Pads from which no exit can be reached. Always exact, since a jump cannot be taken back.
    dead_pads: BTreeSet<State>,
    budget: u32,
    busiest_tick: u32,
    edits: u64,
}

impl FlowField {
    /// A complete field that will examine at most `budget` states in each tick of repair.
    pub fn new(graph: Graph, budget: u32) -> Self {
        let labels = Labels::new(&graph);
        let mut field =
            Self { graph, labels, dead_pads: BTreeSet::new(), budget, busiest_tick: 0, edits: 0 };
        field.find_dead_pads();
        field.settle();
        field
    }

    pub const fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Changes the ground at once, and leaves the distances to [`repair`](Self::repair).
    pub fn edit(&mut self, area: Area, ground: Ground) {
        self.graph.set_ground(area, ground);
        self.edits += 1;
        for state in area.grown().cells().flat_map(|cell| self.graph.states_at(cell)) {
            self.labels.suspect(state);
            self.graph.pads_into(state).for_each(|pad| self.labels.suspect(pad));
        }
        self.find_dead_pads();
    }

    /// Does one tick of repair, and returns how many states it examined.
    pub fn repair(&mut self) -> u32 {
        let mut spent = 0;
        while spent < self.budget && self.labels.step(&self.graph) {
            spent += 1;
        }
        self.busiest_tick = self.busiest_tick.max(spent);
        spent
    }

    /// Finishes the repair now. This is for copies, such as a preview; the live field never does it.
    pub fn settle(&mut self) {
        while self.labels.step(&self.graph) {}
    }

    pub fn is_repairing(&self) -> bool {
        self.labels.has_work()
    }

    /// Whether repair has cast doubt on an open state and has yet to resolve it.
    pub fn awaits_repair(&self, state: State) -> bool {
        !self.graph.is_solid(state) && self.labels.is_in_doubt(state)
    }

    /// The most states that one tick of repair has examined.
    pub const fn busiest_tick(&self) -> u32 {
        self.busiest_tick
    }

    /// How many edits there have been, so that a cache can tell when the board has changed.
    pub const fn edits(&self) -> u64 {
        self.edits
    }

    /// The cost of the route to an exit. During a repair it may be stale, or missing for a while.
    pub fn distance(&self, state: State) -> Option<u32> {
        self.labels.distance(state)
    }

    /// The arrow as last told, even if it now points into a wall. Creeps use [`next`](Self::next).
    pub fn arrow(&self, state: State) -> Option<Arrow> {
        self.labels.arrow(state)
    }

    pub fn next(&self, state: State) -> Next {
        if self.distance(state) == Some(0) {
            return Next::Leave;
        }
        let Some(arrow) = self.arrow(state) else {
            return Next::Wait;
        };
        match self.graph.follow(state, arrow) {
            Some((to, _)) if self.dead_pads.contains(&to) || self.dead_pads.contains(&state) => {
                Next::Wait
            }
            Some((to, _)) if arrow.direction().is_some() => Next::Step(to),
            Some((to, _)) => Next::Jump(to),
            None => Next::Wait,
        }
    }

    /// Whether `state` is a pad from which no exit can be reached. This is never stale.
    pub fn is_dead_end(&self, state: State) -> bool {
        self.dead_pads.contains(&state)
    }

    /// `start` and the states that follow it, up to an exit or a place to wait.
    pub fn route(&self, start: State) -> impl Iterator<Item = State> {
        std::iter::successors(Some(start), |&state| match self.next(state) {
            Next::Step(to) | Next::Jump(to) => Some(to),
            Next::Leave | Next::Wait => None,
        })
    }

    fn find_dead_pads(&mut self) {
        if self.graph.pads().len() > 0 {
            let reaches_exit = self.graph.flood();
            self.dead_pads = self.graph.pads().filter(|pad| !reaches_exit[pad.index()]).collect();
        }
    }
}
