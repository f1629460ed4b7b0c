//! The way of an order from the player to the game.
//!
//! Input *submits* an order and carries on. The game's [`OrderSource`] hands it back when it is due,
//! and its [`Verdict`] follows. Alone, that is within the same frame; through a server it takes a round trip.

use std::collections::VecDeque;
use std::time::Duration;

use crate::sim::{Order, Refusal};

/// Where a game that is being played gets its orders. One that is being watched follows its timeline.
pub trait OrderSource: Send + Sync {
    fn submit(&mut self, order: Order);

    /// The orders that are due, now that `elapsed` more has passed. Each that was submitted comes back
    /// once, in the order of submitting.
    fn receive(&mut self, elapsed: Duration) -> Vec<Delivery>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    pub player: u8,
    pub order: Order,
    /// Whether it was submitted here, and not by another player.
    pub is_own: bool,
}

/// What came of an order that was submitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub order: Order,
    pub result: Result<(), Refusal>,
}

/// The source for one player alone: every order is due at once.
#[derive(Default)]
pub struct LocalPlayer(Vec<Order>);

impl OrderSource for LocalPlayer {
    fn submit(&mut self, order: Order) {
        self.0.push(order);
    }

    fn receive(&mut self, _: Duration) -> Vec<Delivery> {
        self.0.drain(..).map(|order| Delivery { player: 0, order, is_own: true }).collect()
    }
}

/// The orders that are on their way.
pub(super) struct Mailbox {
    pub source: Box<dyn OrderSource>,
    /// Those that have been submitted and have no verdict yet, the oldest first.
    pub pending: VecDeque<Order>,
    pub verdicts: Vec<Verdict>,
}

impl Mailbox {
    pub fn new(source: Box<dyn OrderSource>) -> Self {
        Self { source, pending: VecDeque::new(), verdicts: Vec::new() }
    }
}
