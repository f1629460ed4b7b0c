//! The messages between a room and its clients.
//!
//! A binary WebSocket message holds one [`Request`] from a client, or a list of [`Update`]s from the room,
//! in `postcard`'s encoding. A text message is a [`Goodbye`] in JSON, which every version can read.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use bevy::math::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::limits::{NAME_LETTERS, PAUSES, PLAYERS};
use super::unfit::ShareRefusal;
use crate::session::Access;
use crate::sim::{Opponent, Order, PersonId, Refusal, Side};
use crate::source::is_unprintable;

/// Raise this with any change to the messages, to the layout of a game's state, or to how a game plays.
/// Only equal versions can share a room.
pub const VERSION: u32 = 11;

pub type MemberId = u32;
/// A number that is new each time the host replaces the room's game. An order holds only in its own epoch.
pub type Epoch = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// The first message on every connection.
    Hello(Hello),
    Order(NumberedOrder),
    Pause(bool),
    Point(Option<Pointer>),
    Ping(BoardPoint),
    Rename(String),
    /// Asks for the game again, because this client's copy is wrong or far behind.
    Resync {
        has_diverged: bool,
    },
    Leave,
    // These are for the host only.
    /// Sets the speed, and ends a pause.
    Speed(f64),
    Load(Upload),
    Remove(MemberId),
    /// Whether to turn newcomers away.
    Lock(bool),
    /// Before a match: who plays in a seat that no person has.
    SeatBuiltIn {
        seat: u8,
        opponent: Option<Opponent>,
    },
    // These are for anyone, before a match.
    /// With `None`, the member watches.
    TakeSeat(Option<u8>),
    Ready(bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// Proves who the client is. The others are told only the [`PersonId`] that is made from it.
    pub secret: u128,
    pub name: String,
    /// Opens the room with this game, unless the room is open already.
    pub game: Option<Upload>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub epoch: Epoch,
    pub is_paused: bool,
    /// Who may enter, if this opens the room.
    pub access: Access,
    /// From [`pack`](super::pack).
    pub game: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberedOrder {
    /// Rises with each of a member's orders. The room ignores a number that it has answered.
    pub number: u64,
    pub epoch: Epoch,
    /// How many of the game's orders the sender had seen. If another player has since sent a wave or
    /// upgraded the same tower, the order is not done twice. A script leaves this out.
    pub orders_seen: Option<u32>,
    pub order: Order,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Update {
    Welcome(Welcome),
    /// The game has run this many ticks.
    Advance(u64),
    /// An order was carried out after the ticks so far. Its sender is also told its `number`.
    Order {
        player: u8,
        number: Option<u64>,
        order: Order,
    },
    Refused {
        number: u64,
        reason: Refusal,
    },
    /// The game's hash, after the ticks and orders so far.
    Check(u64),
    Clock(Clock),
    Members {
        members: Vec<Member>,
        access: Access,
    },
    Pointer {
        player: u8,
        pointer: Option<Pointer>,
    },
    Ping {
        player: u8,
        at: BoardPoint,
    },
    /// Why the host's new game was not taken. A `Welcome` with the old one follows.
    LoadRefused(ShareRefusal),
    /// Who a player of the game is. It follows their first order, and each change of name.
    Person {
        player: u8,
        id: PersonId,
        name: String,
    },
    /// `None` if the room's game is no match.
    Match(Option<MatchState>),
}

/// What a room knows of its match that the game does not hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchState {
    pub has_begun: bool,
    /// By seat.
    pub ready: [bool; PLAYERS],
    pub built_in: BTreeMap<u8, Opponent>,
    /// Whether it has begun with a person on each side.
    pub is_between_people: bool,
    /// The side whose pause is running, and the seconds that are left of it. The rest are by side.
    pub pause: Option<(Side, u64)>,
    pub pauses_left: [u8; 2],
    /// While a novice stands in: the seconds until that side concedes.
    pub stand_in_seconds: [Option<u64>; 2],
}

impl Default for MatchState {
    fn default() -> Self {
        Self {
            has_begun: false,
            ready: [false; PLAYERS],
            built_in: BTreeMap::new(),
            is_between_people: false,
            pause: None,
            pauses_left: [PAUSES; 2],
            stand_in_seconds: [None; 2],
        }
    }
}

impl MatchState {
    /// Whether `side` may begin a pause or, if not `is_paused`, end the one that is running.
    pub fn may_pause(&self, side: Side, is_paused: bool) -> Result<(), Refusal> {
        match self.pause {
            _ if !self.has_begun => Err(Refusal::NotBegun),
            Some((by, _)) if by != side => Err(Refusal::PausedByRival),
            None if is_paused && self.pauses_left[side.index()] == 0 => Err(Refusal::NoPauseLeft),
            _ => Ok(()),
        }
    }
}

/// The whole game, which replaces the client's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// Tells a room from an earlier one that had the same code.
    pub room: u64,
    pub you: MemberId,
    /// The number of this member's latest order to have been answered, and which of the recent ones
    /// were refused.
    pub answered: u64,
    pub refusals: Vec<(u64, Refusal)>,
    pub epoch: Epoch,
    pub game: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub speed: f64,
    pub is_paused: bool,
    /// Who set it last, unless the room did.
    pub set_by: Option<MemberId>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: 1.0, is_paused: true, set_by: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub person: PersonId,
    /// Empty if the member has not chosen one.
    pub name: String,
    /// For one of the four who are playing: the number that their orders carry. A watcher has none.
    pub seat: Option<u8>,
    pub is_host: bool,
    pub is_connected: bool,
}

impl Member {
    pub fn label(&self) -> String {
        match self.seat {
            _ if !self.name.is_empty() => self.name.clone(),
            Some(seat) => unnamed_player(seat),
            None => "A guest".to_owned(),
        }
    }
}

pub fn unnamed_player(seat: u8) -> String {
    format!("Player {}", u16::from(seat) + 1)
}

/// A name as a room shows it: short, on one line, and with nothing that could control a terminal.
pub fn clean_name(name: &str) -> String {
    let letters = name.trim().chars().filter(|&letter| !is_unprintable(letter));
    letters.take(NAME_LETTERS).collect::<String>().trim().to_owned()
}

/// A point on the board, in sixteenths of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardPoint(i16, i16);

impl BoardPoint {
    const PARTS: f32 = 16.0;

    pub fn new(cells: Vec2) -> Self {
        let parts = (cells * Self::PARTS).round();
        Self(parts.x as i16, parts.y as i16)
    }

    pub fn cells(self) -> Vec2 {
        Vec2::new(self.0.into(), self.1.into()) / Self::PARTS
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    pub at: BoardPoint,
    /// The tower in the player's hand, by its place in the build menu.
    pub holds: Option<u8>,
}

/// The server's last word on a connection. The client does not come back by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goodbye {
    /// A sentence or two for the player.
    pub message: String,
    /// Whether opening the room again from the player's own copy of the game might work.
    #[serde(default)]
    pub can_reopen: bool,
}

impl Goodbye {
    pub fn for_good(message: impl Into<String>) -> Self {
        Self { message: message.into(), can_reopen: false }
    }

    pub fn for_now(message: impl Into<String>) -> Self {
        Self { message: message.into(), can_reopen: true }
    }

    /// The refusal for a client of another version.
    pub fn for_version(client: u32) -> Option<Self> {
        let versions =
            format!("(your rooms are version {client}, and the server's are version {VERSION})");
        match client.cmp(&VERSION) {
            Ordering::Equal => None,
            Ordering::Less => Some(Self::for_good(format!(
                "Your Longway is older than the server's {versions}. Update it, or reload the page."
            ))),
            Ordering::Greater => Some(Self::for_good(format!(
                "The server's Longway is older than yours {versions}. Ask whoever runs it to update it."
            ))),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data serialises")
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data serialises")
}

/// `None` unless `bytes` are exactly one message.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Some(message),
        _ => None,
    }
}
