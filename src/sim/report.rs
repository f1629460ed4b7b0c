//! Playing a replay with no window, and summing up the result.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{Contest, Order, Outcome, Refusal, Replay, Side, Simulation, TimedOrder};
use crate::level::Level;
use crate::units::TICKS_PER_SECOND;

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
    pub towers: usize,
    pub hash: String,
    pub routes: Vec<Option<f64>>,
    pub refused: Vec<Refused>,
    pub repair: RepairReport,
    /// The other figures of a match are those of one of its boards.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub versus: Option<MatchReport>,
}

/// What `longway duel --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchReport {
    /// `None` for a draw, and for a match that is not over.
    pub winner: Option<usize>,
    pub tick: u64,
    pub lives: [u32; 2],
    /// How many sends each side has bought.
    pub sent: [u32; 2],
    pub hash: String,
    pub income: [u64; 2],
    /// The gold that each side has spent on each kind of send.
    pub spent: [BTreeMap<String, u64>; 2],
}

impl MatchReport {
    pub fn of(game: &Simulation) -> Option<Self> {
        let [first, second] = Side::BOTH.map(|side| game.board_of(side).contest());
        let contests: [&Contest; 2] = [first?, second?];
        let spent = |contest: &Contest| {
            let sends = game.level().sends().iter().zip(&contest.stocks);
            sends.map(|(send, stock)| (send.name.clone(), stock.spent(send))).collect()
        };
        Some(Self {
            winner: game.winner().map(Side::index),
            tick: game.status().tick,
            lives: Side::BOTH.map(|side| game.board_of(side).status().lives),
            sent: contests.map(Contest::sent),
            hash: format!("{:016x}", game.hash()),
            income: contests.map(|contest| contest.income),
            spent: contests.map(spent),
        })
    }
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

/// A game that [`play_on`] can drive: a bare simulation, or something that records one.
pub trait Playable {
    fn simulation(&self) -> &Simulation;
    fn give(&mut self, player: u8, order: Order) -> Result<(), Refusal>;
    fn tick(&mut self);
}

impl Playable for Simulation {
    fn simulation(&self) -> &Simulation {
        self
    }

    fn give(&mut self, player: u8, order: Order) -> Result<(), Refusal> {
        self.order(player, &order)
    }

    fn tick(&mut self) {
        Simulation::tick(self);
    }
}

/// Plays the orders of `replay` from the start, as [`play_on`] does.
pub fn play_out(level: Arc<Level>, replay: Replay, ticks: Option<u64>) -> Report {
    play_on(&mut Simulation::new(level, replay.seed), replay.orders, ticks)
}

/// Gives `orders` as their ticks come, for `ticks` more ticks or, with no limit, to the end. So that
/// the game ends, the first wave is then sent at once if nothing else sends it, and a level whose
/// waves repeat is stopped ten minutes after the last order. A puzzle is stopped once its field is at rest.
pub fn play_on(
    game: &mut impl Playable,
    mut orders: Vec<TimedOrder>,
    ticks: Option<u64>,
) -> Report {
    let start = game.simulation().status().tick;
    let has_waves = !game.simulation().waves().is_waiting_for_player()
        || game.simulation().waves().has_started()
        || orders.iter().any(|timed| timed.order == Order::SendWave);
    let is_puzzle = game.simulation().level().is_puzzle();
    if ticks.is_none() && !has_waves && !is_puzzle {
        orders.push(TimedOrder { tick: start, player: 0, order: Order::SendWave });
    }
    orders.sort_by_key(|timed| timed.tick);
    let last_order = orders.last().map_or(start, |timed| timed.tick);
    let end = match (ticks, game.simulation().level().repeat) {
        (Some(ticks), _) => start.saturating_add(ticks),
        (None, Some(_)) if !game.simulation().level().is_arena() => {
            last_order + u64::from(600 * TICKS_PER_SECOND)
        }
        (None, _) => u64::MAX,
    };
    let mut orders = orders.into_iter().peekable();
    let mut refused = Vec::new();
    for now in start..end {
        if game.simulation().status().outcome != Outcome::Running {
            break;
        }
        while let Some(TimedOrder { tick, player, order }) =
            orders.next_if(|timed| timed.tick <= now)
        {
            if let Err(reason) = game.give(player, order) {
                refused.push(Refused { tick, reason });
            }
        }
        game.tick();
        let is_built: bool = is_puzzle && ticks.is_none() && orders.peek().is_none();
        if is_built && !game.simulation().fields().is_repairing() {
            break;
        }
    }
    Report::of(game.simulation(), refused)
}

impl Report {
    pub fn of(game: &Simulation, refused: Vec<Refused>) -> Self {
        let (status, fields) = (game.status(), game.fields());
        Self {
            outcome: status.outcome,
            tick: status.tick,
            lives: status.lives,
            gold: status.gold,
            score: status.score,
            wave: game.waves().begun(),
            creeps: game.creep_count(),
            towers: game.towers().count(),
            hash: format!("{:016x}", game.hash()),
            routes: game.level().route_lengths(fields),
            refused,
            repair: RepairReport {
                pending: fields.is_repairing(),
                max_per_tick: fields.busiest_tick(),
            },
            versus: MatchReport::of(game),
        }
    }
}
