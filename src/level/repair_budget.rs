//! What a level's `repair_budget` does to its fields.

use crate::field::{FlowFields, Spread};

/// With this budget or more, too much changes in a tick for anyone to follow it.
const MIN_QUICKEST_BUDGET: u32 = 512;

/// Under a small budget, word of an edit spreads as an even front, for players to watch.
pub fn set_repair_budget(fields: &mut FlowFields, budget: u32) {
    fields.set_budget(budget);
    fields.set_spread(if budget < MIN_QUICKEST_BUDGET { Spread::Even } else { Spread::Quickest });
}
