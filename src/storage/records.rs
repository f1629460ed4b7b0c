//! The records that are each [`Persisted`](super::Persisted) in one file.

use super::Record;
use crate::editor::Drafts;
use crate::session::{MyLevels, Progress, Settings};
use crate::source::{Diagnostics, stored};

impl Record for Progress {
    const KEY: &str = Self::KEY;
    const NAME: &str = "progress";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    fn merge(&mut self, _base: &Self, theirs: &Self) {
        self.keep_best(theirs);
    }
}

impl Record for Settings {
    const KEY: &str = Self::KEY;
    const NAME: &str = "settings";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    fn merge(&mut self, base: &Self, theirs: &Self) {
        self.take_changes(base, theirs);
    }
}

impl Record for Drafts {
    const KEY: &str = Self::KEY;
    const NAME: &str = "drafts";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    fn merge(&mut self, base: &Self, theirs: &Self) {
        self.take_changes(base, theirs);
    }
}

impl Record for MyLevels {
    const KEY: &str = Self::KEY;
    const NAME: &str = "list of levels";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    fn merge(&mut self, base: &Self, theirs: &Self) {
        self.take_changes(base, theirs);
    }
}
