//! `longway sim --server` and `--join`: a player in a room, with no window.

use std::collections::VecDeque;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Start, Summary, describe};
use crate::cli::output::{Output, print, remark};
use crate::cli::target::Target;
use crate::level::campaign::{BuiltInLevel, SANDBOX};
use crate::platform::{catch_quit_signals, read_source, secret};
use crate::room::{Desync, Invite, RoomClient, RoomEvent, ServerAddress, Status};
use crate::session::{Session, TimeRequest};
use crate::sim::{Order, Refused, Replay, Report, Simulation, TimedOrder, play_on};
use crate::source::Diagnostics;
use crate::units::TICKS_PER_SECOND;

const POLL: Duration = Duration::from_millis(2);
/// How long a lost connection is tried again.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a player who leaves waits for the room to take note, and the time between two tries.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(10);
const BETWEEN_LEAVINGS: Duration = Duration::from_millis(20);
const BETWEEN_READIES: Duration = Duration::from_millis(500);
/// How long the other players have to send the first wave, and how long waves that repeat go on
/// after the last order.
const FIRST_WAVE_WAIT: u64 = 10 * TICKS_PER_SECOND as u64;
const ENDLESS_WAIT: u64 = 600 * TICKS_PER_SECOND as u64;

/// What a room adds to the report.
#[derive(Serialize)]
pub(super) struct RoomSummary {
    /// A watcher has no number.
    player: Option<u8>,
    resyncs: u32,
}

struct Player<'a> {
    arguments: &'a super::Arguments,
    output: Output,
    invite: Invite,
    client: RoomClient,
    session: Session,
    /// The orders that are yet to be submitted, and the ticks of those that have no verdict yet.
    script: VecDeque<TimedOrder>,
    submitted: VecDeque<u64>,
    refused: Vec<Refused>,
    warnings: Vec<String>,
    /// Whether this player has opened the room, and has yet to start its clock.
    is_gathering: bool,
    asked_to_start: Option<Instant>,
    said_ready: Option<Instant>,
    /// When to send the first wave if nobody has, so that the game comes to an end.
    first_wave_at: Option<u64>,
}

pub(super) fn open(
    start: Start,
    arguments: &super::Arguments,
    target: Option<Target>,
    output: Output,
) -> ExitCode {
    let server = arguments.room.server.as_deref().unwrap_or_default();
    let invite = match ServerAddress::parse(server) {
        Ok(address) => Invite::new(address),
        Err(reason) => return output.refusal(server, &reason),
    };
    let mut player = Player::new(invite, start.session, start.orders, arguments, output);
    if ServerAddress::is_bare(server) {
        player.client = player.client.or_over_https(&player.invite);
    }
    player.warnings = start.warnings;
    player.is_gathering = true;
    let level = player.session.simulation().level();
    let has_waves = !level.is_puzzle() && !level.is_arena();
    if has_waves
        && arguments.ticks.is_none()
        && player.script.iter().all(|timed| timed.order != Order::SendWave)
    {
        let wait = if arguments.room.players > Some(1) { FIRST_WAVE_WAIT } else { 0 };
        player.first_wave_at = Some(player.tick() + wait);
    }
    // Each run is a new person, and takes nobody's place in a saved game.
    let people = &player.session.people;
    if people.own.and_then(|own| people.players.get(&own)?.id).is_some() {
        player.session.playthrough.people.own = None;
    }
    player.session.request(TimeRequest::Pause);
    match player.client.share(&mut player.session) {
        Ok(()) => player.run(server, target),
        Err(refusal) => output.refusal(server, &refusal.to_string()),
    }
}

pub(super) fn join(
    arguments: &super::Arguments,
    target: Option<Target>,
    output: Output,
) -> Result<ExitCode, Diagnostics> {
    let link = arguments.room.join.as_deref().unwrap_or_default();
    let invite = match Invite::parse(link) {
        Ok(invite) => invite,
        Err(reason) => return Ok(output.refusal(link, &reason)),
    };
    let orders = match &arguments.replay {
        Some(path) => Replay::read_for_any_level(&read_source(path)?)?.orders,
        None => Vec::new(),
    };
    Ok(Player::new(invite, any_game(), orders, arguments, output).run(link, target))
}

/// Stands in for the room's game, before that has arrived or after it has been left.
fn any_game() -> Session {
    Session::new(SANDBOX.load().into(), &Replay::default())
}

/// Waits for the room's goodbye. A program that ends sooner may take its last message with it, and count as cut off.
fn leave(mut client: RoomClient) {
    let (began, mut session) = (Instant::now(), any_game());
    let is_connected = |client: &RoomClient| *client.status() == Status::Connected;
    while is_connected(&client) && began.elapsed() < LEAVE_TIMEOUT {
        client.leave();
        sleep(BETWEEN_LEAVINGS);
        client.exchange(&mut session, Duration::ZERO);
    }
}

impl<'a> Player<'a> {
    fn new(
        invite: Invite,
        session: Session,
        mut orders: Vec<TimedOrder>,
        arguments: &'a super::Arguments,
        output: Output,
    ) -> Self {
        orders.sort_by_key(|timed| timed.tick);
        Self {
            client: RoomClient::join(
                &invite,
                secret(),
                arguments.room.name.as_deref().unwrap_or_default(),
            )
            .scripted(),
            arguments,
            output,
            invite,
            session,
            script: orders.into(),
            submitted: VecDeque::new(),
            refused: Vec::new(),
            warnings: Vec::new(),
            is_gathering: false,
            asked_to_start: None,
            said_ready: None,
            first_wave_at: None,
        }
    }

    /// `address` is what the user typed, for errors.
    fn run(mut self, address: &str, target: Option<Target>) -> ExitCode {
        let ending = self.play();
        if !self.client.has_joined() {
            return self.output.refusal(address, &ending.err().unwrap_or("interrupted".to_owned()));
        }
        let stay = RoomSummary { player: self.client.seat(), resyncs: self.client.resyncs() };
        leave(self.client);
        self.warnings.extend(ending.clone().err());

        let game = self.session.simulation();
        let key = BuiltInLevel::of(game.level()).map(BuiltInLevel::key);
        let saved = target
            .map_or(Ok(()), |target| target.write(self.session.record(key).to_string().as_bytes()));
        let report = match self.arguments.ticks.filter(|&last| game.status().tick > last) {
            // The room was past that tick before this player had the game, so the orders are played up to it.
            Some(last) => {
                let mut again = Simulation::new(game.level().clone(), self.session.seed());
                Report {
                    refused: self.refused,
                    ..play_on(&mut again, self.session.orders().to_vec(), Some(last))
                }
            }
            None => Report::of(game, self.refused),
        };
        let who = stay.player.map_or("a watcher".to_owned(), |player| format!("player {player}"));
        let line = format!("in the room as {who}; resyncs {}", stay.resyncs);
        let summary = Summary { report, room: Some(stay), warnings: self.warnings };
        let status =
            self.output.result(&summary, || format!("{}\n{line}", describe(&summary.report)));
        let aside = Output { json: false, ..self.output };
        match (saved, ending) {
            (Err(diagnostics), _) => aside.failure(&diagnostics),
            (_, Err(reason)) => aside.refusal(address, &reason),
            _ => status,
        }
    }

    /// The error is why the room was lost before the end.
    fn play(&mut self) -> Result<(), String> {
        let is_interrupted = catch_quit_signals();
        let (mut polled, mut connected) = (Instant::now(), Instant::now());
        while !is_interrupted.load(Ordering::Relaxed) {
            let (had_joined, elapsed) = (self.client.has_joined(), polled.elapsed());
            polled += elapsed;
            self.client.exchange(&mut self.session, elapsed);
            self.take_events();
            if self.client.has_joined() {
                if self.is_gathering && !had_joined {
                    self.announce();
                }
                if self.catch_up() {
                    return Ok(());
                }
            }
            match self.client.status() {
                Status::Connected => connected = polled,
                Status::Joining => {}
                // This player may itself have been suspended, so it tries for at least a moment.
                Status::Reconnecting if elapsed > RECONNECT_TIMEOUT / 2 => connected = polled,
                Status::Reconnecting if connected.elapsed() < RECONNECT_TIMEOUT => {}
                Status::Reconnecting => {
                    return Err("the connection to the server was lost".to_owned());
                }
                Status::Unreachable(cause) => {
                    return Err(format!("cannot reach a Longway server there: {cause}"));
                }
                Status::Ended(goodbye) => return Err(goodbye.message.clone()),
            }
            sleep(POLL);
        }
        Ok(())
    }

    fn announce(&mut self) {
        if self.client.has_turned_to_https() {
            self.invite = self.invite.clone().over_https();
        }
        let line = format!("{{\"invite\": \"{}\"}}", self.invite);
        if self.output.stdout_is_taken {
            remark(&line);
        } else {
            print(&line);
        }
    }

    /// Plays all that has arrived, and returns whether it is time to leave.
    fn catch_up(&mut self) -> bool {
        let last_tick = self.arguments.ticks.unwrap_or_else(|| self.endless_limit());
        while self.tick() < last_tick && self.session.is_shared() && self.session.step() {
            self.session.playthrough.take_events();
        }
        for verdict in self.session.mailbox.take_verdicts() {
            let tick = self.submitted.pop_front().unwrap_or(0);
            self.refused.extend(verdict.result.err().map(|reason| Refused { tick, reason }));
        }
        let is_over = self.session.is_over() && self.client.is_up_to_date();
        if is_over || self.tick() >= last_tick {
            return true;
        }
        if self.client.is_in_lobby() {
            self.get_ready();
        } else {
            self.submit_due_orders();
            self.start_when_gathered();
        }
        false
    }

    fn endless_limit(&self) -> u64 {
        let level = self.session.simulation().level();
        let wait = match (level.par, level.repeat) {
            _ if !self.script.is_empty() || level.is_arena() => return u64::MAX,
            (Some(_), _) => FIRST_WAVE_WAIT,
            (None, Some(_)) => ENDLESS_WAIT,
            (None, None) => return u64::MAX,
        };
        self.session.orders().last().map_or(0, |timed| timed.tick) + wait
    }

    fn submit_due_orders(&mut self) {
        let now = self.tick();
        while let Some(timed) = self.script.pop_front_if(|timed| timed.tick <= now) {
            self.submitted.push_back(timed.tick);
            self.session.submit(timed.order);
        }
        if self.first_wave_at.take_if(|due| *due <= now).is_some()
            && !self.session.simulation().waves().has_started()
        {
            self.submitted.push_back(now);
            self.session.submit(Order::SendWave);
        }
    }

    fn has_gathered(&self) -> bool {
        let members = self.client.members().iter();
        let present = members.filter(|member| member.is_connected && member.seat.is_some());
        present.count() >= self.arguments.room.players.unwrap_or(1).into()
    }

    /// A change of seats makes everyone unready, so this is said again and again.
    fn get_ready(&mut self) {
        if self.has_gathered()
            && self.said_ready.is_none_or(|then| then.elapsed() > BETWEEN_READIES)
        {
            self.client.set_ready(true);
            self.said_ready = Some(Instant::now());
        }
    }

    /// The orders of the first tick are carried out before the clock starts. A match starts by itself, and only one
    /// against built-in players has a speed to set.
    fn start_when_gathered(&mut self) {
        let is_ready =
            self.has_gathered() && self.submitted.is_empty() && !self.client.is_contested();
        if !self.is_gathering || !is_ready {
            return;
        }
        // The request is repeated until it has had its effect, since a cut may lose it.
        if self.asked_to_start.is_some() && self.client.clock().set_by.is_some() {
            self.is_gathering = false;
        } else if self.asked_to_start.is_none_or(|then| then.elapsed() > Duration::from_secs(1)) {
            self.client.set_speed(self.arguments.room.speed.unwrap_or(1.0));
            self.asked_to_start = Some(Instant::now());
        }
    }

    fn take_events(&mut self) {
        for event in self.client.take_events() {
            match event {
                RoomEvent::NewGame(session) => self.session = *session,
                RoomEvent::Desync(desync) => {
                    let warning = keep(&desync);
                    remark(&format!("warning: {warning}"));
                    self.warnings.push(warning);
                }
                _ => {}
            }
        }
    }

    fn tick(&self) -> u64 {
        self.session.simulation().status().tick
    }
}

/// Writes both states to a new temporary folder, and returns a sentence that says where.
fn keep(desync: &Desync) -> String {
    let write = || {
        let folder = tempfile::Builder::new().prefix("longway-desync-").tempdir()?.keep();
        for (name, text) in desync.files() {
            std::fs::write(folder.join(name), text)?;
        }
        Ok(format!("both are in {}", folder.display()))
    };
    let place = write()
        .unwrap_or_else(|error: std::io::Error| format!("they could not be written: {error}"));
    format!("this player's state differed from the room's, and was replaced; {place}")
}
