//! Turns real time into ticks, and records the orders given.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;

use crate::level::{Level, Rules, TICKS_PER_SECOND};
use crate::sim::{Event, Order, Outcome, Playback, Refusal, Replay, Simulation, TimedOrder};

pub const SPEEDS: [u32; 4] = [1, 2, 4, 8];

/// A longer frame, such as the first after a tab was hidden, counts as only this long.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// If ticks take longer than this in one frame, the game slows down rather than stop responding.
const MOST_WORK_IN_A_FRAME: Duration = Duration::from_millis(40);

pub struct Session {
    simulation: Simulation,
    /// Ticks for each sixtieth of a second.
    pub speed: u32,
    pub paused: bool,
    /// The part of a tick that has passed since the last one ran.
    owed: f64,
    playback: Playback,
    recording: Replay,
    events: Vec<Event>,
}

impl Session {
    /// A game that gives the orders of `replay` as their ticks come. An empty one leaves it all to the player.
    pub fn new(level: Arc<Level>, rules: Arc<Rules>, replay: &Replay) -> Self {
        Self {
            simulation: Simulation::new(level, rules, replay.seed),
            speed: 1,
            paused: false,
            owed: 0.0,
            playback: Playback::new(replay),
            recording: Replay { seed: replay.seed, orders: Vec::new() },
            events: Vec::new(),
        }
    }

    pub const fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Every order that was carried out.
    pub const fn recording(&self) -> &Replay {
        &self.recording
    }

    pub fn is_over(&self) -> bool {
        self.simulation.standing().outcome != Outcome::Running
    }

    /// How far the present lies between the last tick and the next, from 0 to 1.
    pub fn between_ticks(&self) -> f32 {
        if self.is_over() { 1.0 } else { self.owed as f32 }
    }

    /// Gives an order as the local player.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.give(TimedOrder { tick: self.simulation.standing().tick, player: 0, order })
    }

    /// Runs the ticks that `elapsed` calls for. A higher speed runs more ticks, never longer ones.
    pub fn advance(&mut self, elapsed: Duration) {
        if self.paused || self.is_over() {
            return;
        }
        self.owed +=
            elapsed.min(LONGEST_FRAME).as_secs_f64() * f64::from(self.speed * TICKS_PER_SECOND);
        let began = Instant::now();
        while self.owed >= 1.0 && !self.is_over() && began.elapsed() < MOST_WORK_IN_A_FRAME {
            while let Some(timed) = self.playback.next_due(self.simulation.standing().tick) {
                // A refused order changes nothing, so there is nothing to record.
                self.give(timed).ok();
            }
            self.simulation.tick();
            self.events.extend_from_slice(self.simulation.events());
            self.owed -= 1.0;
        }
        self.owed = self.owed.fract();
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn give(&mut self, timed: TimedOrder) -> Result<(), Refusal> {
        self.simulation.order(timed.player, &timed.order)?;
        self.events.extend_from_slice(self.simulation.events());
        self.recording.orders.push(timed);
        Ok(())
    }
}
