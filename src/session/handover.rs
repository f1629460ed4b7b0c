//! What a player did in a game, in a form that can be done again on another version of its level.

use std::collections::VecDeque;

use super::playthrough::Place;
use crate::grid::Cell;
use crate::sim::{Order, Simulation, TimedOrder, Tower};

/// The orders between the starts of two waves. Their ticks count from the first of those.
#[derive(Clone)]
pub(super) struct Leg {
    pub orders: VecDeque<PlacedOrder>,
    /// When the player sent the wave that ends the leg, unless it came by itself.
    pub sent_at: Option<u64>,
}

/// An order, and where the tower stood that it names by id. Ids shift if a build is refused.
#[derive(Clone)]
pub(super) struct PlacedOrder {
    pub timed: TimedOrder,
    pub place: Option<Cell>,
}

impl PlacedOrder {
    /// The order for whichever tower stands in that place in `game`, or `None` if none does.
    pub fn order_in(self, game: &Simulation) -> Option<Order> {
        match (self.timed.order, self.place) {
            (Order::Change { change, .. }, Some(at)) => game.change_at(at, change),
            (order, _) => Some(order),
        }
    }
}

/// What the player did, in a form that can be done again on any version of the level.
#[derive(Clone)]
pub(super) struct Plan {
    pub legs: VecDeque<Leg>,
    /// The towers that the player had built, with the names of their kinds.
    pub maze: Vec<(String, Tower)>,
}

/// How a game was handed to the player after it was carried over.
pub(super) struct Handover {
    pub place: Place,
    pub waves: usize,
    /// Until the player does anything more, the next version gets this again, with all that this version refused.
    pub plan: Plan,
}
