//! How an order gets from the player to the game.
//!
//! Input *submits* an order and carries on. The order is *pending* until the game's driver has decided on it, and
//! then its [`Verdict`] follows: in the same frame for one player, or after a round trip through a server.

use std::collections::VecDeque;

use super::playthrough::Playthrough;
use crate::grid::Cell;
use crate::sim::{Order, Refusal, Simulation, TowerChange, Undoable};

/// The result of a submitted order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub order: Order,
    pub result: Result<(), Refusal>,
    /// The other player whose order got there first, if that is why this one was refused.
    pub rival: Option<u8>,
}

/// What has been submitted, and cannot be an order yet or is queued behind something that cannot.
enum Held {
    Order(Order),
    /// A change to a tower whose build is pending, and whose id is therefore not known.
    ChangeAt(Cell, TowerChange),
}

#[derive(Default)]
pub struct Mailbox {
    pending: VecDeque<Order>,
    held: VecDeque<Held>,
    verdicts: Vec<Verdict>,
    /// What each of this player's undos took back, the latest last.
    pub(super) undone: Vec<Vec<Undoable>>,
    /// The game's generation that `undone` belongs to.
    pub(super) undone_in: u32,
}

impl Mailbox {
    pub fn submit(&mut self, order: Order) {
        // A new build or change ends what can be redone.
        if order.build().is_some() || order.change().is_some() {
            self.undone.clear();
        }
        if self.held.is_empty() {
            self.pending.push_back(order);
        } else {
            self.held.push_back(Held::Order(order));
        }
    }

    /// Submits a change to the tower that stands at `cell`, or that will once the pending orders have been decided.
    pub(super) fn submit_change_at(&mut self, cell: Cell, change: TowerChange, game: &Simulation) {
        self.held.push_back(Held::ChangeAt(cell, change));
        self.release_held(game);
    }

    pub(super) fn release_held(&mut self, game: &Simulation) {
        while let Some(held) = self.held.pop_front() {
            match held {
                Held::Order(order) => self.pending.push_back(order),
                Held::ChangeAt(cell, change) => match game.change_at(cell, change) {
                    Some(order) => self.pending.push_back(order),
                    // The build was refused, and the player has been told so.
                    None if self.pending.is_empty() => {}
                    None => return self.held.push_front(held),
                },
            }
        }
    }

    /// The oldest comes first.
    pub fn pending(&self) -> impl DoubleEndedIterator<Item = &Order> + ExactSizeIterator {
        self.pending.iter()
    }

    /// The pending orders, and then those that are held behind them.
    pub(super) fn submitted(&self) -> impl Iterator<Item = &Order> {
        let held = self.held.iter().filter_map(|held| match held {
            Held::Order(order) => Some(order),
            Held::ChangeAt(..) => None,
        });
        self.pending.iter().chain(held)
    }

    /// Carries out the oldest pending order as the player at this screen. Returns false if there is none.
    pub fn carry_out_oldest(&mut self, game: &mut Playthrough) -> bool {
        let Some(order) = self.pending.front().cloned() else { return false };
        let player: u8 = game.start_playing();
        let result = self.carry_out(game, player, order);
        if result.is_ok() {
            // What is played alone is no longer the game that the others have.
            game.shared_id = None;
        }
        self.resolve(result, None);
        self.release_held(game.own_board());
        true
    }

    /// Carries out anyone's order. If it is this player's undo, what it takes back is kept for a redo.
    pub fn carry_out(
        &mut self,
        game: &mut Playthrough,
        player: u8,
        order: Order,
    ) -> Result<(), Refusal> {
        let is_own_undo: bool = order == Order::Undo && Some(player) == game.player();
        let steps = is_own_undo.then(|| game.simulation().undo_preview(player).steps);
        game.order(player, order)?;
        if let Some(steps) = steps.filter(|steps| !steps.is_empty()) {
            if self.undone_in != game.generation() {
                self.undone.clear();
                self.undone_in = game.generation();
            }
            self.undone.push(steps);
        }
        Ok(())
    }

    /// Gives the oldest pending order its verdict.
    pub fn resolve(&mut self, result: Result<(), Refusal>, rival: Option<u8>) {
        if let Some(order) = self.pending.pop_front() {
            self.verdicts.push(Verdict { order, result, rival });
        }
    }

    pub fn refuse_all(&mut self, reason: Refusal) {
        self.held.clear();
        while !self.pending.is_empty() {
            self.resolve(Err(reason), None);
        }
    }

    /// The verdicts that have come since this was last called.
    pub fn take_verdicts(&mut self) -> Vec<Verdict> {
        std::mem::take(&mut self.verdicts)
    }

    /// Takes over the verdicts that the game before this one has not shown yet.
    pub fn inherit_verdicts(&mut self, earlier: &mut Self) {
        self.verdicts = earlier.take_verdicts();
    }
}
