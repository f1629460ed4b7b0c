//! The server's log.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::spawn;
use std::time::{Duration, SystemTime};

use super::output::remark;

/// The log is written on a thread of its own, so a reader who stops reading does not stop the server.
pub(super) struct Log {
    lines: SyncSender<String>,
    /// Disconnects when every line has been written.
    finished: Receiver<()>,
}

impl Log {
    /// Further lines are dropped.
    const MOST_UNWRITTEN: usize = 4096;

    pub fn start() -> Self {
        let (lines, unwritten) = sync_channel::<String>(Self::MOST_UNWRITTEN);
        let (writing, finished) = sync_channel(0);
        spawn(move || {
            for line in unwritten {
                remark(&line);
            }
            drop::<SyncSender<()>>(writing);
        });
        Self { lines, finished }
    }

    pub fn writer(&self) -> impl Fn(&str) + use<> {
        let lines = self.lines.clone();
        move |line| {
            let time = humantime::format_rfc3339_seconds(SystemTime::now());
            lines.try_send(format!("{time} {line}")).ok();
        }
    }

    pub fn finish(self) {
        drop(self.lines);
        self.finished.recv_timeout(Duration::from_secs(1)).ok();
    }
}
