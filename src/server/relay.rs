//! One WebSocket: passing its requests to its room, and the room's updates back.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};
use tokio_tungstenite::tungstenite;

use super::admission::Ticket;
use super::directory::NO_SUCH_ROOM;
use super::room_handle::{Input, RoomHandle};
use super::room_thread;
use super::shared::Shared;
use crate::room::limits::MESSAGE_BYTES;
use crate::room::protocol::{Goodbye, Request, decode};
use crate::room::{Allowance, ConnectionId, Outgoing, RoomCode};

/// A client that does not answer pings for this long, or take a message, is cut off. It may come back.
const PATIENCE: Duration = Duration::from_secs(10);
const BETWEEN_PINGS: Duration = Duration::from_secs(3);
/// The first message may hold a whole game.
const HELLO_TIMEOUT: Duration = Duration::from_secs(15);
/// A room speaks every second, so one that is silent for this long is stuck.
const MAX_ROOM_SILENCE: Duration = Duration::from_secs(12);
/// A client with this many messages waiting for it is too slow, and is cut off.
const MAX_UNSENT: usize = 2048;
/// Well above the rate of orders that a room takes, which refuses an order and keeps the connection.
const MESSAGE_RATE: Allowance = Allowance::new(8192.0, 500.0);
const BYTE_RATE: Allowance = Allowance::new(8.0 * MESSAGE_BYTES as f64, 0.5 * MESSAGE_BYTES as f64);

/// Why a connection ends. Without a goodbye, the client connects again.
type Ending = Option<Goodbye>;

pub(super) async fn run(
    mut socket: WebSocket,
    ticket: Arc<Ticket>,
    code: String,
    version: u32,
    shared: Arc<Shared>,
) {
    let refusal = Goodbye::for_version(version).or(ticket.refusal.clone().map(Goodbye::for_now));
    let ending = match refusal {
        Some(goodbye) => Some(goodbye),
        None => {
            let Err(ending) = join(&mut socket, &code, &shared).await;
            ending
        }
    };
    if let Some(goodbye) = ending {
        timeout(PATIENCE, say_goodbye(&mut socket, &goodbye)).await.ok();
    }
}

/// Waits for the client to close, since closing with its messages unread would lose the goodbye.
async fn say_goodbye(socket: &mut WebSocket, goodbye: &Goodbye) -> Result<(), axum::Error> {
    socket.send(Message::text(goodbye.to_json())).await?;
    socket.send(Message::Close(None)).await?;
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}

async fn join(
    socket: &mut WebSocket,
    code: &str,
    shared: &Arc<Shared>,
) -> Result<std::convert::Infallible, Ending> {
    let mut reader =
        Reader { shared, began: Instant::now(), messages: MESSAGE_RATE, bytes: BYTE_RATE };
    let first = timeout(HELLO_TIMEOUT, socket.recv()).await.map_err(|_| None)?;
    let Some(Request::Hello(mut hello)) = reader.read(first)? else {
        return Err(reader.fault("The first message to a room must say hello."));
    };
    let code = RoomCode::parse(code)
        .ok_or(Goodbye::for_good("The link is damaged or cut short. Ask for it again."))?;
    let room = match (shared.directory.find(&code), hello.game.take()) {
        (Some(room), _) => room,
        (None, Some(game)) => room_thread::open(&code, game, shared)?,
        (None, None) => return Err(Some(Goodbye::for_now(NO_SUCH_ROOM))),
    };

    let connection = shared.directory.new_connection_id();
    let (outbox, updates) = mpsc::channel(MAX_UNSENT);
    room.send(Input::Connect { connection, hello, outbox });
    let result = relay(socket, reader, updates, &room, connection).await;
    room.send(Input::Disconnect(connection));
    result
}

async fn relay(
    socket: &mut WebSocket,
    mut reader: Reader<'_>,
    mut updates: mpsc::Receiver<Outgoing>,
    room: &RoomHandle,
    connection: ConnectionId,
) -> Result<std::convert::Infallible, Ending> {
    let (mut client_spoke, mut room_spoke) = (Instant::now(), Instant::now());
    let mut pings = interval(BETWEEN_PINGS);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut missed_pings: u32 = 0;
    loop {
        let message = tokio::select! {
            incoming = socket.recv() => {
                client_spoke = Instant::now();
                match reader.read(incoming)? {
                    Some(Request::Point(pointer)) => room.point(connection, pointer),
                    Some(request) => room.send(Input::Request(connection, request)),
                    None => {}
                }
                continue;
            }
            update = updates.recv() => {
                room_spoke = Instant::now();
                match update.ok_or_else(|| room.last_word())? {
                    Outgoing::Message(bytes) => Message::binary(bytes),
                    Outgoing::Goodbye(goodbye) => return Err(Some(goodbye)),
                }
            }
            _ = pings.tick() => {
                // If the whole server was suspended, the room and the client get one more interval.
                let is_late = client_spoke.elapsed() > PATIENCE || room_spoke.elapsed() > MAX_ROOM_SILENCE;
                missed_pings = if is_late { missed_pings + 1 } else { 0 };
                if missed_pings > 1 && room_spoke.elapsed() > MAX_ROOM_SILENCE {
                    return Err(Some(abandon(room, reader.shared)));
                } else if missed_pings > 1 {
                    return Err(None);
                }
                Message::Ping(Default::default())
            }
        };
        timeout(PATIENCE, socket.send(message)).await.map_err(|_| None)?.map_err(|_| None)?;
    }
}

/// Closes a room whose thread does not answer.
fn abandon(room: &RoomHandle, shared: &Shared) -> Goodbye {
    let goodbye = Goodbye::for_good(
        "This game has outgrown its room: the server has spent too long on one step of it.",
    );
    if shared.directory.close(room, goodbye.clone()) {
        (shared.config.log)(&format!("error: room {} does not answer, and is closed", room.number));
    }
    goodbye
}

struct Reader<'a> {
    shared: &'a Shared,
    began: Instant,
    messages: Allowance,
    bytes: Allowance,
}

impl Reader<'_> {
    /// `Ok(None)` for a message that is only the WebSocket's own.
    fn read(
        &mut self,
        incoming: Option<Result<Message, axum::Error>>,
    ) -> Result<Option<Request>, Ending> {
        let message = match incoming.ok_or(None)? {
            Ok(message) => message,
            Err(error) => {
                let is_too_large = matches!(
                    error.into_inner().downcast_ref(),
                    Some(tungstenite::Error::Capacity(_))
                );
                let words =
                    format!("A message to this server may be {} MB at most.", MESSAGE_BYTES >> 20);
                return Err(if is_too_large { self.fault(&words) } else { None });
            }
        };
        let now = self.began.elapsed();
        let length = if let Message::Binary(bytes) = &message { bytes.len() } else { 0 };
        if !self.messages.take(1.0, now) || !self.bytes.take(length as f64, now) {
            return Err(
                self.fault("This game has sent the server more than it takes from one player.")
            );
        }
        let request = match message {
            Message::Binary(bytes) => decode(&bytes),
            Message::Text(_) => None,
            Message::Ping(_) | Message::Pong(_) => return Ok(None),
            Message::Close(_) => return Err(None),
        };
        request
            .map(Some)
            .ok_or_else(|| self.fault("The server could not read a message from this game."))
    }

    fn fault(&self, words: &str) -> Ending {
        (self.shared.config.log)(&format!("error: a connection was ended: {words}"));
        Some(Goodbye::for_good(words))
    }
}
