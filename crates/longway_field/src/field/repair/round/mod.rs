//! Quick repair by shifting whole branches: Narváez's ball and string, a tile at a time.
//!
//! Behind a wall that has come or gone, nearly every distance changes by the same amount as its neighbours', and
//! keeps its supports. So a *round* works on sets of 64 states at once, and looks at single states only where a set ends.
//!
//! 1. **Invalidate** each state all of whose supports are invalid. Narrow [`corridors`] are followed state by state.
//! 2. **Outline** the set, and **review** the states on both sides of its edge. Supports that lead to invalid states
//!    are dropped. A state that has a better step gets an *offer*: the shift in its distance if it took that step.
//! 3. **Attach** the states with the lowest shift.
//! 4. **Lift** them, and all that lean on them, by that shift, which makes them valid. Then outline those.
//!
//! That is Dijkstra's algorithm on the shifts, along edges of which most cost nothing. It runs once for the invalid
//! states, which rise, and then for the states that have a shorter route, which fall. A new arrow leads only downhill
//! to a state that leans on no invalid one, so it makes no loop.
//!
//! Where the arrows turn there are no branches to lift. So after too many reviews, or when another edit or a goal
//! cuts in, the round stops [`shifting`] and ends by [`searching`].

mod corridors;
mod invalidating;
mod searching;
mod shifting;
mod tile_cache;
mod tile_sets;
mod tiles;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use self::searching::Search;
use self::tile_cache::TileCache;
use self::tile_sets::{TileQueue, TileSet};
use self::tiles::{Tiling, Ways};
use super::Labels;
use crate::field::journal::Journal;
use crate::field::search::fits_in_squares;
use crate::field::{Graph, State};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Phase {
    Invalidate,
    Outline,
    Review,
    Attach,
    Lift,
    /// The states that are left invalid lose their distances. The first `tiles` are done.
    Release {
        tiles: usize,
    },
    Seed,
    Search,
    /// The supports that the search has left wrong are put right. The first `runs` are done.
    Resupport {
        runs: usize,
    },
    Over,
}

/// Some of a tile's states, which could all take the same shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Offer {
    shift: i64,
    tile: u32,
    states: u64,
}

/// The offers, lowest shift first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Offers(BinaryHeap<Reverse<Offer>>);

impl Offers {
    #[inline(always)]
    fn add(&mut self, offer: Offer) {
        if offer.states != 0 {
            self.0.push(Reverse(offer));
        }
    }
}

impl PartialEq for Offers {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Round {
    phase: Phase,
    /// The edited states whose supports are still to be checked, and those that have been.
    unchecked: BTreeSet<State>,
    checked: Vec<State>,
    /// Invalid states whose children have yet to be found.
    orphans: Vec<State>,
    /// The tiles in which more states may be invalidated or lifted.
    queue: TileQueue,
    /// For each tile, its invalid states.
    invalid: Vec<u64>,
    invalid_count: u32,
    /// Whether the invalid states are all dealt with, so that what is lifted falls.
    is_falling: bool,
    /// The states that have fallen. Any that could fall again waits for another pass.
    fallen: TileSet,
    /// The present shift, and the states that it applies to.
    shift: i64,
    lifted: TileSet,
    /// The invalidated or lifted states that have yet to be outlined.
    fresh: TileSet,
    /// The states to review, inside the edge and outside it.
    inner: TileSet,
    outer: TileSet,
    offers: Offers,
    /// What shifting has cost so far.
    shifts: u32,
    reviews: u32,
    /// This is there once the round has stopped shifting.
    search: Option<Search>,
    #[cfg_attr(feature = "serde", serde(skip))]
    cache: TileCache,
}

/// A finished round, kept for its memory and its cache: for a small edit, fresh ones would cost more than the work.
/// It is no part of a field's state, so it is not copied or compared.
#[derive(Debug, Default)]
pub(super) struct SpareRound(pub Option<Box<Round>>);

impl SpareRound {
    /// This must be called when anything but a round changes the supports.
    pub fn forget_supports(&mut self) {
        if let Some(round) = &mut self.0 {
            round.cache.forget();
        }
    }
}

impl Clone for SpareRound {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl PartialEq for SpareRound {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One tick of a round. Each phase goes on until it is over or the budget is spent, and returns what is to be done next.
struct RoundTick<'a> {
    round: &'a mut Round,
    graph: &'a Graph,
    tiling: Tiling,
    labels: &'a mut Labels,
    journal: &'a mut Journal,
    /// How many more states may be examined. A look at a tile counts as one.
    left: u32,
}

impl Round {
    /// The labels must be exact, but for their latest edits.
    pub fn begin(graph: &Graph, spare: &mut SpareRound) -> Box<Self> {
        if let Some(mut round) = spare.0.take() {
            round.phase = Phase::Invalidate;
            round.is_falling = false;
            round.fallen.clear();
            round.checked.clear();
            round.shift = 0;
            round.shifts = 0;
            round.reviews = 0;
            return round;
        }
        let tiling = Tiling::of(graph);
        Box::new(Self {
            phase: Phase::Invalidate,
            unchecked: BTreeSet::new(),
            checked: Vec::new(),
            orphans: Vec::new(),
            queue: TileQueue::new(tiling),
            invalid: vec![0; tiling.table_length()],
            invalid_count: 0,
            is_falling: false,
            fallen: TileSet::new(tiling),
            shift: 0,
            lifted: TileSet::new(tiling),
            fresh: TileSet::new(tiling),
            inner: TileSet::new(tiling),
            outer: TileSet::new(tiling),
            offers: Offers::default(),
            shifts: 0,
            reviews: 0,
            search: None,
            cache: TileCache::default(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Whether a state that has a distance is sure to have a route.
    pub fn vouches_for(&self, graph: &Graph, state: State) -> bool {
        self.phase != Phase::Invalidate && !self.is_invalid(graph, state)
    }

    pub fn is_invalid(&self, graph: &Graph, state: State) -> bool {
        let (tile, alone) = Tiling::of(graph).locate(state);
        self.invalid[tile] & alone != 0 || self.unchecked.contains(&state)
    }

    /// Examines at most `budget` states, and returns how many.
    pub fn work(
        &mut self,
        labels: &mut Labels,
        graph: &Graph,
        journal: &mut Journal,
        budget: u32,
    ) -> u32 {
        let tiling = Tiling::of(graph);
        self.cache.prepare(tiling);
        if let Some(search) = &mut self.search {
            search.drop_outdated(graph, &labels.distance);
        }
        let mut tick = RoundTick { round: self, graph, tiling, labels, journal, left: budget };
        if tick.labels.has_unchecked_edits() && tick.round.phase != Phase::Invalidate {
            tick.interrupt();
        }
        while tick.left > 0 {
            tick.round.phase = match tick.round.phase {
                Phase::Invalidate => tick.invalidate(),
                Phase::Outline => tick.outline(),
                Phase::Review => tick.review_edge(),
                Phase::Attach => tick.attach(),
                Phase::Lift => tick.lift(),
                Phase::Release { tiles } => tick.release(tiles),
                Phase::Seed => tick.seed(),
                Phase::Search => tick.search(),
                Phase::Resupport { runs } => tick.resupport(runs),
                Phase::Over => break,
            };
        }
        budget - tick.left
    }

    /// For a round from a file: whether its tables and lists fit the board and its phase.
    pub fn is_sound(&self, graph: &Graph) -> bool {
        let tiling = Tiling::of(graph);
        let mut listed = self.unchecked.iter().chain(&self.checked).chain(&self.orphans);
        let sets: [&TileSet; 5] =
            [&self.fallen, &self.lifted, &self.fresh, &self.inner, &self.outer];
        let is_possible = |Reverse(offer): &Reverse<Offer>| {
            offer.shift < i64::MAX
                && tiling.has(offer.tile as usize)
                && tiling.is_on_board(offer.tile as usize, offer.states, graph)
        };
        fits_in_squares(graph)
            && self.shift < i64::MAX
            && self.offers.0.iter().all(is_possible)
            && tiling.fits(&self.invalid, graph)
            && self.invalid_count == self.invalid.iter().map(|set| set.count_ones()).sum::<u32>()
            && listed.all(|&state| graph.is_on_board(state))
            && self.queue.is_sound(tiling)
            && sets.iter().all(|set| set.is_sound(tiling, graph))
            && self.search.as_ref().is_none_or(|search| search.is_sound(graph))
            && match self.phase {
                Phase::Release { tiles } => self.invalid.iter().take(tiles).all(|&set| set == 0),
                Phase::Seed | Phase::Search | Phase::Resupport { .. } => {
                    self.search.is_some() && self.invalid_count == 0
                }
                phase => phase != Phase::Over,
            }
    }
}

impl RoundTick<'_> {
    #[inline(always)]
    fn supports(&mut self, tile: usize) -> Ways {
        self.round.cache.supports(tile, &self.labels.supports, self.graph, self.tiling)
    }

    /// Notes a whole tile in the journal.
    #[inline(always)]
    fn note(&mut self, tile: usize) {
        if self.round.cache.is_first_change(tile, self.journal.version) {
            for [first, last] in self.tiling.row_ends(tile) {
                self.journal.note(first);
                self.journal.note(last);
            }
        }
    }
}
