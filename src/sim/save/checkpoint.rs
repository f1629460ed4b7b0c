//! A moment in a recorded game, with all that it takes to carry on from there.

use xxhash_rust::xxh3::xxh3_64;

use super::{SIMULATION_VERSION, StoredState, format1};
use crate::sim::{Simulation, TimedOrder};

#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// How many waves had begun.
    pub waves: usize,
    pub tick: u64,
    /// How many orders had been given.
    pub orders: usize,
    pub lives: u32,
    pub gold: u64,
    /// See [`Simulation::digest`].
    pub digest: u64,
    /// Distinguishes this state from those of other histories. Checkpoints of format 1 have no id.
    pub id: Option<u64>,
    /// `None` if the state is missing, or has been left in storage.
    pub state: Option<StoredState>,
}

impl Checkpoint {
    /// `orders` are those that the game has been given.
    pub fn take(game: &Simulation, orders: &[TimedOrder]) -> Self {
        Self { state: Some(StoredState::of(game)), ..Self::without_state(game, orders) }
    }

    /// Whoever goes back to such a checkpoint plays the orders up to it.
    pub fn without_state(game: &Simulation, orders: &[TimedOrder]) -> Self {
        let (status, digest) = (game.status(), game.digest());
        let history = postcard::to_allocvec(&(SIMULATION_VERSION, orders, status.tick, digest));
        Self {
            waves: game.waves().begun(),
            tick: status.tick,
            orders: orders.len(),
            lives: status.lives,
            gold: status.gold,
            digest,
            id: Some(xxh3_64(&history.expect("plain data serialises"))),
            state: None,
        }
    }

    /// Whether a checkpoint at `tick` can come after the first `given` of the orders at `order_ticks`.
    pub fn fits(tick: u64, given: usize, order_ticks: &[u64]) -> bool {
        order_ticks.split_at_checked(given).is_some_and(|(before, after)| {
            before.last().is_none_or(|&last| last <= tick)
                && after.first().is_none_or(|&next| next >= tick)
        })
    }

    /// The name under which the checkpoint's state is stored, beside a saved game with these `orders`.
    pub fn state_name(&self, orders: &[TimedOrder]) -> String {
        let id = self.id.unwrap_or_else(|| format1::state_id(&orders[..self.orders], self.tick));
        format!("wave-{}-{id:016x}", self.waves + 1)
    }
}
