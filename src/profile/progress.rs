//! Which levels the player has won, and how well.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::MatchHistory;
use crate::daily::DailyHistory;
use crate::level::{Difficulty, Level};
use crate::sim::{Outcome, Simulation};
use crate::source::{Diagnostics, Schema, Source};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    /// The best score, by [`slot`]. Slots that this version lacks are kept.
    best: BTreeMap<String, u64>,
    /// The most stars, by [`slot`]. A win that is not listed here has one star.
    #[serde(default)]
    stars: BTreeMap<String, u8>,
    /// The [`slot`]s in which a level's challenge has been met.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    medals: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "DailyHistory::is_empty")]
    pub daily: DailyHistory,
    #[serde(default, skip_serializing_if = "MatchHistory::is_empty")]
    pub matches: MatchHistory,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            best: BTreeMap::new(),
            stars: BTreeMap::new(),
            medals: BTreeSet::new(),
            daily: DailyHistory::default(),
            matches: MatchHistory::default(),
        }
    }
}

impl Schema for Progress {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format.into()
    }
}

impl Progress {
    /// The name that progress is stored under.
    pub const KEY: &str = "progress.ron";

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Source::decode(Self::KEY, bytes)?.parse()
    }

    pub fn best(&self, level: &str, difficulty: Difficulty) -> Option<u64> {
        self.best.get(&slot(level, difficulty)).copied()
    }

    pub fn stars(&self, level: &str, difficulty: Difficulty) -> u8 {
        let slot = slot(level, difficulty);
        self.stars
            .get(&slot)
            .map_or(self.best.contains_key(&slot).into(), |&stars| stars.min(MAX_STARS))
    }

    pub fn has_medal(&self, level: &str, difficulty: Difficulty) -> bool {
        self.medals.contains(&slot(level, difficulty))
    }

    /// Whether the level has been won at any difficulty.
    pub fn is_won(&self, level: &str) -> bool {
        Difficulty::ALL.into_iter().any(|difficulty| self.stars(level, difficulty) > 0)
    }

    /// As [`is_won`](Self::is_won), but not as a match.
    pub fn is_won_with_a_score(&self, level: &str) -> bool {
        let has_score = |difficulty: Difficulty| self.best(level, difficulty).is_some();
        self.is_won(level) && Difficulty::ALL.into_iter().any(has_score)
    }

    /// Records a finished game, and returns whether its score is the best so far.
    /// A defeat counts only on a level whose waves repeat, since that cannot be won. A match has no score.
    pub fn record(&mut self, level: &str, game: &Simulation) -> bool {
        let status = game.status();
        let won = status.outcome == Outcome::Won;
        if !won && (game.level().repeat.is_none() || game.level().is_arena()) {
            return false;
        }
        let slot = slot(level, status.difficulty);
        raise(&mut self.stars, &slot, if won { stars_for(status.lives, game.level()) } else { 0 });
        if won
            && game.level().challenge.is_some_and(|challenge| game.statistics().keep_to(challenge))
        {
            self.medals.insert(slot.clone());
        }
        !game.level().is_arena() && raise(&mut self.best, &slot, status.score)
    }

    /// Keeps the better of each pair of results.
    pub fn keep_best(&mut self, other: &Self) {
        self.medals.extend(other.medals.iter().cloned());
        self.daily.merge(&other.daily);
        self.matches.merge(&other.matches);
        for (slot, &score) in other.best.iter() {
            raise(&mut self.best, slot, score);
        }
        for (slot, &stars) in other.stars.iter() {
            raise(&mut self.stars, slot, stars);
        }
    }
}

pub const MAX_STARS: u8 = 3;

/// One star for a win, two with half the lives left, three with all of them.
pub fn stars_for(lives: u32, level: &Level) -> u8 {
    1 + u8::from(2 * lives >= level.lives) + u8::from(lives >= level.lives)
}

/// The key under which the scores of a level's endless form are kept.
pub fn endless_key(level: &str) -> String {
    format!("{level}+endless")
}

fn slot(level: &str, difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Normal => level.to_owned(),
        Difficulty::Easy | Difficulty::Hard => format!("{level}/{}", difficulty.name()),
    }
}

fn raise<T: Ord>(records: &mut BTreeMap<String, T>, slot: &str, value: T) -> bool {
    let is_higher = records.get(slot).is_none_or(|held| value > *held);
    if is_higher {
        records.insert(slot.to_owned(), value);
    }
    is_higher
}
