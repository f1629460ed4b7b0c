//! The open rooms, by code. Nothing lists them.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

use super::Shared;
use super::room_thread::{self, Input};
use crate::room::protocol::{Goodbye, Pointer, Upload};
use crate::room::{ConnectionId, RoomCode};
use crate::source::counted;

const NO_SUCH_ROOM: &str =
    "That room is not open. Everyone has left it, or the server has been restarted.";

#[derive(Default)]
pub(super) struct Directory {
    rooms: Mutex<HashMap<RoomCode, Arc<RoomHandle>>>,
    /// The rooms' threads. A room that is stuck is no longer listed, and still has one.
    threads: AtomicUsize,
    last_room: AtomicU64,
    last_connection: AtomicU64,
}

pub(super) struct RoomHandle {
    /// The log goes by this, since a code lets its reader in.
    pub number: u64,
    code: RoomCode,
    inbox: Sender<Input>,
    /// Each connection's latest pointer. These are most of what clients send, and can wait for the room's
    /// next pulse, so they do not wake its thread.
    pointers: Mutex<BTreeMap<ConnectionId, Option<Pointer>>>,
    /// Since when nobody has been connected.
    pub empty_since: Mutex<Option<Instant>>,
    /// Why the room has closed, once it has.
    closed: OnceLock<Goodbye>,
}

impl RoomHandle {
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

    fn empty_since(&self) -> Option<Instant> {
        *self.empty_since.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Directory {
    pub fn count(&self) -> usize {
        self.threads.load(Ordering::Relaxed)
    }

    pub fn new_connection_id(&self) -> ConnectionId {
        self.last_connection.fetch_add(1, Ordering::Relaxed)
    }

    /// With a `game`, a room that is not open is opened.
    pub fn find_or_open(
        &self,
        code: &RoomCode,
        game: Option<Upload>,
        shared: &Arc<Shared>,
    ) -> Result<Arc<RoomHandle>, Goodbye> {
        if let Some(room) = self.rooms().get(code) {
            return Ok(room.clone());
        }
        let game = game.ok_or_else(|| Goodbye::for_now(NO_SUCH_ROOM))?;
        let most = shared.config.most_rooms;
        if self.count() >= most && !self.close_an_empty_room() {
            (shared.config.log)("a room was refused, since the server is full");
            return Err(Goodbye::for_now(format!(
                "This server is full: it holds {}. Try again later.",
                counted(most, "room")
            )));
        }

        let (inbox, inputs) = mpsc::channel();
        let room = Arc::new(RoomHandle {
            number: self.last_room.fetch_add(1, Ordering::Relaxed) + 1,
            code: code.clone(),
            inbox,
            pointers: Mutex::default(),
            empty_since: Mutex::default(),
            closed: OnceLock::new(),
        });
        self.rooms().insert(code.clone(), room.clone());
        self.threads.fetch_add(1, Ordering::Relaxed);
        let (handle, server) = (room.clone(), shared.clone());
        let run = move || {
            room_thread::run(game, &handle, inputs, &server);
            server.directory.threads.fetch_sub(1, Ordering::Relaxed);
        };
        if let Err(error) = thread::Builder::new().name(format!("room {}", room.number)).spawn(run)
        {
            let goodbye =
                Goodbye::for_now(format!("The server cannot open another room: {error}."));
            self.threads.fetch_sub(1, Ordering::Relaxed);
            self.close(&room, goodbye.clone());
            return Err(goodbye);
        }
        Ok(room)
    }

    /// Takes a room off the list. Its thread ends as soon as it sees that.
    pub fn close(&self, room: &RoomHandle, goodbye: Goodbye) {
        if room.closed.set(goodbye).is_ok() {
            self.rooms().remove(&room.code);
        }
    }

    /// Closes a room whose thread does not answer.
    pub fn abandon(&self, room: &RoomHandle, shared: &Shared) -> Goodbye {
        let goodbye = Goodbye::for_good(
            "This game has outgrown its room: the server has spent too long on one step of it.",
        );
        if room.last_word().is_none() {
            (shared.config.log)(&format!(
                "error: room {} does not answer, and is closed",
                room.number
            ));
        }
        self.close(room, goodbye.clone());
        goodbye
    }

    /// Closes the room that has been empty longest, and returns whether there was one.
    fn close_an_empty_room(&self) -> bool {
        let empty = self
            .rooms()
            .values()
            .filter_map(|room| Some((room.empty_since()?, room)))
            .min_by_key(|(since, _)| *since)
            .map(|(_, room)| room.clone());
        let Some(room) = empty else { return false };
        self.close(&room, Goodbye::for_now(NO_SUCH_ROOM));
        true
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<RoomCode, Arc<RoomHandle>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
