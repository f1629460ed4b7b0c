//! Following the recorded orders, and going to any place among them.

use std::time::Duration;

use super::credit::hints_among;
use super::timeline::{Place, place_of};
use super::{Journal, Playthrough};
use crate::sim::{Checkpoint, Layer, Order, Replay, Simulation, TimedOrder};

/// Further warnings are dropped, since they would only hide the first ones.
const MAX_WARNINGS: usize = 20;

/// A move to another place, which may take some frames.
#[derive(Clone, Copy)]
pub struct Seek {
    pub place: Place,
    /// Whether the player is to play on from there.
    pub takes_over: bool,
}

/// Something that the player should know about a recording.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("the `{}` that was saved at tick {tick} cannot be loaded: {cause}", layer.name())]
    Unreadable { tick: u64, layer: Layer, cause: String },
    #[error("wave {wave} has played out differently from when it was recorded")]
    Diverged { wave: usize },
}

impl Playthrough {
    /// The game's length in ticks, as far as is known.
    pub fn length(&self) -> u64 {
        let last_order = self.timeline.orders.last().map_or(0, |timed| timed.tick);
        let seen =
            self.timeline.marks().map(|mark| mark.tick).chain([self.simulation.status().tick]);
        seen.fold(last_order.max(self.timeline.lookahead.reached), u64::max)
    }

    /// Whether [`length`](Self::length) is the whole length of the replay that is being watched.
    pub const fn knows_length(&self) -> bool {
        self.timeline.end.is_some() || self.timeline.lookahead.is_done
    }

    /// Plays a copy of the replay ahead for about `budget`, unless its length is known.
    pub fn look_ahead(&mut self, budget: Duration) {
        if !self.knows_length() {
            let (level, timeline) = (self.simulation.level(), &mut self.timeline);
            let start = || Simulation::new(level.clone(), timeline.seed);
            timeline.lookahead.work(start, &timeline.orders, budget);
        }
    }

    /// The tick at which each wave begins, with its number, as far as is known.
    pub fn wave_starts(&self) -> Vec<(u64, usize)> {
        if self.timeline.end.is_some() {
            self.checkpoints().iter().map(|mark| (mark.tick, mark.waves + 1)).collect()
        } else {
            self.timeline.lookahead.wave_starts.iter().copied().zip(1..).collect()
        }
    }

    /// What has gone wrong with the recording since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// A recorded game that is on its way to where `journal` ends, and that place.
    pub(in crate::session) fn resume(replay: &Replay, journal: &Journal) -> Option<(Self, Place)> {
        let recording = replay.recording.as_ref()?;
        let mut game = Self::new(recording.level.clone(), replay);
        let (orders, tick) = journal.carry_on(&game.timeline.orders, &recording.end);
        let place: Place = (tick, orders.len());
        if let Some(people) = journal.people.clone() {
            game.people = people;
        }
        game.people.include(&orders);
        game.timeline.orders = orders;
        game.jump_towards(place, None);
        Some((game, place))
    }

    /// The place after the orders of `tick`, or the end if that comes sooner.
    pub(in crate::session) fn place_at(&self, tick: u64) -> Place {
        let tick = tick.min(self.length());
        (tick, self.timeline.orders.partition_point(|timed| timed.tick <= tick))
    }

    /// Loads the latest available state before `goal`, to play on from there. `from` is where the game is, or `None`
    /// for a new game, which even a stored state of tick 0 replaces.
    pub(in crate::session) fn jump_towards(&mut self, goal: Place, from: Option<Place>) {
        let must_go_back = from.is_some_and(|from| from > goal);
        let from = from.filter(|_| !must_go_back);
        let is_on_the_way =
            |mark: &Checkpoint| from < Some(place_of(mark)) && place_of(mark) <= goal;
        let on_the_way = self.timeline.marks().enumerate().filter(|(_, mark)| is_on_the_way(mark));
        let on_the_way = Vec::from_iter(on_the_way.map(|(index, _)| index));
        for index in on_the_way.into_iter().rev() {
            if self.jump_to(index) {
                return;
            }
        }
        if must_go_back {
            self.replace_simulation(Simulation::new(
                self.simulation.level().clone(),
                self.timeline.seed,
            ));
            self.note_jump(0, 0, None);
        }
    }

    /// Advances a seek by one tick, and returns whether it has arrived.
    pub(in crate::session) fn seek_step(&mut self, seek: Seek) -> bool {
        self.follow_timeline(seek);
        let has_arrived = self.place().0 >= seek.place.0 || self.has_ended();
        if !has_arrived {
            self.tick();
        }
        self.events.clear();
        has_arrived
    }

    /// Gives the recorded orders that come before the next tick.
    pub(in crate::session) fn give_recorded_orders(&mut self) {
        self.follow_timeline(Seek { place: (u64::MAX, usize::MAX), takes_over: false });
    }

    /// Drops what is recorded beyond this place, so that the player can play on from it.
    pub(in crate::session) fn cut_off_the_rest(&mut self) {
        let later: &[TimedOrder] = &self.timeline.orders[self.timeline.given..];
        let hints: usize = if self.player().is_some() { hints_among(later) } else { 0 };
        self.timeline.cut();
        self.forget_later_players();
        let player: u8 = self.start_playing();
        // Going back does not make the player forget a hint.
        for _ in 0..hints {
            self.order(player, Order::Hint).ok();
        }
        if let Some(place) = self.rebuilt_at.take().filter(|_| !self.is_over()) {
            self.timeline.note_rebuild(place);
        }
    }

    /// Gives the orders that are due, but none beyond the seek's place, and checks the game at each checkpoint.
    fn follow_timeline(&mut self, Seek { place: limit, takes_over }: Seek) {
        loop {
            if takes_over && self.timeline.passed > self.timeline.checkpoints.len() {
                // A resumed game goes on past the end of its recording.
                self.timeline.end = None;
                self.timeline.passed = self.timeline.checkpoints.len();
            }
            let (here, timeline) = (self.place(), &self.timeline);
            let mark = timeline.next_mark().filter(|mark| place_of(mark) <= here || self.is_over());
            let order =
                timeline.orders.get(here.1).filter(|timed| timed.tick <= here.0 && here < limit);
            if let Some(mark) = mark {
                self.pass_mark(mark.digest, mark.waves);
            } else if let Some(timed) = order.cloned() {
                // A refused order changes nothing.
                self.give(&timed).ok();
                self.timeline.given += 1;
                if timed.order == Order::Rebuild && self.rebuilt_at == Some(here) {
                    // The recorded game was rebuilt here too, so this one is exact after all.
                    self.rebuilt_at = None;
                }
            } else {
                return;
            }
        }
    }

    /// Passes the next checkpoint. If the game differs from it, the checkpoint's state is loaded.
    fn pass_mark(&mut self, digest: u64, waves: usize) {
        let index = self.timeline.passed;
        self.timeline.passed += 1;
        if digest == self.simulation.digest() {
            return;
        }
        // A rebuilt game is expected to drift a little. A salvaged checkpoint may have no digest.
        if self.rebuilt_at.is_none() && digest != 0 {
            self.warn(Warning::Diverged { wave: waves.max(1) });
        }
        self.jump_to(index);
    }

    /// Loads a checkpoint's state. Returns false if it is not in memory, or no layer of it can be loaded.
    fn jump_to(&mut self, index: usize) -> bool {
        let level = self.simulation.level().clone();
        let Some(mark) = self.timeline.marks().nth(index).cloned() else { return false };
        let Some(state) = &mark.state else { return false };
        for layer in Layer::ALL {
            match state.load(layer, mark.tick, &level) {
                Ok(Some(loaded)) => {
                    self.replace_simulation(Simulation::resume(level, loaded.snapshot));
                    let rebuilt_at = (!loaded.is_exact).then_some(place_of(&mark));
                    self.note_jump(mark.orders, index + 1, rebuilt_at);
                    return true;
                }
                Ok(None) => {}
                Err(cause) => self.warn(Warning::Unreadable { tick: mark.tick, layer, cause }),
            }
        }
        false
    }

    const fn note_jump(&mut self, given: usize, passed: usize, rebuilt_at: Option<Place>) {
        self.timeline.given = given;
        self.timeline.passed = passed;
        self.rebuilt_at = rebuilt_at;
        self.generation += 1;
    }

    fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
