//! A field's labels, and the work that remains to make them exact.
//!
//! Each state knows its *supports*: all the moves that give it its distance. Edits are repaired in one of two ways:
//! by an even [`front`], for the player to watch, or by a [`round`], which is far quicker. Whichever has begun takes
//! on all later edits until the field is at rest. Both accept a change of [`goals`] in the same way.

mod front;
mod front_loops;
mod goals;
mod round;
mod validate;

use std::collections::BTreeSet;

use self::round::{Round, SpareRound};
use super::journal::Journal;
use super::search::{Frontier, Width, fits_in_squares};
use super::terms::{FIRST_BASE, UNREACHED};
use super::{Arrow, Graph, Spread, State, build};
use crate::grid::Area;

/// Marks a state that has lost its supports and has yet to settle. The bits below this one hold its old arrow.
const WITHDRAWN: u8 = 8;
/// Beside [`WITHDRAWN`], marks a state that had no arrow to keep, because it was a goal.
const NO_ARROW: u8 = 16;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Labels {
    /// The label of a goal. No other state's is as low.
    base: u32,
    /// For each state, `base` plus the cost of its route.
    distance: Vec<u32>,
    /// A state's lowest support is its arrow, so arrows at rest depend on the board alone, not on its history.
    supports: Vec<u8>,
    marks: Vec<u8>,
    /// States whose moves have changed.
    edited: BTreeSet<State>,
    /// States that may have become goals, or ceased to be.
    changed_goals: BTreeSet<State>,
    /// The edited states that may now have a shorter route.
    hopeful: BTreeSet<State>,
    /// The withdrawn states, in order. The first `told` have stopped supporting their neighbours, and the
    /// first `seeded` have been seeded.
    withdrawn: Vec<State>,
    told: usize,
    seeded: usize,
    /// How many states are marked as withdrawn.
    unresolved: u32,
    frontier: Frontier,
    /// Whether the `edited` states are to get a round.
    wants_round: bool,
    round: Option<Box<Round>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    spare: SpareRound,
}

impl Labels {
    /// Exact labels, with no work to do.
    pub fn new(graph: &Graph) -> Self {
        let (distance, supports): (Vec<u32>, Vec<u8>) = build::labels(graph);
        Self {
            base: FIRST_BASE,
            supports,
            marks: vec![0; distance.len()],
            distance,
            edited: BTreeSet::new(),
            changed_goals: BTreeSet::new(),
            hopeful: BTreeSet::new(),
            withdrawn: Vec::new(),
            told: 0,
            seeded: 0,
            unresolved: 0,
            frontier: Frontier::new(Width::Narrow, graph),
            wants_round: false,
            round: None,
            spare: SpareRound::default(),
        }
    }

    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        let label: u32 = *self.distance.get(state.index())?;
        (label != UNREACHED).then_some(label.wrapping_sub(self.base))
    }

    /// The direction of the state's arrow. A pad's jump counts as the first.
    #[inline]
    pub fn way(&self, state: State) -> Option<u8> {
        match *self.supports.get(state.index())? {
            0 => {
                let marks: u8 = self.marks[state.index()];
                (marks / WITHDRAWN == 1).then_some(marks % WITHDRAWN)
            }
            supports => Some(supports.trailing_zeros() as u8),
        }
    }

    #[inline]
    pub fn arrow(&self, graph: &Graph, state: State) -> Option<Arrow> {
        let way: u8 = self.way(state)?;
        match graph.can_walk_off(state) {
            true => Some(Arrow(way)),
            false => (!graph.is_exit(state)).then_some(Arrow::JUMP),
        }
    }

    /// Chooses how the latest edits are to be repaired.
    pub fn choose(&mut self, graph: &Graph, spread: Spread) {
        self.wants_round = spread == Spread::Quickest && fits_in_squares(graph);
    }

    /// Notes that the ground or the goals of `area` have changed.
    pub fn suspect_area(&mut self, graph: &Graph, journal: &mut Journal, area: Area) {
        let cells = area.grown().cells_within(graph.size());
        for state in cells.flat_map(|cell| graph.states_at(cell)) {
            journal.note(state);
            self.edited.insert(state);
            self.edited.extend(graph.pads_into(state));
        }
        self.compact_withdrawn();
    }

    /// Notes that `state` may have become a goal, or ceased to be one.
    pub fn suspect_goal(&mut self, state: State) {
        self.changed_goals.insert(state);
    }

    /// Whether it is certain that an exit can be reached from `state`.
    #[inline]
    pub fn vouches_for(&self, graph: &Graph, state: State) -> bool {
        let is_withdrawing: bool = self.has_unchecked_edits() || self.told < self.withdrawn.len();
        !is_withdrawing
            && self.distance(state).is_some()
            && self.round.as_ref().is_none_or(|round| round.vouches_for(graph, state))
    }

    pub fn has_work(&self) -> bool {
        self.has_unchecked_edits() || self.round.is_some() || self.has_front()
    }

    /// Whether there are edits that repair has yet to look at.
    fn has_unchecked_edits(&self) -> bool {
        !self.edited.is_empty() || !self.changed_goals.is_empty()
    }

    pub fn is_stale(&self, graph: &Graph, state: State) -> bool {
        self.marks[state.index()] != 0
            || self.distance[state.index()] == UNREACHED && self.supports[state.index()] != 0
            || self.edited.contains(&state)
            || self.hopeful.contains(&state)
            || self.round.as_ref().is_some_and(|round| round.is_invalid(graph, state))
    }

    /// Examines at most `budget` states, and returns how many.
    pub fn work(&mut self, graph: &Graph, journal: &mut Journal, budget: u32) -> u32 {
        if self.round.is_none()
            && self.wants_round
            && self.has_unchecked_edits()
            && !self.has_front()
        {
            self.round = Some(Round::begin(graph, &mut self.spare));
        }
        let spent: u32 = match self.round.take() {
            Some(mut round) => {
                let spent: u32 = round.work(self, graph, journal, budget);
                match round.is_over() {
                    true => self.spare = SpareRound(Some(round)),
                    false => self.round = Some(round),
                }
                spent
            }
            None if self.has_work() => {
                self.spare.forget_supports();
                self.advance_front(graph, journal, budget)
            }
            None => 0,
        };
        self.wants_round &= self.has_unchecked_edits();
        spent
    }

    /// Whether a state that has no support has to give up its distance. A goal needs none.
    fn needs_support(&self, state: State) -> bool {
        ![UNREACHED, self.base].contains(&self.distance[state.index()])
    }
}

/// The mark of a state that has just lost these supports.
const fn withdrawn_from(supports: u8) -> u8 {
    WITHDRAWN | if supports == 0 { NO_ARROW } else { supports.trailing_zeros() as u8 }
}
