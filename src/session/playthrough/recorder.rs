//! Recording a game that is played with no screen.

use crate::session::{OtherPlayers, Playthrough};
use crate::sim::{Layer, Order, Playable, Refusal, Replay, Simulation};
use crate::source::MAX_REPLAY_BYTES;

/// Drives a game tick by tick. It packs each wave's state at once, and keeps only as many states as a
/// file has room for, so that a long game takes no more memory than a short one.
pub struct Recorder {
    game: Playthrough,
    /// The bytes that are left for states.
    room: usize,
    /// How many checkpoints have had their state packed or dropped.
    packed: usize,
    others: Option<Box<dyn OtherPlayers>>,
}

impl Recorder {
    pub const fn new(game: Playthrough) -> Self {
        Self { game, room: MAX_REPLAY_BYTES, packed: 0, others: None }
    }

    /// Has `others` give their orders before each tick.
    pub fn with_others(self, others: impl OtherPlayers + 'static) -> Self {
        Self { others: Some(Box::new(others)), ..self }
    }

    pub fn record(&self, key: Option<&str>) -> Replay {
        self.game.record(key)
    }

    fn tidy_up(&mut self) {
        self.game.events.clear();
        let checkpoints = &mut self.game.timeline.checkpoints;
        for checkpoint in checkpoints.iter_mut().skip(self.packed) {
            let Some(state) = checkpoint.state.take().filter(|_| self.room > 0) else { continue };
            let size = Layer::ALL
                .into_iter()
                .filter_map(|layer| state.bytes(layer))
                .map(<[u8]>::len)
                .sum();
            self.room = self.room.saturating_sub(size);
            checkpoint.state = Some(state);
        }
        self.packed = checkpoints.len();
    }
}

impl Playable for Recorder {
    fn simulation(&self) -> &Simulation {
        self.game.simulation()
    }

    fn give(&mut self, player: u8, order: Order) -> Result<(), Refusal> {
        let verdict = self.game.order(player, order);
        self.tidy_up();
        verdict
    }

    fn tick(&mut self) {
        if let Some(others) = &mut self.others {
            others.play(&mut self.game);
        }
        self.game.tick();
        self.tidy_up();
    }
}
