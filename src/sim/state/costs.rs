//! How long the parts of a tick took. This is for display: nothing in the game reads it.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    /// The whole tick, including `repair` and `planner`.
    pub tick: Duration,
    pub repair: Duration,
    pub planner: Duration,
}

#[derive(Resource)]
pub struct Stopwatch {
    pub began: Instant,
    pub costs: Costs,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { began: Instant::now(), costs: Costs::default() }
    }
}

pub fn note_repair(mut watch: ResMut<Stopwatch>) {
    watch.costs.repair = watch.began.elapsed();
}

pub fn note_planning(mut watch: ResMut<Stopwatch>) {
    watch.costs.planner = watch.began.elapsed().saturating_sub(watch.costs.repair);
}
