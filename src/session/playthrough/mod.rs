//! One game from its start: the simulation, the orders and checkpoints that led to it, and who has played.

mod contributions;
mod credit;
mod journal;
mod last_room;
mod lookahead;
mod recorder;
mod seeking;
mod sharing;
mod sides;
mod timeline;

use std::collections::HashMap;
use std::sync::Arc;

pub use contributions::Contribution;
pub use journal::Journal;
pub use last_room::{Access, LastRoom};
pub use recorder::Recorder;
pub(super) use seeking::Seek;
pub use seeking::Warning;
pub(super) use timeline::Place;
use timeline::Timeline;

use crate::grid::Cell;
use crate::level::Level;
use crate::sim::{
    Checkpoint, Costs, Event, Order, Outcome, People, Recording, Refusal, Replay, Side, Simulation,
    StoredState, TimedOrder, TowerChange, TowerId,
};

/// It has no clock: whoever holds it gives each order and runs each tick.
pub struct Playthrough {
    simulation: Simulation,
    timeline: Timeline,
    generation: u32,
    /// Where the game was last loaded, if that was from a description and so not exact.
    rebuilt_at: Option<Place>,
    warnings: Vec<Warning>,
    events: Vec<Event>,
    /// How long the parts of the latest tick took.
    pub costs: Costs,
    /// Where each tower stood that was sold by its id.
    sold_at: HashMap<TowerId, Cell>,
    pub people: People,
    /// The id that the game has had in a room, which its players' saves have in common.
    pub shared_id: Option<u64>,
    /// The room that the game was last played in. It outlasts playing on alone.
    pub last_room: Option<LastRoom>,
}

impl Playthrough {
    /// A game at its start, with the orders of `replay` ahead of it.
    pub fn new(level: Arc<Level>, replay: &Replay) -> Self {
        Self::with_simulation(Simulation::new(level, replay.seed), replay)
    }

    fn with_simulation(mut simulation: Simulation, replay: &Replay) -> Self {
        let recorded = replay.recording.as_ref().map(|recording| recording.people.clone());
        let mut people: People = recorded.unwrap_or_else(|| People::alone(0));
        people.include(&replay.orders);
        simulation.face(people.own.map_or(Side::First, Side::of));
        Self {
            simulation,
            timeline: Timeline::new(replay),
            generation: 0,
            rebuilt_at: None,
            warnings: Vec::new(),
            events: Vec::new(),
            costs: Costs::default(),
            sold_at: HashMap::new(),
            people,
            shared_id: None,
            last_room: None,
        }
    }

    /// For a game that nobody will go back in: its checkpoints hold no states.
    pub const fn without_states(mut self) -> Self {
        self.timeline.keeps_states = false;
        self
    }

    /// Of a match, the board that is [in view](Self::view).
    pub const fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Goes on in a level that differs from the present one only in its par.
    pub fn swap_level(&mut self, level: Arc<Level>) {
        self.simulation.swap_level(level);
    }

    pub fn into_simulation(self) -> Simulation {
        self.simulation
    }

    pub const fn seed(&self) -> u64 {
        self.timeline.seed
    }

    pub fn is_over(&self) -> bool {
        self.simulation.status().outcome != Outcome::Running
    }

    /// Whether time can go no further: the game is over, or its recording has ended.
    pub fn has_ended(&self) -> bool {
        self.timeline.next_mark().is_none() && (self.timeline.end.is_some() || self.is_over())
    }

    /// A counter that rises whenever the simulation is replaced, so that caches know to start afresh.
    pub const fn generation(&self) -> u32 {
        self.generation
    }

    /// Every order so far that was carried out, or that came from a replay.
    pub fn orders(&self) -> &[TimedOrder] {
        &self.timeline.orders[..self.timeline.given]
    }

    /// The checkpoints: one from just before each wave.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.timeline.checkpoints
    }

    /// The name to store a checkpoint's state under.
    pub fn state_name(&self, checkpoint: usize) -> String {
        self.timeline.checkpoints[checkpoint].state_name(&self.timeline.orders)
    }

    /// Drops a checkpoint's state once it is in storage, or puts back one that was loaded from there.
    pub fn set_state(&mut self, checkpoint: usize, state: Option<StoredState>) {
        self.timeline.checkpoints[checkpoint].state = state;
    }

    /// The game so far or, if a recording is being watched, the whole recording. A game that is
    /// catching up is recorded only as far as it has got.
    pub fn record(&self, key: Option<&str>) -> Replay {
        let (game, timeline) = (&self.simulation, &self.timeline);
        let end = timeline.end.clone().unwrap_or_else(|| Checkpoint::take(game, self.orders()));
        let past =
            if timeline.end.is_some() { timeline.checkpoints.len() } else { timeline.passed };
        Replay {
            seed: timeline.seed,
            orders: timeline.orders[..end.orders].to_vec(),
            recording: Some(Recording {
                key: key.map(str::to_owned),
                people: self.people.clone(),
                level: game.level().clone(),
                checkpoints: timeline.checkpoints[..past].to_vec(),
                end,
            }),
        }
    }

    /// Carries out an order now, and records it. No recorded order may lie ahead.
    pub fn order(&mut self, player: u8, order: Order) -> Result<(), Refusal> {
        let timed = TimedOrder { tick: self.simulation.status().tick, player, order };
        let waves: usize = self.simulation.waves().begun();
        self.give(&timed)?;
        if timed.order != Order::Rebuild {
            self.people.note_playing(player, waves);
        }
        self.timeline.orders.push(timed);
        self.timeline.given += 1;
        Ok(())
    }

    pub fn tick(&mut self) {
        if self.has_ended() || self.is_over() {
            return;
        }
        if self.simulation.waves().is_due(self.simulation.status().tick) {
            // A checkpoint shows the player's own lives and gold.
            let in_view: Side = self.simulation.side();
            self.view(self.own_side().unwrap_or_default());
            self.timeline.note_wave(&self.simulation);
            self.view(in_view);
        }
        self.costs = self.simulation.timed_tick();
        self.events.extend_from_slice(self.simulation.events());
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The same board stays in view.
    fn replace_simulation(&mut self, mut simulation: Simulation) {
        simulation.face(self.simulation.side());
        self.simulation = simulation;
    }

    pub(super) fn place(&self) -> Place {
        (self.simulation.status().tick, self.timeline.given)
    }

    pub(super) fn passed_checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints()[..self.timeline.passed.min(self.checkpoints().len())]
    }

    /// Where the tower stands or stood that `order` names by its id.
    pub(super) fn place_named_by(&self, order: &Order) -> Option<Cell> {
        let Order::Change { tower, .. } = *order else { return None };
        let standing = || Some(self.simulation.tower(tower)?.area.corner);
        self.sold_at.get(&tower).copied().or_else(standing)
    }

    fn give(&mut self, timed: &TimedOrder) -> Result<(), Refusal> {
        if timed.order == Order::SendWave && !self.is_over() && !self.simulation.level().is_arena()
        {
            self.timeline.note_wave(&self.simulation);
        }
        if let Order::Change { tower, change: TowerChange::Sell } = timed.order
            && let Some(sold) = self.simulation.tower(tower)
        {
            self.sold_at.insert(tower, sold.area.corner);
        }
        self.simulation.order(timed.player, &timed.order)?;
        self.generation += u32::from(timed.order == Order::Rebuild);
        self.events.extend_from_slice(self.simulation.events());
        Ok(())
    }
}
