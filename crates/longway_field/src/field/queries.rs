//! Questions about a board or a field, asked by cell or by position.

use std::borrow::Cow;

#[cfg(feature = "bevy")]
use bevy_math::Dir2;
use glam::Vec2;

use super::{Arrow, FlowField, Graph, Next, Scan, State};
use crate::grid::{Area, Cell};

/// A path's search checks whether it is done after this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 256;

/// Whether a walker has a way to go, and if not, why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Status {
    /// It is on its way.
    Walking,
    /// It is inside a wall, and is being led out.
    Buried,
    /// It is on a goal.
    Arrived,
    /// It is on a pad, and has to [jump](Next::Jump).
    OnPad,
    /// Repair has yet to reach it.
    Waiting,
    /// Walls cut it off from every goal.
    NoRoute,
    /// There is no goal, or each is inside a wall.
    #[default]
    NoGoal,
    /// It is off the board.
    OffBoard,
}

/// A shortest way from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Every cell on the way, both ends too.
    pub cells: Vec<Cell>,
    /// What it costs, where a step over floor is [`STRAIGHT`](super::STRAIGHT).
    pub cost: u32,
}

impl FlowField {
    /// The cell to head for from `position`, which is in cells: `(0.5, 0.5)` is the middle of the first, and `y`
    /// runs down the rows. The graph's first colour is used.
    ///
    /// An agent that moves less than half a cell at a time towards its middle never enters a solid cell. One
    /// that has been built on is led out to the nearest open cell. `None` means that it should stand still, and
    /// [`status_at`](Self::status_at) says why.
    #[inline]
    pub fn cell_ahead(&self, position: Vec2) -> Option<Cell> {
        let here = Cell::containing(position);
        let state: State = self.graph.state(here, 0);
        match self.step_from(state) {
            Some((_, direction)) => Some(here.step(direction)),
            None if state != State::NOWHERE && self.graph.is_solid(state) => self.way_out(here),
            None => None,
        }
    }

    /// The way from `position` to the middle of the [cell ahead](Self::cell_ahead).
    /// [`Steering`](crate::crowd::Steering) gives a straighter one.
    #[cfg(feature = "bevy")]
    #[inline]
    pub fn direction_at(&self, position: Vec2) -> Option<Dir2> {
        Dir2::new(self.cell_ahead(position)?.middle() - position).ok()
    }

    /// Whether an agent at `position` has a way to go, and if not, why.
    #[inline]
    pub fn status_at(&self, position: Vec2) -> Status {
        let here = Cell::containing(position);
        let state: State = self.graph.state(here, 0);
        match self.next(state) {
            Next::Step(_) => Status::Walking,
            Next::Leave => Status::Arrived,
            Next::Jump(_) => Status::OnPad,
            Next::Wait if !self.graph.size().contains(here) => Status::OffBoard,
            Next::Wait if !self.graph.is_open(here) => Status::Buried,
            Next::Wait if self.graph.open_exits().next().is_none() => Status::NoGoal,
            Next::Wait if self.is_repairing() => Status::Waiting,
            Next::Wait => Status::NoRoute,
        }
    }

    /// The cell nearest to `cell`, as the crow flies, from which a goal can be reached. During a repair, it goes by
    /// the distances so far.
    pub fn nearest_with_route(&self, cell: Cell) -> Option<Cell> {
        self.graph
            .nearest(cell, |state| !self.graph.is_solid(state) && self.distance(state).is_some())
    }

    /// Of the open cells in the nearest ring round `buried` that has any, the one with the shortest route.
    #[inline(never)]
    fn way_out(&self, buried: Cell) -> Option<Cell> {
        let size = self.graph.size();
        let rings =
            if self.graph.kinds().open_cells() == 0 { 0 } else { size.width.max(size.height) };
        (0..rings).find_map(|inside| {
            let around = ring_round(buried, inside).filter(|&cell| self.graph.is_open(cell));
            around.min_by_key(|&cell| self.distance(self.graph.state(cell, 0)).unwrap_or(u32::MAX))
        })
    }
}

impl Graph {
    /// A shortest path between two cells, if there is one. It starts in the first colour, and exits count as plain cells.
    ///
    /// This is a search of its own, with no budget. At worst it takes as long as building a field.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Path> {
        let board: Cow<Self> = self.without_exits();
        let (scan, end) = board.scan_towards(from, to)?;
        let end: State = end?;
        let arrows: Vec<Arrow> = scan.path(&board, end);
        let cells = board.trace(self.state(from, 0), &arrows).map(|state| self.cell(state));
        Some(Path { cells: [from].into_iter().chain(cells).collect(), cost: scan.distance(end)? })
    }

    /// The cell nearest to `to`, as the crow flies, that a walker can reach from `from`. That is `to` itself if there
    /// is a [`path`](Self::path), and nothing if `from` is solid.
    pub fn nearest_reachable(&self, from: Cell, to: Cell) -> Option<Cell> {
        match self.without_exits().scan_towards(from, to)? {
            (_, Some(_)) => Some(to),
            (scan, None) => self.nearest(to, |state| scan.distance(state).is_some()),
        }
    }

    /// The open cell nearest to `cell`, as the crow flies.
    pub fn nearest_open(&self, cell: Cell) -> Option<Cell> {
        self.nearest(cell, |state| !self.is_solid(state))
    }

    /// The states that `arrows` lead through from `start`, as far as they are legal.
    pub(crate) fn trace(&self, start: State, arrows: &[Arrow]) -> impl Iterator<Item = State> {
        arrows.iter().scan(start, |state, &arrow| {
            (*state, _) = self.follow(*state, arrow)?;
            Some(*state)
        })
    }

    /// A scan that has gone far enough, and the state in which it gets to `to` the soonest.
    fn scan_towards(&self, from: Cell, to: Cell) -> Option<(Scan, Option<State>)> {
        let mut scan: Scan = self.is_open(from).then(|| Scan::quickest(self, &[]))?;
        scan.restart(self, self.state(from, 0));
        loop {
            let reached =
                self.states_at(to).filter_map(|state| Some((scan.distance(state)?, state)));
            let end: Option<State> = reached.min().map(|(_, state)| state);
            if end.map_or_else(|| scan.is_finished(), |end| scan.has_settled(end)) {
                return Some((scan, end));
            }
            scan.step(self, STEPS_BETWEEN_CHECKS);
        }
    }

    /// The cell nearest to `target` that has a state which `is_wanted`. Of equally near ones, the first in reading order.
    fn nearest(&self, target: Cell, is_wanted: impl Fn(State) -> bool) -> Option<Cell> {
        let size = self.size();
        let rank = |cell: &Cell| {
            let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
            (square(cell.x, target.x).saturating_add(square(cell.y, target.y)), cell.y, cell.x)
        };
        let is_wanted = |cell: &Cell| self.states_at(*cell).any(&is_wanted);
        if !size.contains(target) {
            return size.cells().filter(is_wanted).min_by_key(rank);
        }
        let mut best: Option<Cell> = Some(target).filter(is_wanted);
        for inside in 0..size.width.max(size.height) {
            if best.is_some_and(|best| rank(&best).0 < (inside as u64 + 1).pow(2)) {
                break;
            }
            best = ring_round(target, inside).filter(is_wanted).chain(best).min_by_key(rank);
        }
        best
    }
}

/// The cells that touch the square which reaches `inside` cells from `middle` in each direction.
fn ring_round(middle: Cell, inside: i32) -> impl Iterator<Item = Cell> {
    Area::new(middle.offset(-inside, -inside), 2 * inside + 1).ring()
}
