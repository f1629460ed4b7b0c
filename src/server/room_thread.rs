//! The thread of one room: it feeds the room its requests and the time, and posts what the room says.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use super::crowding::RoomPulse;
use super::room_handle::{Input, Outbox, RoomHandle};
use super::shared::Shared;
use crate::room::protocol::{Goodbye, Request, Upload};
use crate::room::{ConnectionId, Room, RoomCode};
use crate::source::quote;

/// How long a room takes requests before it answers those so far.
const MAX_BATCH_TIME: Duration = Duration::from_millis(10);

type Outboxes = HashMap<ConnectionId, Outbox>;

pub(super) fn open(
    code: &RoomCode,
    game: Upload,
    shared: &Arc<Shared>,
) -> Result<Arc<RoomHandle>, Goodbye> {
    let (room, inputs) = match shared.directory.add(code, shared.config.max_rooms) {
        Ok(added) => added,
        Err(goodbye) => {
            (shared.config.log)("a room was refused, since the server is full");
            return Err(goodbye);
        }
    };
    let (handle, server) = (room.clone(), shared.clone());
    let builder = thread::Builder::new().name(format!("room {}", room.number));
    if let Err(error) = builder.spawn(move || run(game, &handle, inputs, &server)) {
        let goodbye = Goodbye::for_now(format!("The server cannot open another room: {error}."));
        shared.directory.end(&room, goodbye.clone());
        return Err(goodbye);
    }
    Ok(room)
}

fn run(game: Upload, handle: &RoomHandle, inputs: Receiver<Input>, shared: &Shared) {
    // The outboxes outlive a panic, so that their connections find the room's last word when they close.
    let mut outboxes = Outboxes::new();
    let played =
        catch_unwind(AssertUnwindSafe(|| play(game, handle, &inputs, &mut outboxes, shared)));
    let goodbye = played.unwrap_or_else(|_| {
        (shared.config.log)(&format!("error: room {} has panicked", handle.number));
        Goodbye::for_now("The server met a fault in this room, and has closed it.")
    });
    (shared.config.log)(&format!("room {} closed: {}", handle.number, goodbye.message));
    shared.directory.end(handle, goodbye);
}

/// Returns why the room has closed.
fn play(
    game: Upload,
    handle: &RoomHandle,
    inputs: &Receiver<Input>,
    outboxes: &mut Outboxes,
    shared: &Shared,
) -> Goodbye {
    let log = |line: &str| (shared.config.log)(&format!("room {} {line}", handle.number));
    let began = Instant::now();
    let mut room = match Room::open(&game, began.elapsed(), shared.config.work_done) {
        Ok(room) => room,
        Err(goodbye) => return goodbye,
    };
    drop(game);
    log(&format!("opened on {}", quote(&room.game().simulation().level().name)));

    let mut pulse = RoomPulse::default();
    let mut next_pulse = began.elapsed() + Room::PULSE;
    loop {
        let mut input = inputs.recv_timeout(next_pulse.saturating_sub(began.elapsed())).ok();
        let batch_ends = began.elapsed() + MAX_BATCH_TIME;
        while let Some(next) = input {
            take(next, &mut room, outboxes, began.elapsed());
            input = if began.elapsed() < batch_ends { inputs.try_recv().ok() } else { None };
        }
        let now = began.elapsed();
        if now >= next_pulse {
            next_pulse = (next_pulse + pulse.next_interval(shared)).max(now);
            for (connection, pointer) in handle.take_pointers() {
                room.receive(connection, Request::Point(pointer), now);
            }
            room.pulse(now);
        }
        post(&mut room, outboxes, began.elapsed());
        for line in room.take_log() {
            log(&line);
        }

        handle.set_empty(outboxes.is_empty());
        if *shared.is_stopping.borrow() {
            return Goodbye::for_now("The server has been stopped.");
        } else if let Some(goodbye) = room.closing().cloned().or(handle.last_word()) {
            return goodbye;
        }
    }
}

fn take(input: Input, room: &mut Room, outboxes: &mut Outboxes, now: Duration) {
    match input {
        Input::Connect { connection, hello, outbox } => {
            outboxes.insert(connection, outbox);
            room.connect(connection, &hello, now);
        }
        Input::Request(connection, request) => room.receive(connection, request, now),
        Input::Disconnect(connection) => {
            outboxes.remove(&connection);
            room.disconnect(connection, now);
        }
    }
}

/// Never waits for a client. One whose outbox is full is cut off, and gets the whole game when it is back.
fn post(room: &mut Room, outboxes: &mut Outboxes, now: Duration) {
    for (connection, outgoing) in room.take_outgoing(now) {
        if outboxes.get(&connection).is_some_and(|outbox| outbox.try_send(outgoing).is_err()) {
            outboxes.remove(&connection);
            room.disconnect(connection, now);
        }
    }
}
