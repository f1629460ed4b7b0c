//! What the expert makes of a level, for its maker.

use std::sync::Arc;

use super::profile::Profile;
use super::{Expert, TrialReport};
use crate::level::{Difficulty, Level, TowerKind};
use crate::sim::Outcome;

/// For each weapon that is tried alone. Its search stops at the first win.
const EFFORT_FOR_ONE_WEAPON: u32 = 3;

pub struct Reading {
    /// The expert's best game, with its margin.
    pub report: TrialReport,
    /// The towers that the level allows, and that the expert reaches its margin without.
    pub unused: Vec<TowerKind>,
}

impl Reading {
    pub const EFFORT: u32 = 10;
}

/// What [`read`] tells as it goes, in this order.
pub enum Finding {
    /// From 0 to 1, on the way to a reading.
    Progress(f64),
    Reading(Reading),
    /// The first weapon that is found to win with no other, if any does.
    Enough(Option<TowerKind>),
}

pub async fn read(level: Arc<Level>, difficulty: Difficulty, mut tell: impl FnMut(Finding)) {
    let mut expert: Expert = Expert::new(level.clone(), difficulty).await;
    while expert.progress(Reading::EFFORT) < 1.0 {
        expert.think().await;
        tell(Finding::Progress(expert.progress(Reading::EFFORT)));
    }
    let used: Vec<TowerKind> = expert.towers_used();
    let unused: Vec<TowerKind> =
        level.towers.iter().copied().filter(|kind| !used.contains(kind)).collect();
    let report = TrialReport { margin: expert.margin(), ..expert.report().await.0 };
    let is_won: bool = report.outcome == Outcome::Won;
    tell(Finding::Reading(Reading { report, unused }));

    for weapon in level.towers.iter().copied().filter(|&kind| is_won && can_kill(kind, &level)) {
        if wins_alone(weapon, &level, difficulty).await {
            return tell(Finding::Enough(Some(weapon)));
        }
    }
    tell(Finding::Enough(None));
}

fn can_kill(kind: TowerKind, level: &Level) -> bool {
    Profile::of(kind, 0, &level.rules).is_some_and(|weapon| weapon.damage + weapon.force > 0.0)
}

async fn wins_alone(weapon: TowerKind, level: &Level, difficulty: Difficulty) -> bool {
    let is_wall = |kind: TowerKind| !level.rules[kind].is_armed() && !level.rules[kind].belt;
    let limited = Arc::new(level.with_towers(|kind| kind == weapon || is_wall(kind), |_| true));
    let mut expert: Expert = Expert::new(limited, difficulty).await;
    while expert.progress(EFFORT_FOR_ONE_WEAPON) < 1.0 {
        expert.think().await;
        if expert.margin() >= Some(1.0) {
            return true;
        }
    }
    false
}
