//! A game that is shared through a room, which owns its clock.

use std::any::Any;

use super::clock::{SPEEDS, TimeRequest};
use super::game::Session;
use super::orders::{LocalPlayer, OrderSource};
use crate::sim::{Checkpoint, Replay, Simulation};

impl Session {
    /// A game that has reached `simulation` through all of `history`'s orders, and past `checkpoints`.
    pub fn at(simulation: Simulation, history: &Replay, checkpoints: Vec<Checkpoint>) -> Self {
        let mut session = Self::with_simulation(simulation, history);
        session.follows_timeline = false;
        session.timeline.given = history.orders.len();
        session.timeline.passed = checkpoints.len();
        session.timeline.checkpoints = checkpoints;
        session
    }

    pub const fn seed(&self) -> u64 {
        self.timeline.seed
    }

    pub fn is_shared(&self) -> bool {
        self.mailbox.source.keeps_time()
    }

    /// The player whose orders are submitted here.
    pub fn player(&self) -> u8 {
        self.mailbox.source.player()
    }

    pub fn source_mut<S: OrderSource>(&mut self) -> Option<&mut S> {
        let source: &mut dyn Any = &mut *self.mailbox.source;
        source.downcast_mut()
    }

    pub const fn shared_id(&self) -> Option<u64> {
        self.shared_id
    }

    pub const fn set_shared_id(&mut self, id: u64) {
        self.shared_id = Some(id);
    }

    /// Shows the room's clock. `between_ticks` is from 0 to 1.
    pub const fn follow_clock(&mut self, speed: f64, is_paused: bool, between_ticks: f64) {
        self.clock.speed = speed;
        self.clock.is_paused = is_paused;
        self.clock.owed = between_ticks;
    }

    /// Whether this game is `earlier`, at the same moment or a later one.
    pub fn follows_from(&self, earlier: &Self) -> bool {
        let tick = earlier.simulation.status().tick;
        let Some(since) = self.orders().strip_prefix(earlier.orders()) else { return false };
        self.shared_id == earlier.shared_id
            && self.simulation.status().tick >= tick
            && since.first().is_none_or(|next| next.tick >= tick)
    }

    /// Jumps to a game that [follows from](Self::follows_from) this one. Pending orders stay pending.
    pub fn skip_to(&mut self, mut later: Self) {
        let known = self.timeline.checkpoints.iter_mut();
        for (theirs, ours) in later.timeline.checkpoints.iter_mut().zip(known) {
            if theirs.id == ours.id {
                theirs.state = ours.state.take();
            }
        }
        self.simulation = later.simulation;
        self.timeline = later.timeline;
        self.generation += 1;
    }

    /// Takes over the verdicts that the game before this one has not shown yet.
    pub fn inherit_verdicts(&mut self, earlier: &mut Self) {
        self.mailbox.verdicts = earlier.take_verdicts();
    }

    /// The player carries on alone, from a pause.
    pub fn stop_sharing(&mut self) {
        if self.is_shared() {
            self.set_source(LocalPlayer::new(self.player()));
            self.request(TimeRequest::Speed(SPEEDS[0]));
            self.request(TimeRequest::Pause);
        }
    }
}
