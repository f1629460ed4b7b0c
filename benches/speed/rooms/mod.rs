//! A real server under load, and real clients behind a bad connection. All of it is on loopback.
//!
//! The server is kept to one core with `taskset`, and measured through `/proc`, so this needs Linux.

mod arenas;
mod load;
mod proxy;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use longway::level::campaign::BuiltInLevel;
use longway::room::{ServerAddress, pack, unpack};
use longway::session::{Playthrough, Session};
use longway::sim::{Replay, play_out};
use longway::source::Source;

use crate::Result;

/// `words` pick among the measurements.
pub fn run(words: &[String]) -> Result<()> {
    let wants = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    if wants("load") {
        load::together(&Server::start()?)?;
    }
    if wants("versus") {
        load::versus(&Server::start()?)?;
    }
    if wants("join") {
        proxy::joining(&Server::start()?)?;
    }
    if wants("proxy") {
        proxy::playing(&Server::start()?)?;
    }
    println!();
    Ok(())
}

struct Server {
    process: Child,
    address: ServerAddress,
    socket: String,
}

impl Server {
    fn start() -> Result<Self> {
        let mut command = Command::new("taskset");
        command.args([
            "--cpu-list",
            "0",
            env!("CARGO_BIN_EXE_longway"),
            "serve",
            "--listen",
            "127.0.0.1:0",
        ]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().ok_or("no output")?).read_line(&mut line)?;
        let first: serde_json::Value = serde_json::from_str(&line)?;
        let url = first["url"].as_str().ok_or("no address")?;
        Ok(Self {
            process,
            address: ServerAddress::parse(url)?,
            socket: url.replace("http://", ""),
        })
    }

    /// The seconds of the processor's time that the server has used.
    fn work(&self) -> Result<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let hundredths =
            stat.split(' ').skip(13).take(2).filter_map(|field| field.parse::<f64>().ok());
        Ok(hundredths.sum::<f64>() / 100.0)
    }

    fn peak_megabytes(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak")?;
        Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// A level's winning game at each of these shares of its length, which must rise.
fn games_under_way(
    entry: BuiltInLevel,
    shares: impl Iterator<Item = f64>,
) -> Result<Vec<Playthrough>> {
    let level = Arc::new(entry.load());
    let path = format!("{}/tests/solutions/{}.replay.ron", env!("CARGO_MANIFEST_DIR"), entry.id);
    let replay = Replay::read(&Source::new(&path, std::fs::read_to_string(&path)?), &level.rules)?;
    let length = play_out(level.clone(), replay.clone(), None).tick;
    let mut session = Session::new(level, &Replay::default());
    let mut orders = replay.orders.into_iter().peekable();
    let mut games = Vec::new();
    for share in shares {
        for tick in session.simulation().status().tick..=(length as f64 * share) as u64 {
            while let Some(timed) = orders.next_if(|timed| timed.tick <= tick) {
                session.order(timed.order).ok();
            }
            session.playthrough.tick();
            session.playthrough.take_events();
        }
        games.push(unpack(&pack(&session), Some(session.simulation().level()))?);
    }
    Ok(games)
}
