//! A player's side of a room. The [`RoomClient`] keeps the connection, and outlasts each game. It gives the game's
//! [`Session`] a driver, which plays what the room sends.

mod driver;
mod feed;
mod link;
mod news;
mod pacing;
mod receiving;
mod requests;
mod rivalry;
mod signals;

use std::collections::BTreeMap;
use std::time::Duration;

use super::limits::MESSAGE_BYTES;
use super::protocol::{
    BoardPoint, Clock, Epoch, Goodbye, Hello, MatchState, Member, MemberId, Pointer, Request,
    Upload, clean_name,
};
use super::unfit::{ShareRefusal, Unfit, check_game};
use super::{Invite, transfer};
use crate::platform::{Connection, Socket, secret};
use crate::session::{Access, DriverKind, Session};
use crate::sim::{PersonId, Refusal, Replay};
use driver::RoomDriver;
use feed::{SharedFeed, Trouble};
use link::Link;
use signals::Signals;

pub use news::News;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The room has not answered yet.
    Joining,
    Connected,
    /// The connection was lost, and is being made again.
    Reconnecting,
    /// No server answered at the start, for this reason.
    Unreachable(String),
    Ended(Goodbye),
}

pub enum RoomEvent {
    /// The room's game is not the one that the caller has. Play this one in its place.
    NewGame(Box<Session>),
    /// The caller's game was wrong, and has been replaced with the room's.
    Desync(Box<Desync>),
    Ping {
        player: u8,
        at: BoardPoint,
    },
    News(Vec<News>),
    /// Why the room did not take the game that was [shared](RoomClient::share).
    ShareRefused(ShareRefusal),
    /// Why a request for the clock was not passed on.
    Denied(Refusal),
}

/// Two recordings that should have been the same game.
pub struct Desync {
    /// As this client had it when the difference was found.
    pub ours: Replay,
    /// As the room had it a moment later.
    pub theirs: Replay,
}

impl Desync {
    /// The name and the text of a replay file for each.
    pub fn files(&self) -> [(&'static str, String); 2] {
        [
            ("this-player.replay.ron", self.ours.to_string()),
            ("room.replay.ron", self.theirs.to_string()),
        ]
    }
}

/// Call [`exchange`](Self::exchange) in every frame with the player's game, and act on
/// [`take_events`](Self::take_events).
pub struct RoomClient {
    link: Link,
    /// Sent at the start of each connection.
    hello: Hello,
    status: Status,
    you: Option<MemberId>,
    room_id: Option<u64>,
    members: Vec<Member>,
    access: Access,
    match_state: Option<MatchState>,
    /// By player number.
    pointers: BTreeMap<u8, Option<Pointer>>,
    /// The epoch of the game that this client has, or has shared.
    epoch: Option<Epoch>,
    /// The game that this client has shared, until the room has answered.
    upload: Option<Upload>,
    /// Whether updates apply to the client's game. They do not while the whole game is awaited.
    is_in_step: bool,
    feed: SharedFeed,
    /// This client's game, as it was when it was found to differ.
    diverged: Option<Replay>,
    resyncs: u32,

    last_number: u64,
    is_scripted: bool,
    signals: Signals,
    events: Vec<RoomEvent>,
}

impl RoomClient {
    /// Joins the room of an invite over the network. Whoever comes with the same `secret` is the same person.
    pub fn join(invite: &Invite, secret: u128, name: &str) -> Self {
        Self::new(connect_to(invite), secret, name)
    }

    /// Tries the invite's server over HTTPS, if it cannot be reached over HTTP.
    pub fn or_over_https(mut self, invite: &Invite) -> Self {
        self.link.over_https = Some(Box::new(connect_to(&invite.clone().over_https())));
        self
    }

    /// Whether the server is being reached in that way.
    pub const fn has_turned_to_https(&self) -> bool {
        self.link.http_failure.is_some()
    }

    /// For a room that is to be opened again: who could enter it before.
    pub fn with_access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    /// `connect` is called for the first connection, and again after each cut.
    pub fn new(
        connect: impl FnMut() -> Box<dyn Connection> + Send + Sync + 'static,
        secret: u128,
        name: &str,
    ) -> Self {
        Self {
            link: Link::new(Box::new(connect)),
            hello: Hello { secret, name: name.to_owned(), game: None },
            status: Status::Joining,
            you: None,
            room_id: None,
            members: Vec::new(),
            access: Access::default(),
            match_state: None,
            pointers: BTreeMap::new(),
            epoch: None,
            upload: None,
            is_in_step: false,
            feed: SharedFeed::default(),
            diverged: None,
            resyncs: 0,
            last_number: 0,
            is_scripted: false,
            signals: Signals::default(),
            events: Vec::new(),
        }
    }

    /// For a program that gives orders by the clock. Each is carried out, whatever the others have just done,
    /// and ticks are played as soon as they arrive.
    pub fn scripted(mut self) -> Self {
        self.feed.lock().is_hurried = true;
        self.is_scripted = true;
        self
    }

    /// Makes `session` the room's game. Before the first [`exchange`](Self::exchange), this opens the room
    /// unless it is open already. Later, only the host can do it.
    pub fn share(&mut self, session: &mut Session) -> Result<(), ShareRefusal> {
        check_game(session.simulation())?;
        // What the player has just ordered is part of the game that they share.
        session.give_orders();
        let is_paused = session.clock().is_paused || session.simulation().waves().has_started();
        let game = &mut session.playthrough;
        game.shared_id.get_or_insert_with(|| secret() as u64);
        let player: u8 = game.start_playing();
        game.people.identify(
            player,
            PersonId::of(self.hello.secret),
            &clean_name(&self.hello.name),
        );
        let access = self.access.clone();
        let upload =
            Upload { epoch: secret() as u64, is_paused, access, game: transfer::pack(game) };
        if upload.game.len() + 1024 > MESSAGE_BYTES {
            return Err(Unfit::PackedBytes.into());
        }

        self.epoch = Some(upload.epoch);
        self.feed.lock().clock = Clock { is_paused, ..Clock::default() };
        self.feed.lock().unanswered.clear();
        self.fall_out_of_step();
        session.set_driver(RoomDriver::new(&self.feed));
        if self.you.is_none() {
            self.hello.game = Some(upload);
        } else {
            self.send(&Request::Load(upload.clone()));
            self.upload = Some(upload);
        }
        Ok(())
    }

    /// Sends and receives. `session` may be any game: it is left alone unless it is the room's.
    pub fn exchange(&mut self, session: &mut Session, elapsed: Duration) {
        if matches!(self.status, Status::Unreachable(_) | Status::Ended(_)) {
            return;
        }
        self.report_trouble();
        self.send_requests(session, elapsed);
        self.receive(session, elapsed);
        self.feed.lock().is_connected = self.status == Status::Connected;
    }

    /// Whether everything that has arrived has been played.
    pub fn is_up_to_date(&self) -> bool {
        let feed = self.feed.lock();
        self.is_in_step && feed.steps.is_empty() && feed.trouble.is_none()
    }

    /// Plays whatever has arrived, and leaves the game to the player alone.
    pub fn hand_over(&mut self, session: &mut Session) {
        self.feed.lock().is_hurried = true;
        while self.is_driving(session) && session.step() {}
        session.stop_sharing();
    }

    /// Asks for the room's game as it is now.
    pub fn ask_for_game(&mut self) {
        self.fall_out_of_step();
        self.send(&Request::Resync { has_diverged: false });
    }

    pub fn take_events(&mut self) -> Vec<RoomEvent> {
        std::mem::take(&mut self.events)
    }

    pub const fn status(&self) -> &Status {
        &self.status
    }

    /// Whether the room has ever answered.
    pub const fn has_joined(&self) -> bool {
        self.you.is_some()
    }

    /// In the order of arrival.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn you(&self) -> Option<&Member> {
        self.members.iter().find(|member| Some(member.id) == self.you)
    }

    pub fn seat(&self) -> Option<u8> {
        self.you()?.seat
    }

    pub fn is_host(&self) -> bool {
        self.you().is_some_and(|you| you.is_host)
    }

    pub const fn access(&self) -> &Access {
        &self.access
    }

    pub const fn is_locked(&self) -> bool {
        self.access.locked_to.is_some()
    }

    /// `None` unless the room's game is a match.
    pub const fn match_state(&self) -> Option<&MatchState> {
        self.match_state.as_ref()
    }

    /// Whether the room's game is a match that has yet to begin.
    pub fn is_in_lobby(&self) -> bool {
        self.match_state().is_some_and(|state| !state.has_begun)
    }

    /// Whether the room's game is a match with a person on each side.
    pub fn is_contested(&self) -> bool {
        self.match_state().is_some_and(|state| state.is_between_people)
    }

    /// The other players' pointers.
    pub fn pointers(&self) -> impl Iterator<Item = (&Member, Pointer)> {
        let others =
            self.members.iter().filter(|member| member.is_connected && Some(member.id) != self.you);
        others.filter_map(|member| Some((member, (*self.pointers.get(&member.seat?)?)?)))
    }

    pub fn clock(&self) -> Clock {
        self.feed.lock().clock
    }

    pub fn paused_by(&self) -> Option<&Member> {
        let clock: Clock = self.clock();
        self.members.iter().find(|member| clock.is_paused && Some(member.id) == clock.set_by)
    }

    /// How often this client's game has had to be replaced with the room's copy of it.
    pub const fn resyncs(&self) -> u32 {
        self.resyncs
    }

    /// Whether `session` is this room's game.
    fn is_driving(&self, session: &Session) -> bool {
        session.driver().kind() == DriverKind::Room(self.feed.lock().driver)
    }

    fn report_trouble(&mut self) {
        let trouble: Option<Trouble> = self.feed.lock().trouble.take();
        match trouble {
            Some(Trouble::Diverged(ours)) => {
                self.diverged = Some(*ours);
                self.fall_out_of_step();
                self.send(&Request::Resync { has_diverged: true });
            }
            Some(Trouble::FarBehind) => self.ask_for_game(),
            None => {}
        }
    }

    fn fall_out_of_step(&mut self) {
        self.is_in_step = false;
        self.feed.lock().steps.clear();
    }

    /// Whatever is sent during a cut is lost.
    fn send(&mut self, request: &Request) {
        self.link.send(request);
    }
}

fn connect_to(invite: &Invite) -> impl FnMut() -> Box<dyn Connection> + Send + Sync + use<> {
    let url = invite.socket_url();
    move || Box::new(Socket::open(&url))
}
