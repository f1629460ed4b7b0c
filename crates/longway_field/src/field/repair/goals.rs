//! Accepting a change of goals.
//!
//! When a goal moves, every distance changes, but every old route is still a good one: it leads to where the goal
//! was, and a short *trail* leads on from there. So the labels stay as they are, and the `base` that they are counted
//! from falls by the cost of that trail. No label then has to rise, and no arrow is lost. What is left is to spread the
//! shorter routes from the goal outwards, nearest first.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Labels, withdrawn_from};
use crate::field::journal::Journal;
use crate::field::{Arrow, Graph, State};

/// The search for a trail gives up after this many states, which is about ten cells in each direction.
const MAX_TRAIL_SEARCH: usize = 512;
/// A lower base has to spread from every goal. If fewer than one goal in this many has moved, it is less work to
/// repair only the routes that led to those.
const GOALS_PER_MOVED_GOAL: usize = 8;

#[derive(Clone, Copy)]
struct TrailStep {
    from: State,
    arrow: Arrow,
    to: State,
    cost: u32,
}

impl Labels {
    /// Returns the states that have a new distance to pass on, or `None` if the labels had to be made afresh. No
    /// state may be about to lose its distance.
    ///
    /// An old goal with no trail is left with no support, so that repair withdraws it like any other state.
    pub(super) fn accept_goals(
        &mut self,
        graph: &Graph,
        journal: &mut Journal,
    ) -> Option<Vec<State>> {
        let (mut arrived, mut retired): (Vec<State>, Vec<State>) = (Vec::new(), Vec::new());
        for state in std::mem::take(&mut self.changed_goals) {
            self.suspect_area(graph, journal, graph.cell(state).into());
            match (graph.is_open_exit(state), self.distance[state.index()] == self.base) {
                (true, false) => arrived.push(state),
                (false, true) => retired.push(state),
                _ => {}
            }
        }
        let mut trails: Vec<Vec<TrailStep>> = Vec::new();
        if !arrived.is_empty() && retired.len() * GOALS_PER_MOVED_GOAL >= graph.exits().len() {
            trails.extend(retired.iter().filter_map(|&state| trail_from(graph, state)));
        }
        let cost = |trail: &Vec<TrailStep>| trail.iter().map(|step| step.cost).sum::<u32>();
        match trails.iter().map(cost).max() {
            // This comes once in about a million steps of a goal.
            Some(fall) if fall > self.base => {
                *self = Self::new(graph);
                journal.note_everything();
                return None;
            }
            Some(fall) => {
                self.base -= fall;
                arrived = graph.open_exits().collect();
                journal.note_everything();
            }
            None => {
                for state in retired {
                    self.distance[state.index()] += 1;
                }
            }
        }
        for &goal in &arrived {
            self.distance[goal.index()] = self.base;
            self.supports[goal.index()] = 0;
            if self.marks[goal.index()] != 0 {
                self.marks[goal.index()] = withdrawn_from(0);
            }
        }
        for TrailStep { from, arrow, to, cost } in trails.into_iter().flatten() {
            self.offer(from, self.distance[to.index()] + cost, arrow);
            arrived.push(from);
        }
        Some(arrived)
    }
}

/// The fewest moves from `start` to a goal, the last move first.
fn trail_from(graph: &Graph, start: State) -> Option<Vec<TrailStep>> {
    let mut came_by: FxHashMap<State, TrailStep> = FxHashMap::default();
    let mut open: VecDeque<State> = VecDeque::from([start]);
    while let Some(from) = open.pop_front().filter(|_| came_by.len() < MAX_TRAIL_SEARCH) {
        for (arrow, to, cost) in graph.moves_from(from) {
            let step = TrailStep { from, arrow, to, cost };
            if graph.is_open_exit(to) {
                let before = |step: &TrailStep| came_by.get(&step.from).copied();
                return Some(std::iter::successors(Some(step), before).collect());
            }
            if to != start && !came_by.contains_key(&to) {
                came_by.insert(to, step);
                open.push_back(to);
            }
        }
    }
    None
}
