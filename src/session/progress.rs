//! Which levels the player has won, and how well.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::source::{Diagnostics, Schema, Source, stored};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    /// The best winning score, by the level's key. Keys that this version lacks are kept.
    best: BTreeMap<String, u64>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: Self::FORMAT, best: BTreeMap::new() }
    }
}

impl Schema for Progress {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Progress {
    /// Its name in storage.
    pub const KEY: &str = "progress.ron";

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Source::decode(Self::KEY, bytes)?.parse()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        stored(self)
    }

    pub fn best(&self, level: &str) -> Option<u64> {
        self.best.get(level).copied()
    }

    /// Notes a victory, and returns whether it is the best so far.
    pub fn record(&mut self, level: &str, score: u64) -> bool {
        let is_best = self.best(level).is_none_or(|best| score > best);
        if is_best {
            self.best.insert(level.to_owned(), score);
        }
        is_best
    }

    /// Keeps the better of each pair of results.
    pub fn merge(&mut self, other: &Self) {
        for (level, &score) in &other.best {
            self.record(level, score);
        }
    }
}
