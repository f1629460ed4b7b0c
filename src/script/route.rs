//! A tour, cell by cell.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Script;
use crate::field::{Arrow, Graph, State};
use crate::grid::{Area, Cell, Direction, Fixed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub start: State,
    pub moves: VecDeque<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub act: Act,
    /// Where the raider is afterwards.
    pub to: State,
    /// In the field's units.
    pub cost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Step,
    Jump,
    Do(usize),
}

/// An objective on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub objective: usize,
    pub at: State,
    /// The cost of the route up to this stop.
    pub arrival: u64,
}

impl Route {
    pub const fn new(start: State) -> Self {
        Self { start, moves: VecDeque::new() }
    }

    pub fn end(&self) -> State {
        self.moves.back().map_or(self.start, |last| last.to)
    }

    pub fn cost(&self) -> u64 {
        self.moves.iter().map(|step| u64::from(step.cost)).sum()
    }

    pub fn jumps(&self) -> u32 {
        self.moves.iter().filter(|step| step.act == Act::Jump).count() as u32
    }

    /// Each move, with the state that it starts from and the cost of all before it.
    pub fn walk(&self) -> impl Iterator<Item = (State, Move, u64)> {
        self.moves.iter().scan((self.start, 0), |at, &step| {
            let (from, spent) = *at;
            *at = (step.to, spent + u64::from(step.cost));
            Some((from, step, spent))
        })
    }

    pub fn stops(&self) -> impl Iterator<Item = Stop> {
        self.walk().filter_map(|(at, step, arrival)| match step.act {
            Act::Do(objective) => Some(Stop { objective, at, arrival }),
            Act::Step | Act::Jump => None,
        })
    }

    /// Whether making `area` solid would break the route.
    pub fn crosses(&self, area: Area, graph: &Graph) -> bool {
        self.broken_steps(area, graph).next().is_some()
    }

    /// The positions of the moves that making `area` solid would break.
    pub(super) fn broken_steps(&self, area: Area, graph: &Graph) -> impl Iterator<Item = usize> {
        // Finding a state's cell is slow, so the states outside the area's rows are passed over first.
        let size = graph.size();
        let on_board = |x: i32, y: i32| Cell::new(x, y.clamp(0, size.height - 1));
        let firsts = graph.states_at(on_board(0, area.corner.y - 1));
        let lasts = graph.states_at(on_board(size.width - 1, area.corner.y + area.side));
        let rows = Vec::from_iter(firsts.zip(lasts));
        let is_near =
            move |state: State| rows.iter().any(|&(first, last)| (first..=last).contains(&state));
        let is_broken = move |&(_, (from, step, _)): &(usize, (State, Move, u64))| {
            is_near(from)
                && step.act == Act::Step
                && area.meets(graph.cell(from), graph.cell(step.to))
        };
        self.walk().enumerate().filter(is_broken).map(|(index, _)| index)
    }

    /// Takes the first move, and leaves the rest of the route.
    pub fn advance(&mut self) -> Option<Move> {
        let step: Move = self.moves.pop_front()?;
        self.start = step.to;
        Some(step)
    }

    /// Updates the costs of the route's steps, after the ground has changed.
    pub fn reprice(&mut self, graph: &Graph) {
        let mut from = graph.cell(self.start);
        for step in &mut self.moves {
            let to = graph.cell(step.to);
            // A door that is still shut will be plain floor.
            if let (Act::Step, Some(direction), true) =
                (step.act, Direction::between(from, to), graph.is_open(from))
            {
                step.cost = graph.cost(graph.ground(from), direction).into();
            }
            from = to;
        }
    }

    /// Adds the moves of a path that was found on `graph`.
    pub fn follow(&mut self, arrows: &[Arrow], graph: &Graph) {
        for &arrow in arrows {
            let (to, cost) =
                graph.follow(self.end(), arrow).expect("the path was found on this graph");
            let act = if arrow.direction().is_some() { Act::Step } else { Act::Jump };
            self.moves.push_back(Move { act, to, cost });
        }
    }

    pub(super) fn complete(&mut self, objective: usize, script: &Script, speed: Fixed) {
        let cost = script.objectives[objective].cost(speed);
        self.moves.push_back(Move { act: Act::Do(objective), to: self.end(), cost });
    }
}
