//! Many rooms of four, in which people play together or against each other. The players send what real ones do, but
//! do not run the game themselves.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::math::Vec2;
use futures_util::{SinkExt, StreamExt};
use longway::grid::Cell;
use longway::level::SendRules;
use longway::level::campaign::{ARENAS, LEVELS};
use longway::room::protocol::{
    BoardPoint, Hello, NumberedOrder, Pointer, Request, Update, Upload, decode, encode,
};
use longway::room::{Invite, pack};
use longway::session::{Access, Playthrough};
use longway::sim::Order;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::{Instant, interval_at, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::arenas::late_match;
use super::{Server, games_under_way};
use crate::{Result, quantile};

const ROOMS: usize = 250;
const MATCHES: usize = 100;
const PLAYERS: usize = 4;
const BETWEEN_ROOMS: Duration = Duration::from_millis(40);
const MEASURED: Duration = Duration::from_secs(30);
/// A WebSocket frame's header, and those of TCP, IP and Ethernet.
const OVERHEAD_BYTES: usize = 2 + 66;

#[derive(Default)]
struct Tally {
    round_trips: Vec<Duration>,
    carried_out: usize,
    bytes: usize,
    ticks: u64,
}

struct Player {
    url: String,
    number: u64,
    game: Option<Upload>,
    /// Cells where a wall can stand.
    sites: Vec<Cell>,
    /// What can be sent, in a match.
    sends: Vec<SendRules>,
    arrives: Instant,
    measured_from: Instant,
}

pub fn together(server: &Server) -> Result<()> {
    let mut sessions = Vec::new();
    for (first, &entry) in LEVELS.iter().enumerate() {
        // The rooms are spread over the levels, and over the first nine tenths of each.
        let shares =
            (first..ROOMS).step_by(LEVELS.len()).map(|room| 0.9 * room as f64 / ROOMS as f64);
        sessions.extend(games_under_way(entry, shares)?);
    }
    measure(server, sessions)
}

pub fn versus(server: &Server) -> Result<()> {
    let arenas = ARENAS.iter().cycle().take(MATCHES).zip(0..);
    measure(server, arenas.map(|(&entry, seed)| late_match(entry, seed)).collect::<Result<_>>()?)
}

fn measure(server: &Server, sessions: Vec<Playthrough>) -> Result<()> {
    rlimit::increase_nofile_limit(4096)?;
    let (mut games, mut creeps, rooms) = (Vec::new(), 0, sessions.len());
    for session in sessions {
        let game = session.simulation();
        let is_clear = |cell: &Cell| {
            game.check_site(
                &game.fields().graphs(),
                (*cell).into(),
                longway::field::Ground::SOLID,
                0,
            )
            .is_ok()
        };
        creeps += game.creep_count();
        games.push((
            pack(&session),
            Vec::from_iter(game.level().map.size().cells().filter(is_clear)),
            game.level().sends().to_vec(),
        ));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (tallies, work) = runtime.block_on(async {
        let began = Instant::now();
        // A match starts with empty boards, which take this long to fill.
        let settling = Duration::from_secs(if creeps == 0 { 40 } else { 3 });
        let measured_from = began + BETWEEN_ROOMS * rooms as u32 + settling;
        let mut tasks = Vec::new();
        for (room, (game, sites, sends)) in games.into_iter().enumerate() {
            let url = Invite::new(server.address.clone()).socket_url();
            for seat in 0..PLAYERS {
                tasks.push(tokio::spawn(play(Player {
                    url: url.clone(),
                    number: (room * PLAYERS + seat) as u64,
                    game: (seat == 0).then(|| Upload {
                        epoch: 1,
                        is_paused: false,
                        access: Access::default(),
                        game: game.clone(),
                    }),
                    sites: sites.clone(),
                    sends: sends.clone(),
                    arrives: began
                        + BETWEEN_ROOMS * room as u32
                        + Duration::from_millis(400) * seat as u32,
                    measured_from,
                })));
            }
        }
        sleep_until(measured_from).await;
        let before = server.work()?;
        sleep_until(measured_from + MEASURED).await;
        let work = server.work()? - before;
        let mut tallies = Vec::new();
        for task in tasks {
            tallies.push(task.await??);
        }
        Result::Ok((tallies, work))
    })?;

    let seconds = MEASURED.as_secs_f64();
    let round_trips =
        Vec::from_iter(tallies.iter().flat_map(|tally| tally.round_trips.iter().copied()));
    let carried_out: usize = tallies.iter().map(|tally| tally.carried_out).sum();
    let ticks = tallies.iter().map(|tally| tally.ticks).sum::<u64>() as f64 / tallies.len() as f64;
    let most_bytes = tallies.iter().map(|tally| tally.bytes).max().unwrap_or(0);
    println!("{rooms} rooms of {PLAYERS}, which open with {creeps} creeps, for {seconds} s");
    println!("  {:<38}{:>7}, of which {carried_out} were carried out", "orders", round_trips.len());
    println!(
        "  {:<38}{:>7.1}  (a game that ends stops)",
        "ticks a second in each room",
        ticks / seconds
    );
    println!("  {:<38}{:>7.0}%", "of the server's one core", 100.0 * work / seconds);
    println!("  {:<38}{:>7.0} MB", "the server's peak memory", server.peak_megabytes()?);
    for (name, share) in [("median", 0.5), ("99th percentile", 0.99), ("worst", 1.0)] {
        println!(
            "  {:<38}{:>9.1?}",
            format!("an order back, {name}"),
            quantile(&round_trips, share)
        );
    }
    println!(
        "  {:<38}{:>7.2} kB/s",
        "most to one player, with headers",
        most_bytes as f64 / seconds / 1e3
    );
    Ok(())
}

/// Moves a pointer ten times a second, and by turns builds a wall and takes it back, once a second. In a match,
/// every third order is a send.
async fn play(player: Player) -> std::result::Result<Tally, String> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(player.number);
    sleep_until(player.arrives).await;
    let config = WebSocketConfig::default().read_buffer_size(2048);
    let connecting = tokio_tungstenite::connect_async_with_config(&player.url, Some(config), true);
    let (mut socket, _) = connecting.await.map_err(|error| error.to_string())?;
    let hello =
        Hello { secret: player.number.into(), name: "A player".to_owned(), game: player.game };
    let mut unsent = vec![Request::Hello(hello)];
    let mut beats = interval_at(
        Instant::now() + Duration::from_millis(rng.random_range(0..1000)),
        Duration::from_millis(100),
    );
    let (mut tally, mut sent_at, mut beat) = (Tally::default(), VecDeque::new(), 0);
    let (mut has_wall, mut last_tick) = (false, None);
    while Instant::now() < player.measured_from + MEASURED {
        for request in unsent.drain(..) {
            socket
                .send(Message::binary(encode(&request)))
                .await
                .map_err(|error| error.to_string())?;
        }
        let bytes = tokio::select! {
            _ = beats.tick() => {
                beat += 1;
                let at = BoardPoint::new(Vec2::new(rng.random_range(0.0..40.0), rng.random_range(0.0..24.0)));
                unsent.push(Request::Point(Some(Pointer { at, holds: Some(1) })));
                // By then all four have their seats.
                if beat == 30 && !player.sends.is_empty() {
                    unsent.push(Request::Ready(true));
                }
                if beat % 10 == 0 {
                    let at = player.sites[rng.random_range(0..player.sites.len())];
                    let wall = Order::Place { tower: "wall".to_owned(), at, facing: None, stroke: None };
                    let order = match player.sends.choose(&mut rng).filter(|_| beat % 30 == 0) {
                        Some(send) => Order::send(&send.name),
                        None if has_wall => Order::Undo,
                        None => wall,
                    };
                    unsent.push(Request::Order(NumberedOrder { number: beat, epoch: 1, orders_seen: None, order }));
                    sent_at.push_back(Instant::now());
                }
                continue;
            }
            message = socket.next() => match message {
                Some(Ok(Message::Binary(bytes))) => bytes,
                Some(Ok(Message::Ping(_))) => continue,
                other => return Err(format!("a player got {other:?}")),
            }
        };
        let is_measured = Instant::now() >= player.measured_from;
        tally.bytes += usize::from(is_measured) * (bytes.len() + OVERHEAD_BYTES);
        for update in decode::<Vec<Update>>(&bytes).ok_or("a message cannot be read")? {
            let is_done = match update {
                Update::Order { number: Some(_), order, .. } => {
                    has_wall ^= !matches!(order, Order::Send { .. });
                    true
                }
                Update::Refused { .. } => false,
                Update::Advance(tick) => {
                    tally.ticks += u64::from(is_measured) * (tick - last_tick.unwrap_or(tick));
                    last_tick = Some(tick);
                    continue;
                }
                _ => continue,
            };
            let sent = sent_at.pop_front().ok_or("an order was answered twice")?;
            if is_measured {
                tally.round_trips.push(sent.elapsed());
                tally.carried_out += usize::from(is_done);
            }
        }
    }
    Ok(tally)
}
