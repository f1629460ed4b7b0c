//! Moving about in a game's history: watching, seeking, rewinding and taking over.

use super::Session;
use super::tape::{Place, place_of};
use crate::sim::{Checkpoint, Replay, Simulation};

/// Where the game is hurrying to.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    place: Place,
    takes_over: bool,
}

impl Session {
    /// Carries on, paused, from where a recording ends. `None` if `replay` is not a sound one.
    pub fn resume(replay: &Replay) -> Option<Self> {
        let recording = replay.recording.as_ref()?;
        let snapshot =
            recording.end.state.as_ref()?.unpack(&recording.level, &recording.rules).ok()?;
        let game = Simulation::resume(recording.level.clone(), recording.rules.clone(), snapshot);
        let mut session = Self::around(game, replay);
        (session.tape.given, session.tape.passed) =
            (recording.end.orders, recording.checkpoints.len());
        session.paused = true;
        session.take_over();
        Some(session)
    }

    pub const fn is_watching(&self) -> bool {
        self.is_watching
    }

    pub const fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    /// Whether time can go no further: the game is over, or its recording is.
    pub fn has_ended(&self) -> bool {
        self.tape.next_mark().is_none() && (self.tape.end.is_some() || self.is_over())
    }

    /// In ticks, as far as is known.
    pub fn length(&self) -> u64 {
        let last_order = self.tape.orders.last().map_or(0, |timed| timed.tick);
        let seen = self.tape.marks().map(|mark| mark.tick).chain([self.simulation.standing().tick]);
        seen.fold(last_order, u64::max)
    }

    /// It rises whenever the game is swapped for one from another time, so that caches can start afresh.
    pub const fn leaps(&self) -> u32 {
        self.leaps
    }

    /// The wave in which this version has just played otherwise than the one that made the recording.
    pub const fn take_straying(&mut self) -> Option<usize> {
        self.strayed.take()
    }

    /// The player gives the orders from here on, and the rest of the tape is forgotten.
    pub fn take_over(&mut self) {
        if self.is_watching {
            self.tape.cut();
            (self.is_watching, self.goal) = (false, None);
        }
    }

    /// Goes to a tick of the replay that is being watched. It may take some frames.
    pub fn seek(&mut self, tick: u64) {
        let tick = tick.min(self.length());
        let orders = self.tape.orders.partition_point(|timed| timed.tick <= tick);
        self.set_out(Goal { place: (tick, orders), takes_over: false });
    }

    /// Goes back to one of the checkpoints, and waits there for the player.
    pub fn rewind(&mut self, checkpoint: usize) {
        self.paused = true;
        self.set_out(Goal {
            place: place_of(&self.tape.checkpoints[checkpoint]),
            takes_over: true,
        });
    }

    /// Leaps to the latest state that is at hand on the way. The rest is played through.
    fn set_out(&mut self, goal: Goal) {
        (self.is_watching, self.goal) = (true, Some(goal));
        let here = Some(self.place()).filter(|&here| here <= goal.place);
        let is_on_the_way =
            |mark: &Checkpoint| here < Some(place_of(mark)) && place_of(mark) <= goal.place;
        let on_the_way = self.tape.marks().enumerate().filter(|(_, mark)| is_on_the_way(mark));
        let on_the_way = Vec::from_iter(on_the_way.map(|(index, _)| index));
        if !on_the_way.into_iter().rev().any(|index| self.leap_to(index)) && here.is_none() {
            let game = &self.simulation;
            self.simulation =
                Simulation::new(game.level().clone(), game.rules().clone(), self.tape.seed);
            (self.tape.given, self.tape.passed, self.leaps) = (0, 0, self.leaps + 1);
        }
        self.travel();
    }

    /// One tick nearer to the goal.
    pub(super) fn travel(&mut self) {
        let Some(Goal { place, takes_over }) = self.goal else { return };
        self.follow_tape(place);
        if self.place().0 >= place.0 || self.has_ended() {
            self.goal = None;
            if takes_over {
                self.take_over();
            }
        } else {
            self.tick();
        }
        self.events.clear();
    }

    /// Gives the orders that are due, but none beyond `limit`, and checks the game at each checkpoint.
    pub(super) fn follow_tape(&mut self, limit: Place) {
        while self.is_watching {
            let (here, tape) = (self.place(), &self.tape);
            if let Some(mark) =
                tape.next_mark().filter(|mark| place_of(mark) <= here || self.is_over())
            {
                let (index, wave) = (tape.passed, mark.waves);
                let agrees = mark.digest == self.simulation.digest();
                self.tape.passed += 1;
                if !agrees {
                    self.strayed = Some(wave.max(1));
                    self.leap_to(index);
                }
            } else if let Some(timed) =
                tape.orders.get(here.1).filter(|timed| timed.tick <= here.0 && here < limit)
            {
                // A refused order changes nothing.
                self.give(&timed.clone()).ok();
                self.tape.given += 1;
            } else {
                return;
            }
        }
    }

    /// Returns whether that mark's state is at hand and sound.
    fn leap_to(&mut self, index: usize) -> bool {
        let (level, rules) = (self.simulation.level().clone(), self.simulation.rules().clone());
        let Some(mark) = self.tape.marks().nth(index) else { return false };
        let Some(Ok(snapshot)) = mark.state.as_ref().map(|state| state.unpack(&level, &rules))
        else {
            return false;
        };
        (self.tape.given, self.tape.passed, self.leaps) = (mark.orders, index + 1, self.leaps + 1);
        self.simulation = Simulation::resume(level, rules, snapshot);
        true
    }

    fn place(&self) -> Place {
        (self.simulation.standing().tick, self.tape.given)
    }
}
