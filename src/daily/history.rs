//! The player's daily mazes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Day, Medal};
use crate::grid::Cell;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DailyHistory(BTreeMap<Day, DailyRecord>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Page")]
struct DailyRecord {
    best: Maze,
    /// The walls as the player left them, and when, in milliseconds since 1970.
    latest: Vec<Cell>,
    changed_at: u64,
    /// The walls that stood until the board was last cleared, or had another maze put on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replaced: Vec<Cell>,
    /// Whether a medal was won on the day itself.
    is_on_time: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maze {
    pub route: f64,
    pub medal: Option<Medal>,
    pub walls: Vec<Cell>,
}

impl DailyHistory {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn best(&self, day: Day) -> Option<&Maze> {
        self.0.get(&day).map(|record| &record.best)
    }

    pub fn latest(&self, day: Day) -> &[Cell] {
        self.0.get(&day).map_or(&[], |record| &record.latest)
    }

    pub fn replaced(&self, day: Day) -> &[Cell] {
        self.0.get(&day).map_or(&[], |record| &record.replaced)
    }

    /// Keeps the day's latest walls to be brought back, before others are noted in their place.
    pub fn set_aside(&mut self, day: Day) {
        if let Some(record) = self.0.get_mut(&day).filter(|record| !record.latest.is_empty()) {
            record.replaced.clone_from(&record.latest);
        }
    }

    /// `now` is in milliseconds since 1970.
    pub fn note(&mut self, day: Day, maze: Maze, now: u64) {
        let is_on_time = maze.medal.is_some() && Day::at(now) == day;
        let (latest, replaced) = (maze.walls.clone(), self.replaced(day).to_vec());
        self.merge_page(
            day,
            &DailyRecord { latest, replaced, best: maze, changed_at: now, is_on_time },
        );
    }

    /// Gives the day's best maze a medal that it could not be given when it was made, as par was not known.
    pub fn award(&mut self, day: Day, medal: Medal) {
        if let Some(record) = self.0.get_mut(&day) {
            record.best.medal = record.best.medal.max(Some(medal));
            record.is_on_time |= Day::at(record.changed_at) == day;
        }
    }

    /// Whether the day's medal was won on the day itself.
    pub fn is_on_time(&self, day: Day) -> bool {
        self.0.get(&day).is_some_and(|record| record.is_on_time)
    }

    /// The days in a row that have had a medal on time. Until it is over, `today` does not break the run.
    pub fn streak(&self, today: Day) -> usize {
        let is_kept = |day: &Day| self.is_on_time(*day);
        today.and_earlier().skip(usize::from(!is_kept(&today))).take_while(is_kept).count()
    }

    pub fn longest_streak(&self) -> usize {
        let kept = self.0.iter().filter(|(_, record)| record.is_on_time);
        let days = Vec::from_iter(kept.map(|(day, _)| day.number()));
        days.chunk_by(|day, next| day + 1 == *next).map(<[u64]>::len).max().unwrap_or(0)
    }

    pub fn merge(&mut self, other: &Self) {
        for (&day, record) in &other.0 {
            self.merge_page(day, record);
        }
    }

    fn merge_page(&mut self, day: Day, other: &DailyRecord) {
        let record = self.0.entry(day).or_insert_with(|| other.clone());
        // A medal stays, even if it was won against a lower par than the day has now.
        let medal: Option<Medal> = record.best.medal.max(other.best.medal);
        if other.best.route > record.best.route {
            record.best = other.best.clone();
        }
        record.best.medal = medal;
        if other.changed_at >= record.changed_at {
            record.latest.clone_from(&other.latest);
            record.changed_at = other.changed_at;
            if !other.replaced.is_empty() {
                record.replaced.clone_from(&other.replaced);
            }
        }
        record.is_on_time |= other.is_on_time;
    }
}
