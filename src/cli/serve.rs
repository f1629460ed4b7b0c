//! `longway serve`

use std::io;
use std::io::Write;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder};

use super::output::{Output, print};
use crate::platform::catch_quit_signals;
use crate::server::{Config, Server, find_site};
use crate::source::printable;

/// Further lines of the log are dropped.
const MAX_UNWRITTEN_LINES: usize = 4096;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Where to listen. 0.0.0.0 lets other machines in, and port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080", value_parser = read_address)]
    listen: String,
    /// The game for browsers [default: `site` beside the program, or else web/dist]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Refuse to open more rooms than this
    #[arg(long, value_name = "N", default_value_t = Config::MAX_ROOMS as u32)]
    max_rooms: u32,
    /// Refuse more connections than this
    #[arg(long, value_name = "N", default_value_t = Config::MAX_CONNECTIONS as u32)]
    max_connections: u32,
}

fn read_address(text: &str) -> Result<String, &'static str> {
    let has_port = text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    if has_port { Ok(text.to_owned()) } else { Err("it needs a port, as in 127.0.0.1:8080") }
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let is_told_to_quit = catch_quit_signals();
    if let Some(folder) = arguments.site.as_ref().filter(|folder| !folder.is_dir()) {
        return output.refusal(&folder.to_string_lossy(), "there is no such folder");
    }
    // The log is written on a thread of its own, so a reader who stops reading does not stop the server.
    let (log, _flush_on_drop) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_UNWRITTEN_LINES)
        .finish(io::stderr());
    let server = match start(arguments, &log) {
        Ok(server) => server,
        Err(error) => {
            return output.refusal(&arguments.listen, &format!("cannot listen there: {error}"));
        }
    };
    let url = server.public_address().to_string();
    let status = print(&format!("{{\"url\": \"{}\"}}", url.trim_end_matches('/')));
    while status == ExitCode::SUCCESS && !is_told_to_quit.load(Ordering::Relaxed) {
        sleep(Duration::from_millis(50));
    }
    drop(server);
    write_line(&log, "stopped");
    status
}

fn write_line(log: &NonBlocking, line: &str) {
    let time = humantime::format_rfc3339_seconds(SystemTime::now());
    log.clone().write_all(format!("{time} {}\n", printable(line)).as_bytes()).ok();
}

fn start(arguments: &Arguments, log: &NonBlocking) -> io::Result<Server> {
    let servers_log: NonBlocking = log.clone();
    let config = Config {
        site: arguments.site.clone().or_else(find_site),
        max_rooms: arguments.max_rooms as usize,
        max_connections: arguments.max_connections as usize,
        log: Arc::new(move |line| write_line(&servers_log, line)),
        ..Config::default()
    };
    let serving = match &config.site {
        Some(folder) => format!("serving rooms, and the site in {}", folder.display()),
        None => "serving rooms only, since there is no site; see --site".to_owned(),
    };
    let server = Server::start(TcpListener::bind(&arguments.listen)?, config)?;
    write_line(log, &serving);
    Ok(server)
}
