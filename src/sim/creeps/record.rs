//! What is seldom needed about a creep. It is apart from [`Creep`](crate::sim::Creep), which is read far more often and
//! should stay small.

use bevy::prelude::*;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::sim::state::waves::Bonus;

/// A snapshot has each creep's [`Payout`] in full. On the board, creeps share theirs through [`Payouts`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CreepRecord<P = PayoutId> {
    pub payout: P,
    /// The whole seconds for which the creep has been on the board.
    pub age: u32,
    /// How far the creep would have come if nothing had turned or stopped it, in the field's units.
    pub walked: u32,
    /// The most that it has ever had to go, likewise.
    pub farthest: u32,
}

impl<P> CreepRecord<P> {
    pub fn with_payout<Q>(&self, payout: Q) -> CreepRecord<Q> {
        CreepRecord { payout, age: self.age, walked: self.walked, farthest: self.farthest }
    }
}

/// What a creep pays when it dies, and the wave that it counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Payout {
    /// The number of the wave that the creep came with, or 0 if that is not known.
    pub wave: u32,
    /// The factor on the gold that the creep pays, in thousandths.
    pub bounty: u32,
    /// The creep's share of what its wave was sent early for.
    pub bonus: Bonus,
    /// Whether the other side of a match sent the creep, and so wins the lives that it takes.
    pub is_sent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct PayoutId(u32);

/// The different payouts that there have been since the board was last clear. A wave has only a few.
#[derive(Clone, Default)]
pub struct Payouts(IndexSet<Payout, FxBuildHasher>);

impl Payouts {
    pub fn id_of(&mut self, payout: Payout) -> PayoutId {
        PayoutId(self.0.insert_full(payout).0 as u32)
    }

    pub fn get(&self, id: PayoutId) -> Payout {
        self.0[id.0 as usize]
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
