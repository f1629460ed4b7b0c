//! The result of checking a document: a board to draw, its problems, and its raider's tour.

use std::sync::Arc;

use super::Document;
use crate::level::schema::LevelFile;
use crate::level::{Level, RaidGoal, Rules};
use crate::script::{Route, Search};
use crate::source::{Checker, Diagnostics};

/// The search budget for one step, in the planner's units: a few milliseconds.
const WORK_PER_STEP: u64 = 3_000_000;
const MAX_SEARCH: u32 = 600;

pub struct Review {
    /// The level without its invalid parts. If there is no map at all, one cell of rock is used.
    pub level: Arc<Level>,
    /// The raid goal of the raider whose tour is shown.
    pub raid_goal: RaidGoal,
    pub problems: Option<Diagnostics>,
    /// There are warnings only if there are no problems.
    pub warnings: Option<Diagnostics>,
    /// The best tour so far, from any spawn.
    pub tour: Option<Route>,
    pub is_proved: bool,
    /// The search, and how many steps it has run.
    search: Option<(Search, u32)>,
    /// Whether the check that every raider has a tour has run.
    is_mustered: bool,
}

impl Review {
    /// The quick half of what `longway check` does. [`step`](Self::step) does the rest.
    pub fn new(document: &Document, raid_goal: RaidGoal) -> Self {
        let rules = &Rules::standard();
        let mut check = Checker::new(document.source());
        let level = Level::sketch(document.level(), rules, &mut check).or_else(|| {
            Level::sketch(
                &LevelFile {
                    rules: document.level().rules.clone(),
                    ..LevelFile::new("", vec!["#".to_owned()])
                },
                rules,
                &mut Checker::new(document.source()),
            )
        });
        let level = Arc::new(level.expect("a cell of rock is a map"));
        let problems = document.parse_errors().cloned().or_else(|| check.finish(()).err());
        let warnings = problems
            .is_none()
            .then(|| level.warnings(document.level(), document.source()))
            .flatten();
        let search = level.script.as_ref().filter(|_| problems.is_none()).and_then(|script| {
            let destination = level.raiders_destination();
            let (graph, spawns) =
                (level.fields[destination.index()].graph(), level.starts(destination).collect());
            Some((
                Search::new(graph, script, level.rules.raider(raid_goal)?.quest(script, spawns)),
                0,
            ))
        });
        Self {
            level,
            raid_goal,
            problems,
            warnings,
            tour: None,
            is_proved: false,
            is_mustered: search.is_none(),
            search,
        }
    }

    pub const fn is_busy(&self) -> bool {
        self.search.is_some() || !self.is_mustered
    }

    /// Runs one frame's share of the search. The raider check cannot be split, so it waits until `is_at_rest`.
    pub fn step(&mut self, document: &Document, is_at_rest: bool) {
        if let Some((search, steps)) = &mut self.search {
            search.step(WORK_PER_STEP);
            self.tour = search.route();
            self.is_proved = search.is_proved();
            *steps += 1;
            self.search.take_if(|(search, steps)| search.is_finished() || *steps == MAX_SEARCH);
        }
        if is_at_rest
            && (self.tour.is_some() || self.search.is_none())
            && !std::mem::replace(&mut self.is_mustered, true)
        {
            self.problems = self.level.muster(document.source()).err();
        }
    }
}
