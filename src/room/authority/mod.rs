//! The server's side of a room: the one true game, and who is in it.

mod lobby;
mod members;
mod orders;
mod referee;
mod requests;
mod ticking;

use std::time::Duration;

use super::protocol::{
    Clock, Epoch, Goodbye, Hello, MatchState, Member, Update, Upload, Welcome, encode,
};
use super::transfer;
use super::unfit::{ShareRefusal, check_game};
use crate::session::Playthrough;
use members::Members;
use referee::Referee;

pub use members::ConnectionId;

/// The game is packed for those who need it at most this often, however many ask.
const BETWEEN_WELCOMES: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    Message(Vec<u8>),
    /// The last thing to be sent on its connection.
    Goodbye(Goodbye),
}

struct Timing {
    pulsed_at: Duration,
    checked_at: Duration,
    /// The fraction of a tick that has passed.
    owed: f64,
    /// How far the ticks have run over [`limits::TICK_WORK`].
    overdraft: Duration,
}

/// Every method takes `now`, the time since any fixed moment. Call [`pulse`](Self::pulse) every
/// [`PULSE`](Self::PULSE), and send what [`take_outgoing`](Self::take_outgoing) returns after any call.
pub struct Room {
    /// The epoch that the room was opened in.
    id: u64,
    game: Playthrough,
    epoch: Epoch,
    clock: Clock,
    members: Members,
    /// There is one if the game is a match.
    referee: Option<Referee>,
    announced_match: Option<MatchState>,
    timing: Timing,
    welcomed_at: Option<Duration>,
    /// Reads how much of the processor's time the room has used.
    work_done: fn() -> Duration,
    log: Vec<String>,
    closing: Option<Goodbye>,
}

impl Room {
    /// The time between two batches of ticks.
    pub const PULSE: Duration = Duration::from_millis(50);

    /// The room is empty until someone [connects](Self::connect).
    pub fn open(
        upload: &Upload,
        now: Duration,
        work_done: fn() -> Duration,
    ) -> Result<Self, Goodbye> {
        let game = read_game(upload).map_err(|refusal| Goodbye::for_good(refusal.to_string()))?;
        let mut room = Self {
            id: upload.epoch,
            game,
            epoch: upload.epoch,
            clock: Clock { speed: 1.0, is_paused: upload.is_paused, set_by: None },
            members: Members::new(upload.access.clone()),
            referee: None,
            announced_match: None,
            timing: Timing {
                pulsed_at: now,
                checked_at: now,
                owed: 0.0,
                overdraft: Duration::ZERO,
            },
            welcomed_at: None,
            work_done,
            log: Vec::new(),
            closing: None,
        };
        room.seat_for_game();
        Ok(room)
    }

    pub const fn game(&self) -> &Playthrough {
        &self.game
    }

    /// Why the room must close, once it must. The caller then sends this to everyone, and drops the room.
    pub const fn closing(&self) -> Option<&Goodbye> {
        self.closing.as_ref()
    }

    pub fn connect(&mut self, connection: ConnectionId, hello: &Hello, now: Duration) {
        self.members.admit(connection, hello, now);
        self.members.review(&self.game.people, now);
        self.identify(connection);
    }

    /// Notes in the game who a member is, once they have played in it, and tells everyone.
    fn identify(&mut self, connection: ConnectionId) {
        let Some(member) = self.members.on(connection) else { return };
        let Member { person: id, seat: Some(player), name, .. } = member.shown.clone() else {
            return;
        };
        if self.game.people.identify(player, id, &name) {
            self.members.broadcast(&Update::Person { player, id, name });
        }
    }

    /// The connection is gone. Its member may come back.
    pub fn disconnect(&mut self, connection: ConnectionId, now: Duration) {
        self.members.disconnect(connection, now);
    }

    /// Lines for the server's log, since this was last called.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Each member's updates go as one message.
    pub fn take_outgoing(&mut self, now: Duration) -> Vec<(ConnectionId, Outgoing)> {
        self.members.review(&self.game.people, now);
        self.review_lobby(now);
        self.review_match(now);
        self.members.announce_changes();
        self.announce_match();
        self.welcome(now);
        let mut outgoing = Vec::new();
        for member in self.members.iter_mut().filter(|member| !member.unsent.is_empty()) {
            let updates = std::mem::take(&mut member.unsent);
            outgoing.extend(member.connection.map(|id| (id, Outgoing::Message(encode(&updates)))));
        }
        let goodbyes = self.members.take_goodbyes().into_iter();
        outgoing.extend(goodbyes.map(|(id, goodbye)| (id, Outgoing::Goodbye(goodbye))));
        outgoing
    }

    /// Sends the whole game to each member who needs it.
    fn welcome(&mut self, now: Duration) {
        let is_too_soon = self.welcomed_at.is_some_and(|then| now < then + BETWEEN_WELCOMES);
        if is_too_soon || !self.members.iter().any(|member| member.needs_game) {
            return;
        }
        self.welcomed_at = Some(now);
        let (game, roster) = (transfer::pack(&self.game), self.members.roster());
        let pointers = self.members.pointers();
        for member in self.members.iter_mut().filter(|member| member.needs_game) {
            member.needs_game = false;
            let welcome = Welcome {
                room: self.id,
                you: member.shown.id,
                answered: member.answered,
                refusals: member.refusals.iter().copied().collect(),
                epoch: self.epoch,
                game: game.clone(),
            };
            member.unsent.extend([
                roster.clone(),
                Update::Clock(self.clock),
                Update::Match(self.announced_match.clone()),
                Update::Welcome(welcome),
            ]);
            member.unsent.extend_from_slice(&pointers);
        }
    }

    fn set_clock(&mut self, clock: Clock) {
        if (clock.speed, clock.is_paused) != (self.clock.speed, self.clock.is_paused) {
            self.clock = clock;
            self.members.broadcast(&Update::Clock(clock));
        }
    }
}

fn read_game(upload: &Upload) -> Result<Playthrough, ShareRefusal> {
    let mut game: Playthrough = transfer::unpack(&upload.game, None)?;
    if game.simulation().level().is_arena() {
        game = lobby::fresh_match(&game, upload.epoch);
    }
    check_game(game.simulation())?;
    // A room never goes back in time by itself.
    Ok(game.without_states())
}
