//! The field as a game uses it.

use std::collections::BTreeSet;

#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
use rustc_hash::FxHashSet;

use super::journal::Journal;
use super::repair::Labels;
use super::{Arrow, Graph, Ground, State};
use crate::grid::{Area, Cell, Direction};

/// The states that a tick of repair examines unless it is told otherwise. That takes a millisecond or two at most.
pub const DEFAULT_BUDGET: u32 = 65_536;

/// A budget of 0 stands for the default.
pub(crate) const fn budget_or_default(budget: u32) -> u32 {
    if budget == 0 { DEFAULT_BUDGET } else { budget }
}

/// The order in which repair reaches the cells. The field ends up the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Spread {
    /// An order that is chosen for speed. A graph that has pads, or is under 6 cells wide, always spreads evenly.
    #[default]
    Quickest,
    /// Outwards from the edit, as a front that players can watch. A large change takes a few times as long.
    Even,
}

/// What a walker should do where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The walker is on an exit.
    Leave,
    /// Walk to this neighbouring state.
    Step(State),
    /// The walker is on a pad, which moves it to this state.
    Jump(State),
    /// The arrow here is missing or no longer safe, and repair has not reached it yet.
    Wait,
}

/// Distances and arrows to the nearest exit, repaired a few states at a time.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::saved::StoredField", from = "super::saved::StoredField")
)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, Component)
)]
pub struct FlowField {
    pub(super) graph: Graph,
    pub(super) labels: Labels,
    /// Pads from which no exit can be reached. Always exact, since a jump cannot be undone.
    dead_pads: BTreeSet<State>,
    budget: u32,
    spread: Spread,
    pub(super) busiest_tick: u32,
    pub(super) edits: u64,
    journal: Journal,
}

/// A complete field with the [`DEFAULT_BUDGET`].
impl From<Graph> for FlowField {
    fn from(graph: Graph) -> Self {
        Self::new(graph, DEFAULT_BUDGET)
    }
}

impl FlowField {
    /// A complete field that will examine at most `budget` states in each tick of repair. 0 stands for the
    /// [`DEFAULT_BUDGET`].
    pub fn new(graph: Graph, budget: u32) -> Self {
        let mut field = Self {
            labels: Labels::new(&graph),
            journal: Journal::new(&graph),
            graph,
            dead_pads: BTreeSet::new(),
            budget: budget_or_default(budget),
            spread: Spread::default(),
            busiest_tick: 0,
            edits: 0,
        };
        field.find_dead_pads();
        field
    }

    /// The same field, with another way to [`Spread`].
    pub const fn with_spread(mut self, spread: Spread) -> Self {
        self.spread = spread;
        self
    }

    /// The board and its walkers' rules, as the field sees them.
    #[inline]
    pub const fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Changes the ground at once, and leaves the distances to [`repair`](Self::repair). A goal that is built
    /// over counts again once it is cleared.
    ///
    /// # Panics
    /// As [`Graph::set_ground`] does.
    #[track_caller]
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

    /// Changes the ground of many cells, each to its own.
    #[track_caller]
    pub fn edit_cells(&mut self, changes: &[(Cell, Ground)]) {
        let edits: u64 = self.edits;
        for &(cell, ground) in changes {
            if self.graph.size().contains(cell) && self.graph.ground(cell) != ground {
                self.change_ground(cell.into(), ground);
            }
        }
        if self.edits != edits {
            self.find_dead_pads();
        }
    }

    /// Makes the edits that would give this field the ground and the exits of `graph`.
    ///
    /// # Panics
    /// If `graph` has another size, other colours or other pads.
    #[track_caller]
    pub fn conform_to(&mut self, graph: &Graph) {
        self.take_ground_of(graph);
        self.set_goals(graph.exit_cells());
    }

    #[track_caller]
    pub(super) fn take_ground_of(&mut self, graph: &Graph) {
        assert!(
            graph.has_layout_of(&self.graph),
            "`graph` has another size, other colours or other pads"
        );
        self.edit_cells(&graph.changes_from(&self.graph));
    }

    /// The cells that the field leads to, which are its graph's exits.
    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.graph.exit_cells()
    }

    /// Makes these cells the only goals, and leaves the distances to [`repair`](Self::repair). Cells off the board
    /// are left out. It may be called in every frame, since it costs nothing more if no goal has changed.
    ///
    /// A goal that moves by up to about ten cells is followed at once: the old arrows lead on to it, and repair
    /// makes them exact from the goal outwards.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = Cell>) {
        let (mut wanted, mut changed): (FxHashSet<Cell>, Vec<Cell>) = Default::default();
        for cell in goals {
            wanted.insert(cell);
            if self.graph.add_exit(cell) {
                changed.push(cell);
            }
        }
        changed.extend(self.graph.remove_exits(|cell| !wanted.contains(&cell)));
        self.note_goals(&changed);
    }

    /// Adds a goal, as [`set_goals`](Self::set_goals) does.
    pub fn add_goal(&mut self, cell: Cell) {
        if self.graph.add_exit(cell) {
            self.note_goals(&[cell]);
        }
    }

    /// Removes a goal, if there is one at `cell`.
    pub fn remove_goal(&mut self, cell: Cell) {
        let gone: Vec<Cell> = self.graph.remove_exits(|exit| exit == cell);
        self.note_goals(&gone);
    }

    /// Removes the goal at `from` and adds one at `to`, as [`set_goals`](Self::set_goals) does.
    pub fn move_goal(&mut self, from: Cell, to: Cell) {
        if from != to {
            self.remove_goal(from);
        }
        self.add_goal(to);
    }

    /// Does one tick of repair, and returns how many states it examined.
    pub fn repair(&mut self) -> u32 {
        self.repair_up_to(self.budget)
    }

    pub(super) fn repair_up_to(&mut self, budget: u32) -> u32 {
        self.journal.advance();
        let spent = self.labels.work(&self.graph, &mut self.journal, budget);
        self.busiest_tick = self.busiest_tick.max(spent);
        spent
    }

    /// Finishes the repair now, whatever the budget.
    pub fn settle(&mut self) {
        self.journal.advance();
        self.labels.choose(&self.graph, Spread::Quickest);
        self.labels.work(&self.graph, &mut self.journal, u32::MAX);
    }

    /// The most work that one tick of repair may do, in states visited.
    pub const fn budget(&self) -> u32 {
        self.budget
    }

    /// Changes the [`budget`](Self::budget) from the next tick on. 0 stands for the [`DEFAULT_BUDGET`].
    pub const fn set_budget(&mut self, budget: u32) {
        self.budget = budget_or_default(budget);
    }

    /// The order in which repair reaches the cells.
    pub const fn spread(&self) -> Spread {
        self.spread
    }

    /// Changes the [`spread`](Self::spread) for later edits. A repair that is under way ends as it began.
    pub const fn set_spread(&mut self, spread: Spread) {
        self.spread = spread;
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
        let state: State = self.graph.own(state);
        !self.graph.is_solid(state) && self.labels.is_stale(&self.graph, state)
    }

    /// The most states that one tick of repair has examined.
    pub const fn busiest_tick(&self) -> u32 {
        self.busiest_tick
    }

    /// How many edits there have been, to the ground and to the goals, so that a cache can tell when the board has changed.
    pub const fn edits(&self) -> u64 {
        self.edits
    }

    /// The cost of the route to an exit. During a repair it may be stale, or missing for a while.
    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        self.labels.distance(state)
    }

    /// The arrow that repair last set, even if it now points into a wall. Walkers use [`next`](Self::next).
    #[inline]
    pub fn arrow(&self, state: State) -> Option<Arrow> {
        self.labels.arrow(&self.graph, state)
    }

    /// Where that arrow leads, if it is a step that is safe to take.
    #[inline(always)]
    pub(crate) fn step_from(&self, state: State) -> Option<(State, Direction)> {
        let way: u8 = self.labels.way(state)? % 8;
        let to: State = self.graph.ahead(state, way);
        let is_safe: bool =
            self.graph.steps()[state.index()] >> way & 1 == 1 && !self.is_dead_end(to);
        is_safe.then_some((to, Direction::ALL[usize::from(way)]))
    }

    /// What a walker in `state` should do now. It never steps into a wall, even during repair.
    #[inline(always)]
    pub fn next(&self, state: State) -> Next {
        if let Some((to, _)) = self.step_from(state) {
            return Next::Step(to);
        }
        if self.graph.is_open_exit(self.graph.own(state)) {
            return Next::Leave;
        }
        let jump: Option<Arrow> = self.arrow(state).filter(|&arrow| arrow == Arrow::JUMP);
        match jump.and_then(|jump| self.graph.follow(state, jump)) {
            Some((to, _)) if !self.is_dead_end(state) && !self.is_dead_end(to) => Next::Jump(to),
            _ => Next::Wait,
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

    #[track_caller]
    fn change_ground(&mut self, area: Area, ground: Ground) {
        self.graph.set_ground(area, ground);
        self.note_edit(area);
        for state in
            area.cells_within(self.graph.size()).flat_map(|cell| self.graph.states_at(cell))
        {
            if self.graph.is_exit(state) {
                self.labels.suspect_goal(state);
            }
        }
    }

    fn note_goals(&mut self, changed: &[Cell]) {
        for &cell in changed {
            self.note_edit(cell.into());
            for state in self.graph.states_at(cell) {
                self.labels.suspect_goal(state);
            }
        }
        if !changed.is_empty() {
            self.find_dead_pads();
        }
    }

    fn note_edit(&mut self, area: Area) {
        self.edits += 1;
        self.journal.advance();
        self.labels.choose(&self.graph, self.spread);
        self.labels.suspect_area(&self.graph, &mut self.journal, area);
    }

    fn find_dead_pads(&mut self) {
        if self.graph.pads().len() > 0 {
            let reaches_exit = self.graph.flood();
            self.dead_pads = self.graph.pads().filter(|pad| !reaches_exit[pad.index()]).collect();
        }
    }
}
