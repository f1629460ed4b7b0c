//! Noticing that a file has been saved.
//!
//! The watch checks the path and not an open file, so it follows an editor that saves by renaming.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::read_file;
use crate::source::{Diagnostics, UserFile};

/// A file's modification time and length. `None` while the file does not exist.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    path: PathBuf,
    seen: Option<Stamp>,
    reported: Option<Stamp>,
}

impl Watch {
    pub const fn new(path: PathBuf) -> Self {
        Self { path, seen: None, reported: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the file when watching starts, and again after each change. The file must be
    /// unchanged since the previous check, so that a half-written save is not read.
    pub fn check(&mut self) -> Option<Result<UserFile, Diagnostics>> {
        let stamp = self.path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let is_steady = self.seen.replace(stamp) == Some(stamp);
        (is_steady && self.reported.replace(stamp) != Some(stamp)).then(|| read_file(&self.path))
    }
}
