//! Unsaved work, as it is kept in storage against a crash or a closed tab.

use serde::{Deserialize, Serialize};

use crate::source::{Diagnostics, Schema, Source, stored};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    /// One stretch of editing keeps one id, so that its drafts replace each other.
    pub id: u64,
    /// The file's name, and the level's.
    pub name: String,
    pub title: String,
    pub path: Option<String>,
    /// The fingerprint of the file that the work began from.
    pub base: u64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drafts {
    format: u32,
    /// The latest first.
    pub drafts: Vec<Draft>,
}

impl Default for Drafts {
    fn default() -> Self {
        Self { format: Self::FORMAT, drafts: Vec::new() }
    }
}

impl Schema for Drafts {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Drafts {
    /// Its name in storage.
    pub const KEY: &str = "drafts.ron";

    /// It holds several levels, so the limit on one file does not apply.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        let text = str::from_utf8(bytes)
            .map_err(|error| Diagnostics::about_file(Self::KEY, error.to_string()))?;
        Source::new(Self::KEY, text).parse()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    /// Replaces the draft with this id or, given `None`, forgets it.
    pub fn set(&mut self, id: u64, draft: Option<Draft>) {
        self.drafts.retain(|kept| kept.id != id);
        self.drafts.splice(..0, draft);
    }
}
