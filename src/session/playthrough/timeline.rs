//! A game's orders and checkpoints, and how far through them the game is.

use super::lookahead::Lookahead;
use crate::sim::{Checkpoint, Order, Replay, Simulation, TimedOrder};

/// A tick, and how many orders have been given. Several places can share a tick.
pub type Place = (u64, usize);

pub(super) const fn place_of(checkpoint: &Checkpoint) -> Place {
    (checkpoint.tick, checkpoint.orders)
}

pub(super) struct Timeline {
    pub seed: u64,
    pub orders: Vec<TimedOrder>,
    pub checkpoints: Vec<Checkpoint>,
    /// Where the recording ends, if one is being watched.
    pub end: Option<Checkpoint>,
    /// How many orders the game has been given, and how many checkpoints it has passed.
    pub given: usize,
    pub passed: usize,
    pub lookahead: Lookahead,
    pub keeps_states: bool,
}

impl Timeline {
    pub fn new(replay: &Replay) -> Self {
        let (mut orders, recording) = (replay.orders.clone(), replay.recording.as_ref());
        orders.sort_by_key(|timed| timed.tick);
        Self {
            seed: replay.seed,
            orders,
            checkpoints: recording
                .map(|recording| recording.checkpoints.clone())
                .unwrap_or_default(),
            end: recording.map(|recording| recording.end.clone()),
            given: 0,
            passed: 0,
            lookahead: Lookahead::default(),
            keeps_states: true,
        }
    }

    /// The checkpoints, and then the end.
    pub fn marks(&self) -> impl Iterator<Item = &Checkpoint> {
        self.checkpoints.iter().chain(&self.end)
    }

    pub fn next_mark(&self) -> Option<&Checkpoint> {
        self.marks().nth(self.passed)
    }

    /// Takes a checkpoint for the wave that is about to begin, unless the timeline has it already.
    pub fn note_wave(&mut self, game: &Simulation) {
        let waves = game.waves().begun();
        let is_known = self
            .checkpoints
            .last()
            .is_some_and(|last| place_of(last) >= (game.status().tick, self.given));
        if self.end.is_none() && !is_known && game.level().wave(waves).is_some() {
            // After a rewind, what was built since belongs to the wave's start.
            self.checkpoints.retain(|earlier| earlier.waves < waves);
            let take = if self.keeps_states { Checkpoint::take } else { Checkpoint::without_state };
            self.checkpoints.push(take(game, &self.orders[..self.given]));
            self.passed = self.checkpoints.len();
        }
    }

    /// Drops the orders and checkpoints that the game has not reached yet.
    pub fn cut(&mut self) {
        self.orders.truncate(self.given);
        self.checkpoints.truncate(self.passed);
        self.end = None;
        self.lookahead = Lookahead::default();
        self.passed = self.checkpoints.len();
    }

    /// Records that the game was rebuilt from a description at an earlier place. With an
    /// `Order::Rebuild` inserted there, replaying the orders gives exactly the game that follows.
    pub fn note_rebuild(&mut self, (tick, index): Place) {
        self.orders.insert(index, TimedOrder { tick, player: 0, order: Order::Rebuild });
        self.given += 1;
        for later in self.checkpoints.iter_mut().filter(|mark| place_of(mark) > (tick, index)) {
            later.orders += 1;
        }
    }
}
