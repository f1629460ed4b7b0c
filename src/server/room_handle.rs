//! How connections reach a room's thread.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use crate::room::protocol::{Goodbye, Hello, Pointer, Request};
use crate::room::{ConnectionId, Outgoing, RoomCode};

pub(super) type Outbox = tokio::sync::mpsc::Sender<Outgoing>;

pub(super) enum Input {
    Connect { connection: ConnectionId, hello: Hello, outbox: Outbox },
    Request(ConnectionId, Request),
    Disconnect(ConnectionId),
}

pub(super) struct RoomHandle {
    /// The log goes by this, since a code lets its reader in.
    pub number: u64,
    pub code: RoomCode,
    inbox: Sender<Input>,
    /// Each connection's latest pointer. These are most of what clients send, and can wait for the room's
    /// next pulse, so they do not wake its thread.
    pointers: Mutex<BTreeMap<ConnectionId, Option<Pointer>>>,
    empty_since: Mutex<Option<Instant>>,
    /// Why the room has closed, once it has.
    pub closed: OnceLock<Goodbye>,
}

impl RoomHandle {
    /// Also returns the end that the room's thread reads.
    pub fn new(number: u64, code: RoomCode) -> (Self, Receiver<Input>) {
        let (inbox, inputs) = mpsc::channel();
        let handle = Self {
            number,
            code,
            inbox,
            pointers: Mutex::default(),
            empty_since: Mutex::default(),
            closed: OnceLock::new(),
        };
        (handle, inputs)
    }

    /// A room that has closed takes nothing.
    pub fn send(&self, input: Input) {
        if self.closed.get().is_none() {
            self.inbox.send(input).ok();
        }
    }

    pub fn point(&self, connection: ConnectionId, pointer: Option<Pointer>) {
        self.pointers.lock().unwrap_or_else(PoisonError::into_inner).insert(connection, pointer);
    }

    pub fn take_pointers(&self) -> BTreeMap<ConnectionId, Option<Pointer>> {
        std::mem::take(&mut self.pointers.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn last_word(&self) -> Option<Goodbye> {
        self.closed.get().cloned()
    }

    /// Since when nobody has been connected.
    pub fn empty_since(&self) -> Option<Instant> {
        *self.empty_since.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_empty(&self, is_empty: bool) {
        let mut since = self.empty_since.lock().unwrap_or_else(PoisonError::into_inner);
        *since = is_empty.then(|| since.unwrap_or_else(Instant::now));
    }
}
