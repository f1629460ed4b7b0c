//! What is saved between two recordings of a game.

use serde::{Deserialize, Serialize};

use crate::sim::{Checkpoint, People, TimedOrder};

/// The orders and time played since a game was recorded. A journal is small, whatever the map's size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journal {
    /// The tick that the game has reached.
    pub tick: u64,
    /// How many of the game's orders come before `orders`.
    pub after: usize,
    pub orders: Vec<TimedOrder>,
    /// Who has played by now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub people: Option<People>,
}

impl Journal {
    /// Joins this journal to a recording's orders and `end`. Returns all the orders, and the last tick.
    pub fn carry_on(&self, recorded: &[TimedOrder], end: &Checkpoint) -> (Vec<TimedOrder>, u64) {
        let mut orders = recorded[..end.orders].to_vec();
        // A journal that starts beyond the recording is of no use.
        let Some(known) = end.orders.checked_sub(self.after) else { return (orders, end.tick) };
        let mut tick = end.tick;
        for timed in self.orders.iter().skip(known) {
            tick = tick.max(timed.tick);
            orders.push(TimedOrder { tick, ..timed.clone() });
        }
        (orders, tick.max(self.tick))
    }
}
