//! A game that has come whole from a room.

use super::Playthrough;
use crate::sim::{Checkpoint, People, Replay, Simulation};

impl Playthrough {
    /// A game that has reached `simulation` through all of `history`'s orders, and past `checkpoints`.
    pub fn at(
        simulation: Simulation,
        history: &Replay,
        checkpoints: Vec<Checkpoint>,
        people: People,
    ) -> Self {
        let mut game = Self::with_simulation(simulation, history);
        game.people = people;
        game.people.include(&history.orders);
        game.timeline.given = history.orders.len();
        game.timeline.passed = checkpoints.len();
        game.timeline.checkpoints = checkpoints;
        game
    }

    /// Whether this game is `earlier`, at the same moment or a later one.
    pub fn follows_from(&self, earlier: &Self) -> bool {
        let tick = earlier.simulation.status().tick;
        let Some(since) = self.orders().strip_prefix(earlier.orders()) else { return false };
        self.shared_id == earlier.shared_id
            && self.simulation.status().tick >= tick
            && since.first().is_none_or(|next| next.tick >= tick)
    }

    /// Jumps to a game that [follows from](Self::follows_from) this one.
    pub fn skip_to(&mut self, mut later: Self) {
        let known = self.timeline.checkpoints.iter_mut();
        for (theirs, ours) in later.timeline.checkpoints.iter_mut().zip(known) {
            if theirs.id == ours.id {
                theirs.state = ours.state.take();
            }
        }
        self.replace_simulation(later.simulation);
        self.timeline = later.timeline;
        self.people.players = later.people.players;
        self.generation += 1;
    }
}
