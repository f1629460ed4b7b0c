//! Real clients, at sixty frames a second, behind a proxy that delays, jitters and cuts.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use longway::level::campaign::{LEVELS, SANDBOX};
use longway::platform::secret;
use longway::room::{Invite, RoomClient, RoomEvent, ServerAddress, Status};
use longway::session::{Session, TimeRequest, Unpaced};
use longway::sim::{Order, Replay};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Server, games_under_way};
use crate::{FRAME, Result, quantile};

/// In milliseconds, each way: 150 and up to 30 either side.
const DELAY: std::ops::Range<u64> = 120..180;
const CUTS: u32 = 4;
const BETWEEN_CUTS: Duration = Duration::from_secs(12);
/// Motion is not judged for this long after a cut.
const RECOVERY: Duration = Duration::from_secs(3);

struct Proxy {
    address: ServerAddress,
    streams: Arc<Mutex<Vec<TcpStream>>>,
}

impl Proxy {
    fn start(server: &Server) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let proxy = Self {
            address: ServerAddress::parse(&listener.local_addr()?.to_string())?,
            streams: Arc::default(),
        };
        let (target, streams) = (server.socket.clone(), proxy.streams.clone());
        spawn(move || -> std::io::Result<()> {
            for (seed, near) in (0..).zip(listener.incoming()) {
                let (near, far) = (near?, TcpStream::connect(&target)?);
                delay(near.try_clone()?, far.try_clone()?, 2 * seed);
                delay(far.try_clone()?, near.try_clone()?, 2 * seed + 1);
                streams.lock().expect("no thread panics").extend([near, far]);
            }
            Ok(())
        });
        Ok(proxy)
    }

    fn cut(&self) {
        for stream in self.streams.lock().expect("no thread panics").drain(..) {
            stream.shutdown(Shutdown::Both).ok();
        }
    }
}

fn delay(mut from: TcpStream, mut to: TcpStream, seed: u64) {
    let (queue, delayed) = mpsc::channel::<(Instant, Vec<u8>)>();
    spawn(move || {
        let (mut rng, mut buffer) = (Xoshiro256PlusPlus::seed_from_u64(seed), vec![0; 1 << 16]);
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let due = Instant::now() + Duration::from_millis(rng.random_range(DELAY));
            queue.send((due, buffer[..count].to_vec())).ok();
        }
    });
    spawn(move || -> std::io::Result<()> {
        to.set_nodelay(true)?;
        for (due, bytes) in delayed {
            sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)?;
        }
        to.shutdown(Shutdown::Write)
    });
}

struct Player {
    client: RoomClient,
    session: Session,
}

impl Player {
    fn open(invite: &Invite, mut session: Session) -> Result<Self> {
        let mut client = RoomClient::join(invite, secret(), "");
        client.share(&mut session)?;
        Self { client, session }.enter()
    }

    fn join(invite: &Invite) -> Result<Self> {
        let client = RoomClient::join(invite, secret(), "");
        Self { client, session: Session::new(SANDBOX.load().into(), &Replay::default()) }.enter()
    }

    fn enter(mut self) -> Result<Self> {
        while *self.client.status() == Status::Joining {
            sleep(FRAME);
            self.frame(FRAME);
        }
        match self.client.status() {
            Status::Connected => Ok(self),
            other => Err(format!("{other:?}").into()),
        }
    }

    fn frame(&mut self, elapsed: Duration) {
        self.client.exchange(&mut self.session, elapsed);
        if self.session.is_shared() {
            self.session.advance(elapsed);
        }
        self.session.playthrough.take_events();
        for event in self.client.take_events() {
            if let RoomEvent::NewGame(session) = event {
                self.session = *session;
            }
        }
    }

    fn shown_tick(&self) -> f64 {
        self.session.simulation().status().tick as f64 + f64::from(self.session.between_ticks())
    }
}

/// The time from asking to having the game, late in each level.
pub fn joining(server: &Server) -> Result<()> {
    let proxy = Proxy::start(server)?;
    let (mut direct, mut delayed, mut largest) = (Vec::new(), Vec::new(), 0);
    for &entry in LEVELS {
        let (invite, session) = (
            Invite::new(server.address.clone()),
            games_under_way(entry, [0.9].into_iter())?.remove(0),
        );
        largest = largest.max(longway::room::pack(&session).len());
        let _host = Player::open(&invite, Session::driven_by(session, Unpaced))?;
        for (times, server) in [(&mut direct, &server.address), (&mut delayed, &proxy.address)] {
            let began = Instant::now();
            let _guest = Player::join(&Invite { server: server.clone(), ..invite.clone() })?;
            times.push(began.elapsed());
        }
    }
    println!(
        "joining late in each campaign level, whose largest game packs to {} kB",
        largest / 1000
    );
    println!("  {:<38}{:>9.0?}", "slowest", quantile(&direct, 1.0));
    println!("  {:<38}{:>9.0?}", "slowest through the proxy", quantile(&delayed, 1.0));
    Ok(())
}

pub fn playing(server: &Server) -> Result<()> {
    let (proxy, invite) = (Proxy::start(server)?, Invite::new(server.address.clone()));
    let mut host = Player::open(&invite, Session::new(SANDBOX.load().into(), &Replay::default()))?;
    host.session.submit(Order::SendWave);
    host.session.request(TimeRequest::Resume);
    let mut guest = Player::join(&Invite { server: proxy.address.clone(), ..invite })?;

    let (mut paces, mut outages, mut submitted) = (Vec::new(), Vec::new(), 0);
    let mut drawn = Instant::now();
    for cut in 0..=CUTS {
        let (began, mut is_back) = (Instant::now(), cut == 0);
        if cut > 0 {
            proxy.cut();
        }
        for frame in 0.. {
            sleep((began + FRAME * frame).saturating_duration_since(Instant::now()));
            let (elapsed, before) = (drawn.elapsed(), guest.shown_tick());
            drawn += elapsed;
            if frame % 30 == 0 && began.elapsed() < BETWEEN_CUTS {
                let at = (3 + submitted % 20, 1 + submitted / 20).into();
                guest.session.submit(Order::place("wall", at));
                submitted += 1;
            }
            host.frame(elapsed);
            guest.frame(elapsed);
            if !is_back && guest.client.resyncs() == cut {
                is_back = true;
                outages.push(began.elapsed());
            }
            if began.elapsed() > RECOVERY {
                paces.push((guest.shown_tick() - before) / elapsed.div_duration_f64(FRAME));
            }
            if began.elapsed() > BETWEEN_CUTS
                && (cut < CUTS || guest.session.mailbox.pending().count() == 0)
            {
                break;
            }
        }
    }
    let verdicts = guest.session.mailbox.take_verdicts();
    let done = verdicts.iter().filter(|verdict| verdict.result.is_ok()).count();
    let uneven = paces.iter().filter(|pace| !(0.85..=1.15).contains(*pace)).count();
    println!(
        "through a proxy that adds {} to {} ms each way, and cuts {CUTS} times",
        DELAY.start, DELAY.end
    );
    println!("  {:<38}{uneven:>7} of {}", "frames more than 15% off the pace", paces.len());
    println!(
        "  {:<38}{:>7}, and {} for the host",
        "resyncs",
        guest.client.resyncs(),
        host.client.resyncs()
    );
    println!("  {:<38}{:>9.0?}", "longest time to come back", quantile(&outages, 1.0));
    let towers = host.session.simulation().towers().count();
    println!(
        "  {:<38}{submitted:>7}, with {} verdicts, {done} accepted, and {towers} built",
        "builds",
        verdicts.len()
    );
    Ok(())
}
