//! Rooms and clients get mangled messages and games. Neither may panic, and whatever is accepted must play.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::math::Vec2;
use longway::level::Level;
use longway::level::campaign::BuiltInLevel;
use longway::platform::{Connection, Incoming};
use longway::room::protocol::{
    BoardPoint, Hello, NumberedOrder, Pointer, Request, Upload, VERSION, decode, encode,
};
use longway::room::{Outgoing, Room, RoomClient, RoomEvent, pack, unpack};
use longway::session::{Access, Session};
use longway::sim::{Opponent, Order, Replay};
use longway::source::Source;
use miniz_oxide::{deflate, inflate};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::fuzzing::rounds;
use crate::support::matches::arena;
use crate::support::orders::{melee, random_order};
use crate::support::{TestRng, seeded, solution};

/// The largest and smallest numbers, as `postcard` writes them.
const EXTREMES: &[&[u8]] = &[
    &[0],
    &[1],
    &[0xff, 0xff, 0x03],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
    &[0xfe, 0xff, 0xff, 0xff, 0x0f],
    &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01],
];

/// Changes the bytes after the first `kept`.
fn mangle(bytes: &[u8], kept: usize, rng: &mut TestRng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.random_range(1..3) {
        let at = rng.random_range(kept..bytes.len());
        match rng.random_range(0..4) {
            0 => bytes[at] = rng.random(),
            1 => bytes[at] ^= 1 << rng.random_range(0..7),
            2 => bytes[at] = bytes[at].wrapping_add(1),
            _ => drop(bytes.splice(at..=at, EXTREMES.choose(rng).unwrap().iter().copied())),
        }
    }
    bytes
}

fn upload(level: &Arc<Level>) -> Upload {
    Upload {
        epoch: 1,
        is_paused: false,
        access: Access::default(),
        game: pack(&Session::new(level.clone(), &Replay::default())),
    }
}

fn hello(secret: u128) -> Hello {
    Hello { secret, name: "Ann".to_owned(), game: None }
}

fn requests(number: u64, rng: &mut TestRng) -> Vec<Request> {
    let at = BoardPoint::new(Vec2::ONE);
    let order = Request::Order(NumberedOrder {
        number,
        epoch: 1,
        orders_seen: Some(2),
        order: random_order(rng),
    });
    let others = [
        Request::Hello(hello(1)),
        Request::Pause(false),
        Request::Point(Some(Pointer { at, holds: Some(1) })),
        Request::Ping(at),
        Request::Rename("Bo".to_owned()),
        Request::Resync { has_diverged: true },
        Request::Leave,
        Request::Speed(2.0),
        Request::Load(Upload {
            epoch: 1,
            is_paused: false,
            access: Access::default(),
            game: vec![1, 2, 3],
        }),
        Request::Remove(2),
        Request::Lock(false),
        Request::SeatBuiltIn { seat: 3, opponent: Some(Opponent::Novice) },
        Request::TakeSeat(Some(2)),
        Request::Order(NumberedOrder {
            number,
            epoch: 1,
            orders_seen: None,
            order: Order::send("fog"),
        }),
    ];
    std::iter::repeat_n(order, 40)
        .chain(others)
        .chain(std::iter::repeat_n(Request::Ready(true), 12))
        .collect()
}

/// If you meant to change the messages, raise `VERSION` and put the new values here.
#[test]
fn the_requests_are_pinned() {
    let bytes = encode(&requests(1, &mut seeded(0)));
    assert_eq!((VERSION, xxhash_rust::xxh3::xxh3_64(&bytes)), (11, 2719376027094710006));
}

struct Feed(Arc<Mutex<VecDeque<Incoming>>>);

impl Connection for Feed {
    fn send(&mut self, _: Vec<u8>) {}

    fn receive(&mut self) -> Option<Incoming> {
        self.0.lock().unwrap().pop_front()
    }
}

#[test]
fn mangled_messages_in_both_directions() {
    let (mut read, mut unread, mut games) = (0, 0, 0);
    for seed in 0..rounds(60) {
        let rng = &mut seeded(seed);
        let level = if seed % 3 == 0 { arena("gold: 300", "") } else { melee().level().clone() };
        let mut room = Room::open(&upload(&level), Duration::ZERO, || Duration::ZERO).unwrap();
        let feed = Arc::new(Mutex::new(VecDeque::new()));
        let end = feed.clone();
        let mut client = RoomClient::new(move || Box::new(Feed(end.clone())), 0, "");
        let mut session = Session::new(melee().level().clone(), &Replay::default());
        for step in 0..300 {
            let now = Room::PULSE * step;
            let sender = rng.random_range(0..3);
            if step < 3 || rng.random_bool(0.02) {
                room.connect(step.into(), &hello(u128::from(step % 3)), now);
            }
            let bytes = encode(requests(step.into(), rng).choose(rng).unwrap());
            let bytes = if rng.random_bool(0.6) { mangle(&bytes, 0, rng) } else { bytes };
            match decode(&bytes) {
                Some(request) => {
                    read += 1;
                    room.receive(sender, request, now);
                }
                None => unread += 1,
            }
            room.pulse(now);
            for (_, outgoing) in room.take_outgoing(now).into_iter().filter(|(to, _)| *to == 0) {
                let Outgoing::Message(bytes) = outgoing else { continue };
                let mangled = mangle(&bytes, 0, rng);
                // A message that cannot be read ends the connection, which would end the test too soon.
                let is_readable =
                    decode::<Vec<longway::room::protocol::Update>>(&mangled).is_some();
                let is_mangled = is_readable && bytes.len() < 500 && rng.random_bool(0.3);
                feed.lock().unwrap().push_back(Incoming::Binary(if is_mangled {
                    mangled
                } else {
                    bytes
                }));
            }
            client.exchange(&mut session, Room::PULSE);
            if session.is_shared() {
                session.advance(Room::PULSE);
            }
            for event in client.take_events() {
                if let RoomEvent::NewGame(game) = event {
                    session = *game;
                    games += 1;
                }
            }
            assert!(client.pointers().count() <= 4);
        }
        let saved = room.game().record(None).to_string();
        Replay::read(&Source::new("saved", saved), room.game().simulation().rules()).unwrap();
    }
    assert!(read > 10_000 && unread > 2000 && games >= 60, "{read} {unread} {games}");
}

#[test]
fn mangled_games() {
    let (mut accepted, mut refused) = (0, 0);
    for name in ["market-day", "the-foundry"] {
        let entry = BuiltInLevel::named(name).unwrap();
        let level = Arc::new(entry.load());
        let mut session = Session::new(level.clone(), &solution(entry));
        session.seek(5000);
        session.finish_seeking();
        let plain = inflate::decompress_to_vec_zlib(&pack(&session)).unwrap();
        // The readers of levels and rules have fuzz tests of their own.
        let texts = level.text.len() + level.rules.text.len() + 8;
        for seed in 0..rounds(500) {
            let bytes = deflate::compress_to_vec_zlib(&mangle(&plain, texts, &mut seeded(seed)), 0);
            let Ok(mut game) = unpack(&bytes, Some(&level)) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            for _ in 0..30 {
                game.tick();
            }
            if seed % 8 == 0 {
                Replay::read(&Source::new("saved", game.record(None).to_string()), &level.rules)
                    .unwrap();
            }
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} {refused}");
    let bomb = deflate::compress_to_vec_zlib(&vec![0; 17 << 20], 6);
    assert!(unpack(&bomb, None).err().unwrap().to_string().contains("larger than 16 MB"));
}
