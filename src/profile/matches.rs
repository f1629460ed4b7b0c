//! The player's wins and losses in Versus.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::sim::{Opponent, Outcome};

/// Each match by its seed. So one that is rewound, or is known to two windows or to a backup, counts once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MatchHistory(BTreeMap<u64, MatchRecord>);

/// This is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchRecord {
    /// `None` stands for people.
    pub against: Option<Opponent>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
}

impl MatchHistory {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, seed: u64) -> bool {
        self.0.contains_key(&seed)
    }

    /// A match's first result stands.
    pub fn keep(&mut self, seed: u64, record: MatchRecord) {
        self.0.entry(seed).or_insert(record);
    }

    pub fn merge(&mut self, other: &Self) {
        for (&seed, &record) in &other.0 {
            self.keep(seed, record);
        }
    }

    pub fn against(&self, against: Option<Opponent>) -> Tally {
        let count = |outcome: Outcome| {
            self.0.values().filter(|&&record| record == MatchRecord { against, outcome }).count()
        };
        Tally {
            wins: count(Outcome::Won),
            losses: count(Outcome::Lost),
            draws: count(Outcome::Drawn),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "won {}, lost {}", self.wins, self.losses)?;
        if self.draws > 0 {
            write!(f, ", drew {}", self.draws)?;
        }
        Ok(())
    }
}
