//! Unsaved work, kept in storage in case of a crash or a closed tab.

use serde::{Deserialize, Serialize};

use super::picture::DraftPicture;
use crate::source::{Diagnostics, Schema, Source, fingerprint};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    /// One stretch of editing in one window keeps one id, so that its drafts replace each other.
    pub id: u64,
    /// The file's name, and the level's.
    pub name: String,
    pub title: String,
    pub path: Option<String>,
    /// The fingerprint of the file that the work began from.
    pub base: u64,
    pub text: String,
    /// The encoding that the file's byte-order mark named, such as "UTF-16LE".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// In milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_at: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<DraftPicture>,
    /// The id that the level has under My levels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed_as: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drafts {
    format: u32,
    /// The drafts, latest first.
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
    /// The name of the drafts file in storage.
    pub const KEY: &str = "drafts.ron";

    /// The drafts file holds several levels, so the size limit on one file does not apply.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        let text = str::from_utf8(bytes)
            .map_err(|error| Diagnostics::about_file(Self::KEY, error.to_string()))?;
        Source::new(Self::KEY, text).parse()
    }

    pub fn get(&self, id: u64) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.id == id)
    }

    /// Merges in the changes from `base` to `theirs`. A draft that one side changed and the
    /// other discarded stays, and one that both changed is kept in both forms.
    pub fn take_changes(&mut self, base: &Self, theirs: &Self) {
        let is_new = |draft: &&Draft| base.get(draft.id) != Some(draft);
        let mut merged = Vec::from_iter(self.drafts.iter().filter(is_new).cloned());
        for draft in &theirs.drafts {
            if !is_new(&draft) && self.get(draft.id) != Some(draft) {
                continue;
            }
            let rival =
                merged.iter().find(|other| other.id == draft.id && other.text != draft.text);
            let id = rival.map_or(draft.id, |_| draft.id ^ fingerprint(draft.text.as_bytes()));
            if merged.iter().all(|other| other.id != id) {
                merged.push(Draft { id, ..draft.clone() });
            }
        }
        self.drafts = merged;
    }

    /// Replaces the draft with this id or, given `None`, removes it.
    pub fn set(&mut self, id: u64, draft: Option<Draft>) {
        self.drafts.retain(|kept| kept.id != id);
        self.drafts.splice(..0, draft);
    }
}
