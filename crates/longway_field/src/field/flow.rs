//! The field as the rest of the game uses it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::repair::Labels;
use super::{Arrow, Graph, Ground, State};
use crate::grid::{Area, Cell};

/// What a creep should do where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The creep is on an exit.
    Leave,
    /// Walk to this neighbouring state.
    Step(State),
    /// The creep is on a pad, which moves it to this state.
    Jump(State),
    /// The arrow here is missing or no longer safe, and repair has not reached it yet.
    Wait,
}

/// Distances and arrows to the nearest exit, repaired a few states at a time.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct FlowField {
    graph: Graph,
    labels: Labels,
    /// Pads from which no exit can be reached. Always exact, since a jump cannot be undone.
    dead_pads: BTreeSet<State>,
    budget: u32,
    busiest_tick: u32,
    edits: u64,
    journal: Journal,
}

/// The data needed to restore a field, given the field that it began as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct SavedField {
    changes: Vec<(Cell, Ground)>,
    /// `None` when no repair is under way, since the labels then follow from the board.
    labels: Option<Labels>,
    budget: u32,
    busiest_tick: u32,
    edits: u64,
}

impl SavedField {
    /// The saved form of the field that `origin` becomes once it is edited into `graph` and repaired.
    pub fn at_rest(origin: &FlowField, graph: &Graph, budget: u32) -> Self {
        let changes = graph.changes_from(&origin.graph);
        Self { changes, labels: None, budget, busiest_tick: 0, edits: 0 }
    }

    pub const fn budget(&self) -> u32 {
        self.budget
    }

    /// Checks a field from a file: its board must be `graph`, and its repair must keep the field's rules.
    pub fn validate(&self, origin: &FlowField, graph: &Graph) -> Result<(), &'static str> {
        if self.changes != graph.changes_from(&origin.graph) {
            return Err("its walls are not the board's");
        }
        if self.budget == 0 || self.edits > u64::MAX / 2 {
            return Err("a figure is out of range");
        }
        self.labels.as_ref().map_or(Ok(()), |labels| labels.validate(graph))
    }
}

impl FlowField {
    /// A complete field that will examine at most `budget` states in each tick of repair.
    pub fn new(graph: Graph, budget: u32) -> Self {
        let (labels, journal) = (Labels::new(&graph), Journal::new(&graph));
        let dead_pads = BTreeSet::new();
        let mut field =
            Self { graph, labels, dead_pads, budget, busiest_tick: 0, edits: 0, journal };
        field.find_dead_pads();
        field
    }

    /// Saves the field as its changes from `origin`, which is the field as it was first made.
    #[doc(hidden)]
    pub fn save(&self, origin: &Self) -> SavedField {
        SavedField {
            changes: self.graph.changes_from(&origin.graph),
            labels: self.is_repairing().then(|| self.labels.clone()),
            budget: self.budget,
            busiest_tick: self.busiest_tick,
            edits: self.edits,
        }
    }

    /// The field that [`save`](Self::save) was called on, given the same `origin`.
    #[doc(hidden)]
    pub fn restore(origin: &Self, save: SavedField) -> Self {
        let SavedField { changes, labels, budget, busiest_tick, edits } = save;
        let mut field = Self { budget, busiest_tick, ..origin.clone() };
        field.edit_cells(&changes);
        match labels {
            Some(labels) => field.labels = labels,
            None => field.settle(),
        }
        Self { edits, ..field }
    }

    /// The board and its walkers' rules, as the field sees them.
    #[inline]
    pub const fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Changes the ground at once, and leaves the distances to [`repair`](Self::repair).
    pub fn edit(&mut self, area: Area, ground: Ground) {
        let spares_pads = match ground {
            Ground::SOLID => self.graph.pads().len() == 0 || self.graph.has_local_bypass(area),
            _ => self.dead_pads.is_empty(),
        };
        self.change_ground(area, ground);
        if !spares_pads {
            self.find_dead_pads();
        }
    }

    /// Makes the edits that would turn this field's board into `graph`.
    pub fn conform_to(&mut self, graph: &Graph) {
        self.edit_cells(&graph.changes_from(&self.graph));
    }

    /// Does one tick of repair, and returns how many states it examined.
    pub fn repair(&mut self) -> u32 {
        self.repair_up_to(self.budget)
    }

    pub(super) fn repair_up_to(&mut self, budget: u32) -> u32 {
        self.journal.version += 1;
        let spent = self.labels.work(&self.graph, &mut self.journal, budget);
        self.busiest_tick = self.busiest_tick.max(spent);
        spent
    }

    /// Finishes the repair now. This is for copies, such as a preview; the live field never does it.
    pub fn settle(&mut self) {
        self.journal.version += 1;
        self.labels.expect_budget(&self.graph, u32::MAX);
        self.labels.work(&self.graph, &mut self.journal, u32::MAX);
    }

    /// The most work that one tick of repair may do, in states visited.
    pub const fn budget(&self) -> u32 {
        self.budget
    }

    /// Changes the [`budget`](Self::budget) from the next tick on.
    ///
    /// Word of an edit that is made under a budget of less than 512 spreads as an even front, for players to
    /// watch. Under a larger one, repair takes a much quicker way, unless the graph has pads.
    pub const fn set_budget(&mut self, budget: u32) {
        self.budget = budget;
    }

    /// A counter that rises with each edit and each tick of repair.
    #[inline]
    pub const fn version(&self) -> u32 {
        self.journal.version
    }

    /// Rectangles, as their first and last cells, that cover all that has changed since `version`.
    /// They may overlap, and reach beyond the board.
    pub fn changed_since(&self, version: u32) -> impl Iterator<Item = (Cell, Cell)> {
        // A change at a pad's landing changes the pad too, however far away it is.
        let pads = self.graph.pads().filter(move |_| version < self.version());
        let pads = pads.map(|pad| (self.graph.cell(pad), self.graph.cell(pad)));
        self.journal.since(version, &self.graph).chain(pads)
    }

    /// Whether the field can tell for certain that an exit can be reached from `state`.
    #[doc(hidden)]
    #[inline]
    pub fn vouches_for(&self, state: State) -> bool {
        self.labels.vouches_for(&self.graph, state)
    }

    /// Whether an edit has left work for later ticks.
    #[inline]
    pub fn is_repairing(&self) -> bool {
        self.labels.has_work()
    }

    /// Whether `state` is open and repair has yet to confirm its distance.
    #[inline]
    pub fn awaits_repair(&self, state: State) -> bool {
        !self.graph.is_solid(state) && self.labels.is_stale(&self.graph, state)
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
    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        self.labels.distance(state)
    }

    /// The arrow that repair last set, even if it now points into a wall. Creeps use [`next`](Self::next).
    #[inline]
    pub fn arrow(&self, state: State) -> Option<Arrow> {
        self.labels.arrow(&self.graph, state)
    }

    /// What a walker in `state` should do now. It never steps into a wall, even during repair.
    #[inline(always)]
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
    #[inline]
    pub fn is_dead_end(&self, state: State) -> bool {
        self.dead_pads.contains(&state)
    }

    /// `start` and the states that follow it, up to an exit or a place to wait.
    #[inline]
    pub fn route(&self, start: State) -> impl Iterator<Item = State> {
        let route = std::iter::successors(Some(start), |&state| match self.next(state) {
            Next::Step(to) | Next::Jump(to) => Some(to),
            Next::Leave | Next::Wait => None,
        });
        // The arrows of a doctored save could loop.
        route.take(self.graph.state_count())
    }

    fn change_ground(&mut self, area: Area, ground: Ground) {
        self.graph.set_ground(area, ground);
        self.labels.expect_budget(&self.graph, self.budget);
        self.edits += 1;
        self.journal.version += 1;
        for state in area.grown().cells().flat_map(|cell| self.graph.states_at(cell)) {
            self.journal.note(state);
            self.labels.suspect(state);
            for pad in self.graph.pads_into(state) {
                self.labels.suspect(pad);
            }
        }
    }

    fn edit_cells(&mut self, changes: &[(Cell, Ground)]) {
        for &(cell, ground) in changes.iter() {
            self.change_ground(cell.into(), ground);
        }
        if !changes.is_empty() {
            self.find_dead_pads();
        }
    }

    fn find_dead_pads(&mut self) {
        if self.graph.pads().len() > 0 {
            let reaches_exit = self.graph.flood();
            self.dead_pads = self.graph.pads().filter(|pad| !reaches_exit[pad.index()]).collect();
        }
    }
}
