//! A room and its clients on a simulated network, with a simulated clock.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use longway::level::Level;
use longway::platform::{Connection, Incoming};
use longway::room::protocol::{Goodbye, Request, decode};
use longway::room::{Desync, News, Outgoing, Room, RoomClient, RoomEvent, Status};
use longway::session::{Playthrough, Session, Verdict};
use longway::sim::{Order, Refusal, Replay};
use rand::RngExt;

use crate::support::{TestRng, seeded};

pub const FRAME: Duration = Duration::from_millis(10);

/// One connection. What is sent is given its delay at the next step.
#[derive(Default)]
struct Wire {
    owner: usize,
    sent: Vec<Vec<u8>>,
    to_room: VecDeque<(Duration, Vec<u8>)>,
    to_client: VecDeque<(Duration, Incoming)>,
    arrived: VecDeque<Incoming>,
    /// When the room learns that the wire is cut.
    cut: Option<Duration>,
}

struct End(Arc<Mutex<Wire>>);

impl Connection for End {
    fn send(&mut self, message: Vec<u8>) {
        self.0.lock().unwrap().sent.push(message);
    }

    fn receive(&mut self) -> Option<Incoming> {
        self.0.lock().unwrap().arrived.pop_front()
    }
}

pub struct Player {
    pub client: RoomClient,
    pub session: Session,
    pub verdicts: Vec<Verdict>,
    pub desyncs: Vec<Desync>,
    pub news: Vec<News>,
    /// The refusals and pings that the client has reported.
    pub notes: Vec<String>,
    pub new_games: u32,
    /// A frozen player runs no frames, and an offline one cannot connect.
    pub is_frozen: bool,
    pub is_offline: bool,
}

pub struct Network {
    pub room: Option<Room>,
    pub players: Vec<Player>,
    pub now: Duration,
    /// One way, in milliseconds.
    pub delay: Range<u64>,
    pub work_done: fn() -> Duration,
    pub bytes_to: Vec<usize>,
    pub rng: TestRng,
    level: Arc<Level>,
    wires: Arc<Mutex<Vec<Arc<Mutex<Wire>>>>>,
}

impl Network {
    /// Player 0 is about to open a room on `level`.
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        let mut network = Self {
            room: None,
            players: Vec::new(),
            now: Duration::ZERO,
            delay: 40..41,
            work_done: || Duration::ZERO,
            bytes_to: Vec::new(),
            rng: seeded(seed),
            level,
            wires: Arc::default(),
        };
        let host = network.add_player();
        host.client.share(&mut host.session).unwrap();
        network
    }

    /// A room that `count` players are in.
    pub fn with_players(level: Arc<Level>, count: usize) -> Self {
        let mut network = Self::new(level, 0);
        network.run(0.5);
        for _ in 1..count {
            network.add_player();
            network.run(0.5);
        }
        network
    }

    pub fn add_player(&mut self) -> &mut Player {
        let owner = self.players.len();
        self.players.push(Player {
            client: self.client(owner),
            session: Session::new(self.level.clone(), &Replay::default()),
            verdicts: Vec::new(),
            desyncs: Vec::new(),
            news: Vec::new(),
            notes: Vec::new(),
            new_games: 0,
            is_frozen: false,
            is_offline: false,
        });
        self.bytes_to.push(0);
        &mut self.players[owner]
    }

    /// A new client with the identity of player `owner`.
    pub fn client(&self, owner: usize) -> RoomClient {
        self.client_of(owner, owner as u128)
    }

    pub fn client_of(&self, owner: usize, secret: u128) -> RoomClient {
        let wires = self.wires.clone();
        let connect = move || {
            let wire = Arc::new(Mutex::new(Wire { owner, ..Wire::default() }));
            wires.lock().unwrap().push(wire.clone());
            Box::new(End(wire)) as Box<dyn Connection>
        };
        RoomClient::new(connect, secret, &format!("P{owner}"))
    }

    pub fn game(&self) -> &Playthrough {
        self.room.as_ref().unwrap().game()
    }

    /// Loses whatever is on its way. Unless the cut `is_reported`, each end finds out only by waiting.
    pub fn cut(&mut self, player: usize, is_reported: bool) {
        for wire in self.wires.lock().unwrap().iter() {
            let mut wire = wire.lock().unwrap();
            if wire.owner == player && wire.cut.is_none() {
                wire.cut = Some(self.now + Duration::from_secs(if is_reported { 0 } else { 10 }));
                wire.arrived.extend(is_reported.then(|| Incoming::Closed("cut".to_owned())));
            }
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME.as_secs_f64()).round() as u32 {
            self.step();
        }
    }

    /// Submits an order for each of these players in the same frame, and returns their verdicts.
    pub fn race(&mut self, orders: Vec<(usize, Order)>) -> Vec<(Result<(), Refusal>, Option<u8>)> {
        for (player, order) in &orders {
            self.players[*player].session.submit(order.clone());
        }
        self.run(0.5);
        let verdicts = orders.iter().map(|(player, _)| self.players[*player].verdicts.remove(0));
        verdicts.map(|verdict| (verdict.result, verdict.rival)).collect()
    }

    #[track_caller]
    pub fn give(&mut self, player: usize, order: Order) -> Result<(), Refusal> {
        self.race(vec![(player, order)])[0].0
    }

    pub fn goodbye(&self, player: usize) -> &str {
        match self.players[player].client.status() {
            Status::Ended(goodbye) => &goodbye.message,
            _ => "",
        }
    }

    pub fn step(&mut self) {
        self.now += FRAME;
        for player in self.players.iter_mut().filter(|player| !player.is_frozen) {
            player.client.exchange(&mut player.session, FRAME);
            if player.session.is_shared() {
                player.session.advance(FRAME);
            }
            for event in player.client.take_events() {
                match event {
                    RoomEvent::NewGame(session) => {
                        player.session = *session;
                        player.new_games += 1;
                    }
                    RoomEvent::Desync(desync) => player.desyncs.push(*desync),
                    RoomEvent::News(news) => player.news.extend(news),
                    RoomEvent::ShareRefused(refusal) => player.notes.push(refusal.to_string()),
                    RoomEvent::Denied(refusal) => player.notes.push(refusal.to_string()),
                    RoomEvent::Ping { player: by, .. } => player.notes.push(format!("ping {by}")),
                }
            }
            player.session.playthrough.take_events();
            player.verdicts.extend(player.session.mailbox.take_verdicts());
        }
        for player in 0..self.players.len() {
            if self.players[player].is_offline {
                self.cut(player, true);
            }
        }
        let wires = self.wires.lock().unwrap().clone();
        for (id, wire) in (0..).zip(&wires) {
            self.carry(id, &mut wire.lock().unwrap());
        }
        let Some(room) = &mut self.room else { return };
        if self.now.as_millis().is_multiple_of(Room::PULSE.as_millis()) {
            room.pulse(self.now);
        }
        let mut outgoing = room.take_outgoing(self.now);
        if let Some(goodbye) = room.closing() {
            outgoing
                .extend((0..wires.len() as u64).map(|id| (id, Outgoing::Goodbye(goodbye.clone()))));
            self.room = None;
        }
        for (id, message) in outgoing {
            self.post(&mut wires[id as usize].lock().unwrap(), message);
        }
    }

    fn due(&mut self) -> Duration {
        self.now + Duration::from_millis(self.rng.random_range(self.delay.clone()))
    }

    fn post(&mut self, wire: &mut Wire, message: Outgoing) {
        let incoming = match message {
            Outgoing::Message(bytes) => {
                self.bytes_to[wire.owner] += bytes.len();
                Incoming::Binary(bytes)
            }
            Outgoing::Goodbye(goodbye) => Incoming::Text(goodbye.to_json()),
        };
        wire.to_client.push_back((self.due(), incoming));
    }

    fn carry(&mut self, id: u64, wire: &mut Wire) {
        let now = self.now;
        if let Some(known) = wire.cut {
            if let Some(room) = self.room.as_mut().filter(|_| now >= known) {
                room.disconnect(id, now);
            }
            return;
        }
        for message in std::mem::take(&mut wire.sent) {
            wire.to_room.push_back((self.due(), message));
        }
        while let Some((_, message)) = wire.to_client.pop_front_if(|(due, _)| *due <= now) {
            wire.arrived.push_back(message);
        }
        while let Some((_, bytes)) = wire.to_room.pop_front_if(|(due, _)| *due <= now) {
            match (decode(&bytes).unwrap(), &mut self.room) {
                (Request::Hello(hello), Some(room)) => room.connect(id, &hello, now),
                (Request::Hello(hello), None) => {
                    let game = hello.game.as_ref().ok_or(Goodbye::for_now("no such room"));
                    match game.and_then(|game| Room::open(game, now, self.work_done)) {
                        Ok(room) => self.room.insert(room).connect(id, &hello, now),
                        Err(goodbye) => self.post(wire, Outgoing::Goodbye(goodbye)),
                    }
                }
                (request, Some(room)) => room.receive(id, request, now),
                (_, None) => {}
            }
        }
    }
}
