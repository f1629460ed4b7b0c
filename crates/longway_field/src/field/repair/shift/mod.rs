//! Repair by shifting whole branches: Narváez's ball and string, a tile at a time.
//!
//! Behind a new wall, nearly every distance rises by the same amount as its neighbours', and keeps its
//! supports. So a *round* leaves the old labels where they are, and works on sets of 64 states at once:
//!
//! 1. **Invalidate** each state all of whose supports are invalid. Narrow [`corridors`] are followed state by state.
//! 2. **Detach** the invalid states from the rest. Supports that lead to them are dropped, and each one on
//!    the edge gets an offer: the *rise* in its distance if it stepped onto a valid state.
//! 3. **Attach** the states with the least rise, by giving them those steps as supports.
//! 4. **Lift**, by that rise, each invalid state that has a valid support, which makes it valid. Then detach again.
//!
//! That is Dijkstra's algorithm on the rises, along edges of which most cost nothing. A new arrow leads only
//! to states that have been detached from the invalid ones, so it makes no loop.
//!
//! A round only lengthens routes, and lifts a state at most once. Shorter routes are left for the front, as
//! `hopeful` states, and edits that come meanwhile wait for the round to end. Where the arrows turn there are no
//! branches to lift, so after too many attachments the round hands what is still invalid to the front.

mod corridors;
mod phases;
mod support_cache;
mod tile_queue;
mod tiles;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use serde::{Deserialize, Serialize};

use self::corridors::Orphans;
use self::phases::Turn;
use self::support_cache::SupportCache;
use self::tile_queue::TileQueue;
use self::tiles::{SIDE, Tiling};
use super::Labels;
use crate::field::journal::Journal;
use crate::field::{Graph, State};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    Invalidate,
    /// The first `tiles` of the visited tiles are done, and so are these `states` of the next.
    Detach {
        tiles: usize,
        states: u64,
    },
    Attach,
    Lift,
    /// What is left invalid is sealed off, or else goes to the front. The first `tiles` are done.
    Release {
        is_sealed: bool,
        tiles: usize,
    },
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Offer {
    rise: u32,
    state: State,
    ways: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Round {
    phase: Phase,
    /// The edited states whose supports are still to be checked.
    edited: BTreeSet<State>,
    orphans: Orphans,
    /// The present rise, which is 0 until the first attachment.
    rise: u32,
    /// For each tile, its states that are invalid, and those that the present rise has lifted.
    invalid: Vec<u64>,
    lifted: Vec<u64>,
    queue: TileQueue,
    offers: BinaryHeap<Reverse<Offer>>,
    /// How many states are invalid.
    invalid_count: u32,
    attachments: u32,
    #[serde(skip)]
    supports: SupportCache,
}

impl PartialEq for Round {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            phase,
            edited,
            orphans,
            rise,
            invalid,
            lifted,
            queue,
            offers,
            invalid_count,
            attachments,
            supports: _,
        } = self;
        (*phase, *rise, *invalid_count, *attachments)
            == (other.phase, other.rise, other.invalid_count, other.attachments)
            && (edited, invalid, lifted, queue)
                == (&other.edited, &other.invalid, &other.lifted, &other.queue)
            && *orphans == other.orphans
            && offers.as_slice() == other.offers.as_slice()
    }
}

/// A finished round, kept only for its memory: for a small edit, fresh pages would cost more than the work.
/// It is no part of a field's state, so it is not copied or compared.
#[derive(Debug, Default)]
pub(super) struct SpareRound(pub Option<Box<Round>>);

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

impl Round {
    /// A pad's jump has no place in a tile, and a tile's rows must not overlap.
    pub fn suits(graph: &Graph) -> bool {
        graph.pads().len() == 0 && graph.stride() as usize >= SIDE
    }

    /// The labels must be exact, but for the `edited` states.
    pub fn begin(graph: &Graph, edited: BTreeSet<State>, spare: &mut SpareRound) -> Box<Self> {
        let tiling = Tiling::of(graph);
        let (invalid, lifted, queue, mut supports) = match spare.0.take() {
            Some(spare) => (spare.invalid, spare.lifted, spare.queue, spare.supports),
            None => {
                let empty = || vec![0; tiling.table_length()];
                (empty(), empty(), TileQueue::new(tiling), SupportCache::default())
            }
        };
        supports.reset(tiling);
        Box::new(Self {
            phase: Phase::Invalidate,
            edited,
            orphans: Orphans::default(),
            rise: 0,
            invalid,
            lifted,
            queue,
            offers: BinaryHeap::new(),
            invalid_count: 0,
            attachments: 0,
            supports,
        })
    }

    /// While this is true, a state that is not invalid may have no route.
    pub fn is_invalidating(&self) -> bool {
        self.phase == Phase::Invalidate
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn has_yet_to_check(&self, state: State) -> bool {
        self.edited.contains(&state)
    }

    pub fn is_invalid(&self, graph: &Graph, state: State) -> bool {
        let (tile, alone) = Tiling::of(graph).locate(state);
        self.invalid[tile] & alone != 0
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
        if !self.supports.is_set_up() {
            self.supports.reset(tiling);
        }
        let mut turn = Turn { round: self, graph, tiling, labels, journal, left: budget };
        turn.run();
        budget - turn.left
    }

    /// For a round from a file: whether its tables and lists fit the board.
    pub fn is_sound(&self, graph: &Graph) -> bool {
        let tiling = Tiling::of(graph);
        let is_on_board = |(tile, &set): (usize, &u64)| {
            let is_in_tile = |(state, bit): (State, u32)| {
                graph.is_on_board(state) && tiling.locate(state) == (tile, 1 << bit)
            };
            set == 0 || tiling.has(tile) && tiling.states(tile, set).all(is_in_tile)
        };
        let is_possible = |Reverse(offer): &Reverse<Offer>| {
            graph.is_on_board(offer.state) && offer.rise <= graph.farthest()
        };
        Self::suits(graph)
            && [self.invalid.len(), self.lifted.len()] == [tiling.table_length(); 2]
            && self.invalid.iter().enumerate().all(is_on_board)
            && self.invalid_count == self.invalid.iter().map(|set| set.count_ones()).sum::<u32>()
            && self.orphans.is_sound(graph)
            && self.queue.is_sound(tiling)
            && self.edited.iter().all(|&state| graph.is_on_board(state))
            && self.offers.iter().all(is_possible)
            && self.rise <= graph.farthest()
            && match self.phase {
                Phase::Release { tiles, .. } => {
                    self.invalid.iter().take(tiles).all(|&set| set == 0)
                }
                phase => phase != Phase::Over,
            }
    }
}
