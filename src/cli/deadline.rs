//! A command's time limit, Ctrl-C, and its reports of progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use signal_hook::{consts, flag};

use super::output::{Output, remark};

const REPORT_EVERY: Duration = Duration::from_secs(1);
/// Work that has no partial result gets this long, however short the limit.
const MIN_WAIT: Duration = Duration::from_secs(2);

/// Set by Ctrl-C, which is caught from the first time that this is read.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_interrupted: Arc<AtomicBool> = Arc::default();
    flag::register(consts::SIGINT, is_interrupted.clone()).expect("Ctrl-C can be caught");
    is_interrupted
});

pub(super) struct Deadline {
    began: Instant,
    limit: Duration,
    /// When the next report is due, if any are wanted.
    report_at: Option<Duration>,
    spinner: ProgressBar,
}

impl Deadline {
    pub fn start(limit: Duration, output: Output) -> Self {
        let report_at = (!output.json).then_some(REPORT_EVERY);
        Self { began: Instant::now(), limit, report_at, spinner: ProgressBar::new_spinner() }
    }

    /// Whether there is time for more. From the first call on, Ctrl-C ends the time and not the program.
    pub fn goes_on(&mut self, progress: impl FnOnce() -> String) -> bool {
        let elapsed = self.began.elapsed();
        if INTERRUPTED.load(Ordering::Relaxed) || elapsed >= self.limit {
            return false;
        }
        if self.report_at.is_some_and(|due| elapsed >= due) {
            self.report_at = Some(Duration::from_secs(elapsed.as_secs()) + REPORT_EVERY);
            let line = format!(
                "{} s: {} (Ctrl-C stops with the best so far)",
                elapsed.as_secs(),
                progress()
            );
            if self.spinner.is_hidden() { remark(&line) } else { self.spinner.set_message(line) }
        }
        true
    }

    /// Runs work that cannot be stopped on another thread, and abandons it if the time runs out.
    pub fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = channel();
        thread::spawn(move || sender.send(work()).ok());
        match result.recv_timeout(self.limit.max(MIN_WAIT).saturating_sub(self.began.elapsed())) {
            Ok(answer) => Some(answer),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                panic!("the work on another thread has panicked")
            }
        }
    }
}

impl Drop for Deadline {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
