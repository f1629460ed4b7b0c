//! Playing a replay with no window, and summing up the result.

use std::sync::Arc;

use serde::Serialize;

use super::{Order, Outcome, Refusal, Replay, Simulation, TimedOrder};
use crate::level::{Level, Rules, TICKS_PER_SECOND};

/// What `longway sim --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub outcome: Outcome,
    pub tick: u64,
    pub lives: u32,
    pub gold: u64,
    pub score: u64,
    pub wave: usize,
    pub creeps: usize,
    pub hash: String,
    pub routes: Vec<Option<f64>>,
    pub refused: Vec<Refused>,
    pub repair: RepairReport,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Refused {
    pub tick: u64,
    pub reason: Refusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RepairReport {
    pub pending: bool,
    pub max_per_tick: u32,
}

/// Plays `replay` for `ticks` ticks or, with no limit, to the end. So that there is an end, the
/// first wave is then sent at the start if no order sends it, and a level whose waves repeat is left
/// ten minutes after the last order.
pub fn play_out(
    level: Arc<Level>,
    rules: Arc<Rules>,
    mut replay: Replay,
    ticks: Option<u64>,
) -> Report {
    if ticks.is_none() && !replay.orders.iter().any(|timed| timed.order == Order::SendWave) {
        replay.orders.push(TimedOrder { tick: 0, player: 0, order: Order::SendWave });
    }
    let last_order = replay.orders.iter().map(|timed| timed.tick).max().unwrap_or(0);
    let ticks = ticks.or(level.repeat.map(|_| last_order + u64::from(600 * TICKS_PER_SECOND)));
    let mut game = Simulation::new(level, rules, replay.seed);
    replay.orders.sort_by_key(|timed| timed.tick);
    let mut orders = replay.orders.into_iter().peekable();
    let mut refused = Vec::new();
    while game.standing().outcome == Outcome::Running
        && ticks.is_none_or(|limit| game.standing().tick < limit)
    {
        while let Some(TimedOrder { tick, player, order }) =
            orders.next_if(|timed| timed.tick <= game.standing().tick)
        {
            if let Err(reason) = game.order(player, &order) {
                refused.push(Refused { tick, reason });
            }
        }
        game.tick();
    }
    let (standing, field) = (game.standing(), game.field());
    Report {
        outcome: standing.outcome,
        tick: standing.tick,
        lives: standing.lives,
        gold: standing.gold,
        score: standing.score,
        wave: game.waves().begun(),
        creeps: game.creep_count(),
        hash: format!("{:016x}", game.hash()),
        routes: game.level().map.route_lengths(field),
        refused,
        repair: RepairReport { pending: field.is_repairing(), max_per_tick: field.busiest_tick() },
    }
}
