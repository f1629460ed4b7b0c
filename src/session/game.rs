//! A game under its driver: running it, and changing drivers to seek, rewind, take over or leave a room.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;

use super::driver::{
    Clock, Driver, DriverKind, LocalPlayer, OtherPlayers, Replaying, TimeRequest, Unpaced,
};
use super::handover::Handover;
use super::hinted_tower::HintedTower;
use super::mailbox::Mailbox;
use super::playthrough::{Journal, Place, Playthrough, Seek};
use crate::grid::Cell;
use crate::level::Level;
use crate::sim::{Order, Refusal, Replay, TimedOrder};

/// If ticks take longer than this in one frame, the game slows down rather than stop responding.
const MAX_WORK_IN_A_FRAME: Duration = Duration::from_millis(25);
/// A room's game cannot slow down, so it gets more.
const MAX_SHARED_WORK_IN_A_FRAME: Duration = Duration::from_millis(40);

/// What the person at this screen is doing with a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Playing,
    /// The player's own game is being played up to where it goes on, after a resume or a rewind. Until it is
    /// there, its orders and checkpoints are not all of that game's.
    CatchingUp,
    /// The orders come from a replay.
    Watching,
}

/// It dereferences to its playthrough, for reading.
pub struct Session {
    pub playthrough: Playthrough,
    pub mailbox: Mailbox,
    driver: Box<dyn Driver>,
    /// They play whenever the game is this player's alone, whatever happens to the driver meanwhile.
    pub others: Option<Box<dyn OtherPlayers>>,
    /// A seek runs as fast as it can, and the driver waits for it.
    seek: Option<Seek>,
    /// Set if the game was carried over from another version of its level.
    pub(super) handover: Option<Handover>,
    /// What the latest hint has pencilled in, including what has been built since.
    pub hinted_towers: Vec<HintedTower>,
    /// The cells that creeps would cross if all of that were built.
    pub hinted_route: Vec<Cell>,
}

impl Deref for Session {
    type Target = Playthrough;

    fn deref(&self) -> &Playthrough {
        &self.playthrough
    }
}

impl Session {
    /// A game that applies the orders of `replay` at their ticks. With an empty replay, the player plays.
    pub fn new(level: Arc<Level>, replay: &Replay) -> Self {
        let game = Playthrough::new(level.clone(), replay);
        if replay.orders.is_empty() && replay.recording.is_none() {
            Self::driven_by(game, LocalPlayer::new(Clock::RUNNING, &level))
        } else {
            Self::driven_by(game, Replaying(Clock::RUNNING))
        }
    }

    pub fn driven_by(playthrough: Playthrough, driver: impl Driver + 'static) -> Self {
        let (mailbox, driver) = (Mailbox::default(), Box::new(driver));
        Self {
            playthrough,
            mailbox,
            driver,
            others: None,
            seek: None,
            handover: None,
            hinted_towers: Vec::new(),
            hinted_route: Vec::new(),
        }
    }

    /// Carries on, paused, from where a recording ends, and then through `journal`. Whatever has to be
    /// played to get there may take some frames. `None` if `replay` has no recording.
    pub fn resume(replay: &Replay, journal: Option<&Journal>) -> Option<Self> {
        let (game, place) = Playthrough::resume(replay, journal.unwrap_or(&Journal::default()))?;
        let mut session = Self::driven_by(game, Replaying(Clock::PAUSED));
        session.seek = Some(Seek { place, takes_over: true });
        session.seek_step();
        Some(session)
    }

    pub fn driver(&self) -> &dyn Driver {
        &*self.driver
    }

    /// Orders that were pending are refused.
    pub fn set_driver(&mut self, driver: impl Driver + 'static) {
        self.mailbox.refuse_all(Refusal::Unanswered);
        self.driver = Box::new(driver);
    }

    /// Puts a driver around the present one, as a built-in player that takes this seat does.
    pub fn wrap_driver<D: Driver + 'static>(&mut self, wrap: impl FnOnce(Box<dyn Driver>) -> D) {
        let inner: Box<dyn Driver> = std::mem::replace(&mut self.driver, Box::new(Unpaced));
        self.driver = Box::new(wrap(inner));
    }

    pub fn activity(&self) -> Activity {
        match (self.seek, self.driver.kind()) {
            (Some(Seek { takes_over: true, .. }), _) => Activity::CatchingUp,
            (_, DriverKind::Replay) => Activity::Watching,
            (_, DriverKind::Local | DriverKind::Room(_)) => Activity::Playing,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.activity() == Activity::Playing
    }

    /// Whether a room owns the game's clock.
    pub fn is_shared(&self) -> bool {
        matches!(self.driver.kind(), DriverKind::Room(_))
    }

    /// Whether the player has done more than pick a difficulty, or look at a game that was carried over.
    pub fn has_begun(&self) -> bool {
        let is_a_start = |timed: &TimedOrder| {
            !matches!(timed.order, Order::Difficulty(_))
                && !self.people.built_in.contains_key(&timed.player)
        };
        self.handover.as_ref().is_none_or(|handover| handover.place != self.place())
            && self.orders().iter().any(is_a_start)
    }

    pub fn clock(&self) -> Clock {
        self.driver.clock()
    }

    /// How far the present lies between the last tick and the next, from 0 to 1.
    pub fn between_ticks(&self) -> f32 {
        if self.has_ended() { 1.0 } else { self.clock().owed.min(1.0) as f32 }
    }

    pub fn request(&mut self, request: TimeRequest) {
        self.driver.request(request);
    }

    /// Pauses for the player's own sake, unless that would stop the others in a room too.
    pub fn pause_if_alone(&mut self) {
        if !self.is_shared() {
            self.request(TimeRequest::Pause);
        }
    }

    /// Hands an order to the driver, and takes over if a replay is running. Its verdict comes to the mailbox.
    pub fn submit(&mut self, order: Order) {
        self.take_over();
        self.finish_seeking();
        self.mailbox.submit(order);
    }

    /// Carries out an order at once, whatever the driver. This is for setting a game up; input uses `submit`.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        self.take_over();
        self.finish_seeking();
        let player: u8 = self.playthrough.start_playing();
        self.mailbox.carry_out(&mut self.playthrough, player, order)
    }

    /// Gives the orders that are due, and runs the ticks that `elapsed` calls for. A higher speed runs more ticks,
    /// never longer ones.
    pub fn advance(&mut self, elapsed: Duration) {
        let limit = if self.is_shared() { MAX_SHARED_WORK_IN_A_FRAME } else { MAX_WORK_IN_A_FRAME };
        let deadline = Instant::now() + limit;
        if self.seek.is_some() {
            while self.seek.is_some() && Instant::now() < deadline {
                self.seek_step();
            }
        } else {
            self.driver.pass_time(elapsed, &self.playthrough);
            while self.step() && Instant::now() < deadline {}
        }
    }

    /// Gives the orders that are due, even during a pause.
    pub fn give_orders(&mut self) {
        if self.seek.is_none() {
            self.driver.give_orders(&mut self.playthrough, &mut self.mailbox);
            self.mailbox.release_held(self.playthrough.own_board());
        }
    }

    /// Gives the orders that are due, and then runs a tick if one is. Returns whether it did.
    pub fn step(&mut self) -> bool {
        self.give_orders();
        let is_due: bool = self.seek.is_none() && self.driver.take_tick(&mut self.playthrough);
        if is_due {
            if let Some(others) =
                self.others.as_mut().filter(|_| self.driver.kind() == DriverKind::Local)
            {
                others.play(&mut self.playthrough);
            }
            self.playthrough.tick();
        }
        is_due
    }

    /// The tick that a seek is making for, if one is under way.
    pub fn seeking_to(&self) -> Option<u64> {
        self.seek.map(|seek| seek.place.0)
    }

    /// Seeks to a tick of the replay that is being watched. Seeking may take some frames.
    pub fn seek(&mut self, tick: u64) {
        if self.activity() != Activity::CatchingUp {
            self.start_seek(Seek { place: self.place_at(tick), takes_over: false });
        }
    }

    /// Goes back to one of the checkpoints, and waits there for the player. A shared game stops being shared.
    pub fn rewind(&mut self, checkpoint: usize) {
        self.stop_sharing();
        self.request(TimeRequest::Pause);
        let wanted = &self.checkpoints()[checkpoint];
        let place: Place = (wanted.tick, wanted.orders);
        self.start_seek(Seek { place, takes_over: true });
    }

    /// Finishes the current seek now, however long that takes.
    pub fn finish_seeking(&mut self) {
        while self.seek.is_some() {
            self.seek_step();
        }
    }

    /// The player gives the orders from here on, and the rest of the replay is dropped.
    /// During a seek, that happens where the seek ends.
    pub fn take_over(&mut self) {
        if let Some(seek) = &mut self.seek {
            seek.takes_over = true;
        } else if self.driver.kind() == DriverKind::Replay {
            self.playthrough.cut_off_the_rest();
            self.driver = Box::new(LocalPlayer::new(self.clock(), self.simulation().level()));
        }
    }

    /// The player carries on alone, from a pause.
    pub fn stop_sharing(&mut self) {
        if self.is_shared() {
            self.set_driver(LocalPlayer::new(Clock::PAUSED, self.simulation().level()));
            self.playthrough.start_playing();
        }
    }

    fn start_seek(&mut self, seek: Seek) {
        self.set_driver(Replaying(self.clock()));
        self.playthrough.jump_towards(seek.place, Some(self.place()));
        self.seek = Some(seek);
        self.seek_step();
    }

    fn seek_step(&mut self) {
        let Some(seek) = self.seek else { return };
        if self.playthrough.seek_step(seek) {
            self.seek = None;
            if seek.takes_over {
                self.take_over();
            }
        }
    }
}
