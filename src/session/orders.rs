//! How an order gets from the player to the game.
//!
//! Input *submits* an order and carries on. The game's [`OrderSource`] hands it back when it is due,
//! and its [`Verdict`] follows: in the same frame for one player, or after a round trip through a server.

use std::collections::VecDeque;
use std::time::Duration;

use crate::sim::{Order, Refusal};

/// Where a game that is being played gets its orders. A watched game follows its timeline instead.
pub trait OrderSource: Send + Sync {
    fn submit(&mut self, order: Order);

    /// The orders that are due, now that `elapsed` more has passed. Each submitted order comes back
    /// once, in the order of submission.
    fn receive(&mut self, elapsed: Duration) -> Vec<Delivery>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    pub player: u8,
    pub order: Order,
    /// Whether the order was submitted here, and not by another player.
    pub is_own: bool,
}

/// The result of a submitted order.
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

/// The source of orders, and this player's pending orders and verdicts.
pub(super) struct Mailbox {
    pub source: Box<dyn OrderSource>,
    /// The orders that have been submitted and have no verdict yet, the oldest first.
    pub pending: VecDeque<Order>,
    pub verdicts: Vec<Verdict>,
}

impl Mailbox {
    pub fn new(source: Box<dyn OrderSource>) -> Self {
        Self { source, pending: VecDeque::new(), verdicts: Vec::new() }
    }
}
