//! Bytes under keys, shared by every window or tab of the game: a folder natively, and IndexedDB in
//! a browser.
//!
//! A key is a relative path. A key that ends in `/` stands for everything in that folder.

#[cfg_attr(target_arch = "wasm32", path = "indexed_db.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "folder.rs")]
mod backend;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Resource;

pub use backend::{now, random_id};

use super::Pending;

pub type Bytes = Arc<[u8]>;

/// The files that a read found, by key. An error says why that file cannot be read.
pub type Files = BTreeMap<String, Result<Bytes, String>>;

/// Changes that are made together, with no other window's changes in between.
///
/// Each file is replaced wholly or not at all. If the game is killed half-way, a browser makes all
/// of the changes or none, and a folder keeps the changes made up to that point.
#[derive(Clone, Debug, Default)]
pub struct Transaction {
    pub guard: Option<Guard>,
    /// `None` removes the key.
    pub changes: Vec<(String, Option<Bytes>)>,
}

impl Transaction {
    pub fn putting(guard: Guard, files: impl IntoIterator<Item = (String, Bytes)>) -> Self {
        let changes = files.into_iter().map(|(key, bytes)| (key, Some(bytes))).collect();
        Self { guard: Some(guard), changes }
    }
}

/// A transaction goes ahead only if `key` holds what its sender expects.
#[derive(Clone, Debug)]
pub struct Guard {
    pub key: String,
    pub expected: Option<Bytes>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// The guard did not hold, so nothing was changed.
    Conflict,
    /// Storage is full or forbidden.
    Failed(String),
}

/// Requests are carried out in the order that they are made.
#[derive(Resource, Clone)]
pub struct Store(Arc<backend::Backend>);

impl Store {
    /// Dropping the last clone of the store waits for its outstanding requests.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_folder(folder: Option<std::path::PathBuf>) -> Self {
        Self(Arc::new(backend::Backend::new(folder)))
    }

    #[cfg(target_arch = "wasm32")]
    pub fn in_browser() -> Self {
        Self(Arc::new(backend::Backend::new()))
    }

    /// Keys that hold nothing are left out of the answer.
    pub fn read(&self, keys: Vec<String>) -> Pending<Result<Files, String>> {
        let (pending, answer) = Pending::new();
        self.0.read(keys, answer);
        pending
    }

    pub fn write(&self, transaction: Transaction) -> Pending<Result<(), WriteError>> {
        let (pending, answer) = Pending::new();
        self.0.write(transaction, answer);
        pending
    }

    /// Runs `work`, which makes bytes to store, so that it costs no frame. Natively it gets a thread. A browser
    /// starts on it at once, and gets on with other things when it yields. It must wait for nothing else.
    pub fn prepare<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Pending<T> {
        let (pending, answer) = Pending::new();
        backend::run(async { answer(work.await) });
        pending
    }

    /// A counter that changes soon after another window has written something.
    pub fn outside_changes(&self) -> u32 {
        self.0.outside_changes()
    }

    /// Whether a browser has yet to promise that it will not clear the store by itself.
    pub fn may_be_evicted(&self) -> bool {
        self.0.may_be_evicted()
    }
}
