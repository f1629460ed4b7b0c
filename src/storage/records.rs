//! The records that are each [`Persisted`](super::Persisted) in one file.

use super::{Persisted, Record};
use crate::editor::Drafts;
use crate::platform::secret;
use crate::profile::{Identity, MyLevels, Progress, Settings};
use crate::source::{Diagnostics, stored};

impl Record for Progress {
    const KEY: &str = Self::KEY;
    const NAME: &str = "progress";
    const UNMERGED: Option<&str> = Some("unmerged-progress/");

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

impl Record for Identity {
    const KEY: &str = Self::KEY;
    const NAME: &str = "identity";

    fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    /// If two windows have each made a secret, the one that was stored first holds.
    fn merge(&mut self, _base: &Self, theirs: &Self) {
        if theirs.secret().is_some() {
            self.clone_from(theirs);
        }
    }
}

impl Persisted<Identity> {
    /// The player's secret, which is made now if they have none. The record must be loaded.
    pub fn secret_or_new(&mut self) -> u128 {
        self.secret().unwrap_or_else(|| {
            let new = secret();
            *self.edit() = Identity::new(new);
            new
        })
    }
}
