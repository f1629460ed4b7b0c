//! Turns real time into ticks, and records the orders given.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;

use super::tape::{Place, Tape};
use super::travel::{Goal, Warning};
use crate::level::{Level, Rules, TICKS_PER_SECOND};
use crate::sim::{
    Checkpoint, Event, Order, Outcome, Recording, Refusal, Replay, Simulation, StoredState,
    TimedOrder,
};

pub const SPEEDS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];

/// A longer frame, such as the first after a tab was hidden, counts as only this long.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// If ticks take longer than this in one frame, the game slows down rather than stop responding.
const MOST_WORK_IN_A_FRAME: Duration = Duration::from_millis(25);

pub struct Session {
    pub(super) simulation: Simulation,
    /// Ticks for each sixtieth of a second.
    pub speed: f64,
    pub paused: bool,
    /// The part of a tick that has passed since the last one ran.
    owed: f64,
    pub(super) tape: Tape,
    /// Whether the orders come from the tape, and not from the player.
    pub(super) is_watching: bool,
    pub(super) goal: Option<Goal>,
    pub(super) leaps: u32,
    /// Where the game was last loaded, if that was from a description and so not exact.
    pub(super) rebuilt_at: Option<Place>,
    pub(super) warnings: Vec<Warning>,
    pub(super) events: Vec<Event>,
}

impl Session {
    /// A game that gives the orders of `replay` as their ticks come. An empty one leaves it all to the player.
    pub fn new(level: Arc<Level>, rules: Arc<Rules>, replay: &Replay) -> Self {
        Self {
            simulation: Simulation::new(level, rules, replay.seed),
            speed: 1.0,
            paused: false,
            owed: 0.0,
            tape: Tape::new(replay),
            is_watching: !replay.orders.is_empty() || replay.recording.is_some(),
            goal: None,
            leaps: 0,
            rebuilt_at: None,
            warnings: Vec::new(),
            events: Vec::new(),
        }
    }

    pub const fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// For a caller that has no use for its history.
    pub fn into_simulation(self) -> Simulation {
        self.simulation
    }

    /// Every order so far that was carried out, or that came from a replay.
    pub fn orders(&self) -> &[TimedOrder] {
        &self.tape.orders[..self.tape.given]
    }

    /// The game so far or, if a recording is being watched, the whole of that.
    pub fn record(&self, key: Option<&str>) -> Replay {
        let (game, tape) = (&self.simulation, &self.tape);
        let end = tape.end.clone().unwrap_or_else(|| Checkpoint::take(game, self.orders()));
        let past = if tape.end.is_some() { tape.checkpoints.len() } else { tape.passed };
        Replay {
            seed: tape.seed,
            orders: tape.orders[..end.orders].to_vec(),
            recording: Some(Recording {
                key: key.map(str::to_owned),
                level: game.level().clone(),
                rules: game.rules().clone(),
                checkpoints: tape.checkpoints[..past].to_vec(),
                end,
            }),
        }
    }

    /// One from just before each wave.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.tape.checkpoints
    }

    /// What to store a checkpoint's state as.
    pub fn state_name(&self, checkpoint: usize) -> String {
        self.tape.checkpoints[checkpoint].state_name(&self.tape.orders)
    }

    /// Lets go of a checkpoint's state once it is in storage, or has it back from there.
    pub fn set_state(&mut self, checkpoint: usize, state: Option<StoredState>) {
        self.tape.checkpoints[checkpoint].state = state;
    }

    /// Whether the player has done more than pick a difficulty.
    pub fn has_begun(&self) -> bool {
        self.orders().iter().any(|timed| !matches!(timed.order, Order::Difficulty(_)))
    }

    pub fn is_over(&self) -> bool {
        self.simulation.standing().outcome != Outcome::Running
    }

    /// How far the present lies between the last tick and the next, from 0 to 1.
    pub fn between_ticks(&self) -> f32 {
        if self.has_ended() { 1.0 } else { self.owed as f32 }
    }

    /// Gives an order as the local player, who takes over if a replay is running.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.order_as(0, order)
    }

    pub(super) fn order_as(&mut self, player: u8, order: Order) -> Result<(), Refusal> {
        self.finish_seeking();
        self.take_over();
        let timed = TimedOrder { tick: self.simulation.standing().tick, player, order };
        self.give(&timed)?;
        self.tape.orders.push(timed);
        self.tape.given += 1;
        Ok(())
    }

    /// Runs the ticks that `elapsed` calls for. A higher speed runs more ticks, never longer ones.
    pub fn advance(&mut self, elapsed: Duration) {
        let began = Instant::now();
        let has_time = || began.elapsed() < MOST_WORK_IN_A_FRAME;
        if self.goal.is_some() {
            while self.goal.is_some() && has_time() {
                self.travel();
            }
        } else if !self.paused {
            self.owed +=
                elapsed.min(LONGEST_FRAME).as_secs_f64() * self.speed * f64::from(TICKS_PER_SECOND);
            while self.owed >= 1.0 && !self.has_ended() && has_time() {
                self.follow_tape((u64::MAX, usize::MAX));
                self.tick();
                self.owed -= 1.0;
            }
            self.owed = self.owed.fract();
        }
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(super) fn tick(&mut self) {
        if self.has_ended() || self.is_over() {
            return;
        }
        if self.simulation.waves().is_due(self.simulation.standing().tick) {
            self.tape.note_wave(&self.simulation);
        }
        self.simulation.tick();
        self.events.extend_from_slice(self.simulation.events());
    }

    pub(super) fn give(&mut self, timed: &TimedOrder) -> Result<(), Refusal> {
        if timed.order == Order::SendWave && !self.is_over() {
            self.tape.note_wave(&self.simulation);
        }
        self.simulation.order(timed.player, &timed.order)?;
        self.leaps += u32::from(timed.order == Order::Rebuild);
        self.events.extend_from_slice(self.simulation.events());
        Ok(())
    }
}
