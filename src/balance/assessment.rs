//! What the expert makes of a level, for its maker.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::profile::Profile;
use super::{Expert, TrialReport};
use crate::level::{Difficulty, Level, TowerKind};
use crate::sim::Outcome;

/// For each weapon that is tried alone. Its search stops at the first win.
const EFFORT_FOR_ONE_WEAPON: u32 = 3;

#[derive(Clone, Default)]
pub struct LevelAssessment {
    /// From 0 to 1, on the way to a report.
    pub progress: f64,
    /// The expert's best game, with its margin.
    pub report: Option<TrialReport>,
    /// The towers that the level allows, and that the expert reaches its margin without.
    pub unused: Vec<TowerKind>,
    pub one_weapon: OneWeapon,
}

/// Whether one kind of weapon wins with no other. This is the last thing to be found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OneWeapon {
    #[default]
    NotKnownYet,
    Wins(TowerKind),
    NoWinFound,
}

/// Sends the assessment each time that more of it is known.
pub async fn assess(level: Arc<Level>, difficulty: Difficulty, updates: Sender<LevelAssessment>) {
    let mut found = LevelAssessment::default();
    let mut expert: Expert = Expert::new(level.clone(), difficulty).await;
    while expert.progress(Expert::QUICK_EFFORT) < 1.0 {
        expert.think().await;
        found.progress = expert.progress(Expert::QUICK_EFFORT);
        updates.send(found.clone()).ok();
    }
    let used: Vec<TowerKind> = expert.towers_used();
    found.unused = level.towers.iter().copied().filter(|kind| !used.contains(kind)).collect();
    let report = TrialReport { margin: expert.margin(), ..expert.report().await.0 };
    let is_won: bool = report.outcome == Outcome::Won;
    found.report = Some(report);
    updates.send(found.clone()).ok();

    found.one_weapon = OneWeapon::NoWinFound;
    for weapon in level.towers.iter().copied().filter(|&kind| is_won && can_kill(kind, &level)) {
        if wins_alone(weapon, &level, difficulty).await {
            found.one_weapon = OneWeapon::Wins(weapon);
            break;
        }
    }
    updates.send(found).ok();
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
