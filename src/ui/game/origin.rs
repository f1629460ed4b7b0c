//! Where the level in play came from.

use bevy::prelude::*;

use crate::daily::Day;
use crate::level::Level;
use crate::level::campaign::Entry;
use crate::session::{endless_key, key_of_hash, own_level_key};
use crate::sim::Recording;
use crate::source::UserFile;

/// This resource exists only on the playing screen.
#[derive(Resource, Clone, Debug, PartialEq)]
pub enum Origin {
    Campaign(Entry),
    File(UserFile),
    Daily(Day),
    /// The stress scene, with this many creeps.
    Stress(u32),
    Playtest,
}

impl Origin {
    pub fn of(recording: &Recording) -> Self {
        match recording.key.as_deref().and_then(Entry::named) {
            Some(entry) => Self::Campaign(entry),
            None => Self::text_of(&recording.level),
        }
    }

    /// A level that has come with a game, and has no file on this machine.
    pub fn text_of(level: &Level) -> Self {
        Self::File(UserFile {
            name: "level.ron".to_owned(),
            path: None,
            bytes: level.text.as_bytes().into(),
        })
    }

    pub const fn entry(&self) -> Option<Entry> {
        if let Self::Campaign(entry) = self { Some(*entry) } else { None }
    }

    /// The level's key, if it is a built-in one.
    pub fn key(&self) -> Option<&'static str> {
        self.entry().map(Entry::key)
    }

    /// The key under which stars and scores on `level` are kept, if they are.
    pub fn progress_key(&self, level: &Level) -> Option<String> {
        match self {
            Self::Campaign(entry) if entry.is_endless_form(level) => Some(endless_key(entry.key())),
            Self::Campaign(entry) => Some(entry.key().to_owned()),
            Self::File(_) => Some(match level.endless_form_of() {
                Some(hash) => endless_key(&key_of_hash(hash)),
                None => own_level_key(&level.text),
            }),
            Self::Daily(_) | Self::Stress(_) | Self::Playtest => None,
        }
    }

    pub const fn is_saved(&self) -> bool {
        matches!(self, Self::Campaign(_) | Self::File(_))
    }
}
