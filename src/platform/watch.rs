//! Noticing that a file has been saved.
//!
//! It looks at the path and not at an open file, so it follows an editor that saves by renaming.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::read_file;
use crate::source::{Diagnostics, UserFile};

/// When the file was changed, and its length. `None` while there is none.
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

    /// The file as it first is, and again after each change. It must have been the same at the
    /// previous look, so that a save is not caught half done.
    pub fn check(&mut self) -> Option<Result<UserFile, Diagnostics>> {
        let stamp = self.path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        let is_steady = self.seen.replace(stamp) == Some(stamp);
        (is_steady && self.reported.replace(stamp) != Some(stamp)).then(|| read_file(&self.path))
    }
}
