//! The open rooms, by code. Nothing lists them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::room_handle::{Input, RoomHandle};
use crate::room::protocol::Goodbye;
use crate::room::{ConnectionId, RoomCode};
use crate::source::counted;

pub(super) const NO_SUCH_ROOM: &str =
    "That room is not open. Everyone has left it, or the server has been restarted.";

#[derive(Default)]
pub(super) struct Directory {
    rooms: Mutex<HashMap<RoomCode, Arc<RoomHandle>>>,
    /// The rooms' threads. A room that is stuck is no longer listed, and still has one.
    threads: AtomicUsize,
    last_room: AtomicU64,
    last_connection: AtomicU64,
}

impl Directory {
    pub fn count(&self) -> usize {
        self.threads.load(Ordering::Relaxed)
    }

    pub fn new_connection_id(&self) -> ConnectionId {
        self.last_connection.fetch_add(1, Ordering::Relaxed)
    }

    pub fn find(&self, code: &RoomCode) -> Option<Arc<RoomHandle>> {
        self.rooms().get(code).cloned()
    }

    /// Lists a new room, which counts until it is [ended](Self::end).
    pub fn add(
        &self,
        code: &RoomCode,
        most: usize,
    ) -> Result<(Arc<RoomHandle>, Receiver<Input>), Goodbye> {
        if self.count() >= most {
            let rooms = counted(most, "room");
            let full = || {
                Goodbye::for_now(format!("This server is full: it holds {rooms}. Try again later."))
            };
            let empty = self.empty_longest().ok_or_else(full)?;
            self.close(&empty, Goodbye::for_now(NO_SUCH_ROOM));
        }
        let number = self.last_room.fetch_add(1, Ordering::Relaxed) + 1;
        let (room, inputs) = RoomHandle::new(number, code.clone());
        let room = Arc::new(room);
        self.rooms().insert(code.clone(), room.clone());
        self.threads.fetch_add(1, Ordering::Relaxed);
        Ok((room, inputs))
    }

    /// Takes a room off the list, and returns whether it was on it. Its thread ends as soon as it sees that.
    pub fn close(&self, room: &RoomHandle, goodbye: Goodbye) -> bool {
        room.closed.set(goodbye).is_ok() && self.rooms().remove(&room.code).is_some()
    }

    /// Closes a room whose thread has ended.
    pub fn end(&self, room: &RoomHandle, goodbye: Goodbye) {
        self.close(room, goodbye);
        self.threads.fetch_sub(1, Ordering::Relaxed);
    }

    fn empty_longest(&self) -> Option<Arc<RoomHandle>> {
        let rooms = self.rooms();
        let empty = rooms.values().filter_map(|room| Some((room.empty_since()?, room)));
        empty.min_by_key(|(since, _)| *since).map(|(_, room)| room.clone())
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<RoomCode, Arc<RoomHandle>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
