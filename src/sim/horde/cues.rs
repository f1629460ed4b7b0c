//! A script's events.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::{Level, Rules, When};
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{GameStatus, Raid, Waves};

/// The indexes in `Level::cues` of the cues that have happened.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cued(pub BTreeSet<usize>);

impl Cued {
    /// The cues of skipped waves count as done.
    pub fn opening(level: &Level) -> Self {
        Self((0..level.cues.len()).filter(|&index| level.skips(&level.cues[index])).collect())
    }
}

pub fn is_scripted(world: &World) -> bool {
    let level: &Level = &world.resource::<Setup>().level;
    !level.parties.is_empty() || !level.cues.is_empty()
}

pub fn give_cues(
    (mut cued, mut waves, mut status): (ResMut<Cued>, ResMut<Waves>, ResMut<GameStatus>),
    mut events: ResMut<Events>,
    (raid, setup): (Res<Raid>, Res<Setup>),
) {
    let level = &setup.level;
    let fates = LazyCell::new(|| Casualties::count(&events, &level.rules));
    let mut given = Vec::new();
    for (index, cue) in level.cues.iter().enumerate() {
        if !cue.every_time && cued.0.contains(&index) {
            continue;
        }
        let occasions = match cue.when {
            When::Done(objective) => raid.done().contains(objective).into(),
            When::Wave(number) => (waves.begun() >= number).into(),
            When::Killed(kind) => fates.killed[kind.index()],
            When::Escaped(kind) => fates.escaped[kind.index()],
        };
        if occasions == 0 {
            continue;
        }
        let times = if cue.every_time { occasions } else { 1 };
        cued.0.insert(index);
        status.earn(cue.gold * i64::from(times));
        // Lives that are given bring nobody back from defeat, and never add up to more than the level's.
        if status.lives > 0 {
            let lives = i64::from(status.lives) + cue.lives * i64::from(times);
            status.lives = lives.clamp(0, level.lives.max(status.lives).into()) as u32;
        }
        if cue.wave.is_some() {
            waves.begin_cued(index, status.tick, level);
        }
        given.push(Event::Cued { index, times });
    }
    events.extend(given);
}

/// How many creeps of each kind have died in this tick, and how many have got out.
struct Casualties {
    killed: Vec<u32>,
    escaped: Vec<u32>,
}

impl Casualties {
    fn count(events: &[Event], rules: &Rules) -> Self {
        let mut fates =
            Self { killed: vec![0; rules.creeps.len()], escaped: vec![0; rules.creeps.len()] };
        for event in events {
            match *event {
                Event::Died { kind, .. } => fates.killed[kind.index()] += 1,
                Event::Escaped { kind, .. } => fates.escaped[kind.index()] += 1,
                _ => {}
            }
        }
        fates
    }
}
