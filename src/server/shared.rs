//! A server's settings, and what all its connections and rooms have in common.

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::watch;

use super::admission::Admission;
use super::directory::Directory;

#[derive(Clone)]
pub struct Config {
    /// The folder that `./dev web build` makes.
    pub site: Option<PathBuf>,
    pub max_rooms: usize,
    pub max_connections: usize,
    /// Takes each line of the log.
    pub log: Arc<dyn Fn(&str) + Send + Sync>,
    /// Reads how much of the processor's time the calling thread has used.
    pub work_done: fn() -> std::time::Duration,
}

impl Config {
    pub const MAX_ROOMS: usize = 500;
    pub const MAX_CONNECTIONS: usize = 4000;
}

impl Default for Config {
    fn default() -> Self {
        Self {
            site: None,
            max_rooms: Self::MAX_ROOMS,
            max_connections: Self::MAX_CONNECTIONS,
            log: Arc::new(|_| {}),
            work_done: || cpu_time::ThreadTime::now().as_duration(),
        }
    }
}

/// What every connection can reach.
pub(super) struct Shared {
    pub config: Config,
    pub admission: Admission,
    pub directory: Directory,
    pub cores: usize,
    /// Turns true when the server is told to stop.
    pub is_stopping: watch::Receiver<bool>,
}
