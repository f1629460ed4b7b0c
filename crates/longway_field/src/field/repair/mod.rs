//! Ramalingam and Reps' incremental shortest paths, cut into steps of one state each.
//!
//! Each state knows its *supports*: all the moves that give it its distance. A step always runs
//! the first of these phases that has work:
//!
//! 1. **Withdraw.** A state that has lost its last support loses its distance, and stops supporting
//!    others. It keeps its arrow, for creeps to follow meanwhile.
//! 2. **Seed.** Each withdrawn state takes the best offer of its neighbours, if they have one.
//! 3. **Settle.** Dijkstra's algorithm spreads from the seeds.
//! 4. **Sweep.** States that were never reached are in a sealed pocket, and lose their arrows.
//!
//! That order is what keeps arrows free of loops however edits overlap. Whenever withdrawing is
//! over, each state that has a distance leads downhill to an exit, and only then do seeding and
//! settling point arrows at such states. Withdrawing turns an arrow only downhill among the same
//! states. So no new arrow leads back to where it starts.
//!
//! This spreads as an even *front*, for the player to watch. Under a budget that is too large to watch, an edit
//! first gets a round of [`shift`], which is far quicker and usually leaves the front nothing to do.

mod shift;
mod spreading;
mod validate;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::shift::{Round, SpareRound};
use super::frontier::Frontier;
use super::journal::Journal;
use super::terms::UNREACHED;
use super::{Arrow, Graph, State, build};

/// With this budget or more, too much changes in a tick for anyone to follow it.
const MIN_SHIFTING_BUDGET: u32 = 512;

/// Marks a state that is withdrawn and has yet to settle. The bits below this one hold its old arrow.
const WITHDRAWN: u8 = 8;

/// Distances and arrows, with the work that remains to make them exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Labels {
    distance: Vec<u32>,
    /// A state's lowest support is its arrow, so arrows at rest depend on the board alone, not on its history.
    supports: Vec<u8>,
    marks: Vec<u8>,
    /// States whose moves have changed.
    edited: BTreeSet<State>,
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
    may_shift: bool,
    /// The front waits while there is a round.
    round: Option<Box<Round>>,
    #[serde(skip)]
    spare: SpareRound,
}

impl Labels {
    /// Exact labels, with no work to do.
    pub fn new(graph: &Graph) -> Self {
        let distance = build::distances(graph);
        Self {
            supports: build::supports(graph, &distance),
            marks: vec![0; distance.len()],
            distance,
            edited: BTreeSet::new(),
            hopeful: BTreeSet::new(),
            withdrawn: Vec::new(),
            told: 0,
            seeded: 0,
            unresolved: 0,
            frontier: Frontier::default(),
            may_shift: false,
            round: None,
            spare: SpareRound::default(),
        }
    }

    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        Some(self.distance[state.index()]).filter(|&distance| distance != UNREACHED)
    }

    #[inline]
    pub fn arrow(&self, graph: &Graph, state: State) -> Option<Arrow> {
        let way = match self.supports[state.index()] {
            0 => {
                let marks = self.marks[state.index()];
                (marks & WITHDRAWN != 0).then_some(marks % WITHDRAWN)?
            }
            supports => supports.trailing_zeros() as u8,
        };
        Some(if graph.can_walk_off(state) { Arrow(way) } else { Arrow::JUMP })
    }

    /// Chooses how the latest edits are to be repaired.
    pub fn expect_budget(&mut self, graph: &Graph, budget: u32) {
        self.may_shift = budget >= MIN_SHIFTING_BUDGET && Round::suits(graph);
    }

    /// Notes that the moves out of `state` may have changed.
    pub fn suspect(&mut self, state: State) {
        self.edited.insert(state);
        // Without this, continuous edits would make the list grow for ever.
        if self.seeded > 2 * self.marks.len() {
            let mut done = Vec::from_iter(self.withdrawn.drain(..self.seeded));
            done.retain(|state| self.marks[state.index()] & WITHDRAWN != 0);
            done.sort_unstable();
            done.dedup();
            self.told = self.told - self.seeded + done.len();
            self.seeded = done.len();
            self.withdrawn.splice(..0, done);
        }
    }

    /// Whether it is certain that an exit can be reached from `state`.
    #[inline]
    pub fn vouches_for(&self, graph: &Graph, state: State) -> bool {
        let is_withdrawing = !self.edited.is_empty() || self.told < self.withdrawn.len();
        !is_withdrawing
            && self.distance(state).is_some()
            && self
                .round
                .as_ref()
                .is_none_or(|round| !round.is_invalidating() && !round.is_invalid(graph, state))
    }

    pub fn has_work(&self) -> bool {
        !self.edited.is_empty() || self.round.is_some() || self.has_front()
    }

    fn has_front(&self) -> bool {
        !self.hopeful.is_empty() || !self.withdrawn.is_empty() || !self.frontier.is_empty()
    }

    pub fn is_stale(&self, graph: &Graph, state: State) -> bool {
        self.marks[state.index()] & WITHDRAWN != 0
            || self.edited.contains(&state)
            || self.hopeful.contains(&state)
            || self.round.as_ref().is_some_and(|round| {
                round.has_yet_to_check(state) || round.is_invalid(graph, state)
            })
    }

    /// Examines at most `budget` states, and returns how many.
    pub fn work(&mut self, graph: &Graph, journal: &mut Journal, budget: u32) -> u32 {
        let mut left = budget;
        while left > 0
            && let Some(mut round) = self.round.take().or_else(|| self.begin_round(graph))
        {
            left -= round.work(self, graph, journal, left);
            if round.is_over() {
                self.spare = SpareRound(Some(round));
            } else {
                self.round = Some(round);
            }
        }
        if left > 0 {
            left -= self.advance_front(graph, journal, left);
        }
        self.may_shift &= !self.edited.is_empty();
        budget - left
    }

    fn begin_round(&mut self, graph: &Graph) -> Option<Box<Round>> {
        let is_due = self.may_shift && !self.edited.is_empty() && !self.has_front();
        is_due.then(|| Round::begin(graph, std::mem::take(&mut self.edited), &mut self.spare))
    }

    fn advance_front(&mut self, graph: &Graph, journal: &mut Journal, budget: u32) -> u32 {
        let mut left = budget;
        let examine = |state: State, left: &mut u32, journal: &mut Journal| {
            journal.note(state);
            *left -= 1;
        };
        while left > 0
            && let Some(state) = self.edited.pop_first()
        {
            examine(state, &mut left, journal);
            self.check_supports(graph, state);
        }
        left -= self.spread_invalidation(graph, journal, left);
        left -= self.seed_withdrawn(graph, journal, left);
        while left > 0
            && let Some(state) = self.hopeful.pop_first()
        {
            examine(state, &mut left, journal);
            self.seed(graph, state);
        }
        while left > 0 && self.frontier.turn_to_work() {
            left -= self.settle_band(graph, journal, left);
        }
        left -= self.sweep(journal, left);
        if self.unresolved == 0 && self.seeded == self.withdrawn.len() && self.frontier.is_empty() {
            self.withdrawn = Vec::new();
            self.told = 0;
            self.seeded = 0;
            self.frontier = Frontier::default();
        }
        budget - left
    }

    /// The supports of an edited state.
    fn find_supports(&mut self, graph: &Graph, state: State) -> u8 {
        let held = self.distance[state.index()];
        let mut supports = 0;
        for (arrow, to, cost) in graph.moves_from(state) {
            let offer = self.distance[to.index()].saturating_add(cost);
            supports |= if offer <= held && held != UNREACHED { arrow.bit() } else { 0 };
            // A better offer may depend on a state that is about to be withdrawn, so it must wait.
            if offer < held {
                self.hopeful.insert(state);
            }
        }
        supports
    }

    fn check_supports(&mut self, graph: &Graph, state: State) {
        let (before, supports) = (self.supports[state.index()], self.find_supports(graph, state));
        self.supports[state.index()] = supports;
        if supports == 0 && before != 0 {
            self.withdraw(state, before.trailing_zeros() as u8);
        }
        if graph.is_solid(state) {
            let marks = std::mem::take(&mut self.marks[state.index()]);
            self.unresolved -= u32::from(marks & WITHDRAWN != 0);
        }
    }

    #[inline]
    fn withdraw(&mut self, state: State, way: u8) {
        self.distance[state.index()] = UNREACHED;
        self.unresolved += u32::from(
            std::mem::replace(&mut self.marks[state.index()], WITHDRAWN | (way % 8)) == 0,
        );
        self.withdrawn.push(state);
    }

    /// A neighbour that is withdrawn will make its offer itself, when its distance is final.
    fn seed(&mut self, graph: &Graph, state: State) {
        let held = self.distance[state.index()];
        for (arrow, to, cost) in graph.moves_from(state) {
            if self.marks[to.index()] == 0
                && let Some(beyond) = self.distance(to)
            {
                self.offer(state, beyond + cost, arrow);
            }
        }
        if self.distance[state.index()] < held {
            self.frontier.seed(state, self.distance[state.index()]);
        }
    }

    /// Offers `distance` to `state`, and returns whether that is shorter than what the state had.
    #[inline]
    fn offer(&mut self, state: State, distance: u32, arrow: Arrow) -> bool {
        let held = self.distance[state.index()];
        if distance < held {
            self.distance[state.index()] = distance;
            self.supports[state.index()] = arrow.bit();
        } else if distance == held {
            self.supports[state.index()] |= arrow.bit();
        }
        distance < held
    }
}
