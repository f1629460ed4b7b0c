//! The expert: a player that searches. `docs/balancing.md` says how.
//!
//! Its answer depends on the effort alone, on any machine and any number of cores. So it counts its work and never
//! looks at a clock, and of the operations on floats it uses only those that IEEE 754 fixes: arithmetic and `sqrt`.

// What it knows.
mod arsenal;
mod brief;
mod forecast;
mod leg;

// How it designs, by a model.
mod design;
mod layout;
mod model;
mod ordering;
mod planning;
mod proposals;
mod routes;
mod style;

// How it tries and improves its plans, in the real game.
mod builder;
mod hint;
mod job;
mod plan;
mod rehearsal;
mod search;
mod tweaks;

use std::sync::Arc;

use self::brief::{Brief, Goal};
pub use self::hint::{Gain, Hint};
use self::search::Search;
use super::margin::{has_margin, margin_at};
use super::moves::Move;
use super::report::{has_ended, last_wave};
use super::work::Meter;
use super::{Terms, TrialReport};
use crate::level::{Difficulty, Level, TowerKind};
use crate::sim::{Order, Replay, Simulation, TimedOrder};

/// One per cent of the default effort, in the units of [`Meter`].
const WORK_PER_CENT: u64 = 420_000;
const OPENINGS: [f32; 2] = [1.3, 3.0];
const MAX_CLIMBING_WORK: u64 = 8_000_000;

/// A search of one level, which can be stopped after any round, or dropped at any `await`.
pub struct Expert {
    /// The game at its start, before the difficulty is set.
    opening: Simulation,
    terms: Terms,
    search: Search,
}

impl Expert {
    pub const NAME: &str = "expert";
    pub const DEFAULT_EFFORT: u32 = 100;
    /// For someone who is waiting. It takes a few seconds natively.
    pub const QUICK_EFFORT: u32 = 10;

    pub async fn new(level: Arc<Level>, terms: impl Into<Terms>) -> Self {
        let (terms, end): (Terms, usize) = (terms.into(), last_wave(&level));
        let opening = Simulation::new(level, 0);
        let mut game = opening.fork();
        game.order(0, &Order::Difficulty(terms.difficulty)).expect("no wave has been sent");
        let goal = Goal {
            challenge: terms.challenge,
            end,
            may_sell: true,
            openings: OPENINGS,
            max_climbing_work: MAX_CLIMBING_WORK,
        };
        let search = Search::new(Arc::new(Brief::new(game, goal).await));
        Self { opening, terms, search }
    }

    /// How much of an effort has been spent, from 0 to 1.
    pub fn progress(&self, effort: u32) -> f64 {
        if self.opening.level().is_puzzle() {
            return 1.0;
        }
        (self.search.spent as f64 / (u64::from(effort) * WORK_PER_CENT) as f64).min(1.0)
    }

    /// Searches for one more round. What a round does never depends on how many there will be, so more effort never
    /// gives a worse game.
    pub async fn think(&mut self) {
        self.search.round().await;
    }

    /// `effort` is in per cent of the default.
    pub async fn finish(mut self, effort: u32) -> Self {
        while self.progress(effort) < 1.0 {
            self.think().await;
        }
        self
    }

    /// The largest factor on health at which it has won so far, if the level has a margin.
    pub fn margin(&self) -> Option<f64> {
        has_margin(self.opening.level()).then(|| margin_at(self.search.highest_win()))
    }

    /// The kinds of tower in the plan with which it has reached its margin.
    pub fn towers_used(&self) -> Vec<TowerKind> {
        let moves = self.search.champion_plan().into_iter().flat_map(|plan| &plan.moves);
        let built = moves
            .filter_map(|step| if let Move::Build(site) = step { Some(site.kind) } else { None });
        let mut kinds: Vec<TowerKind> = built.collect();
        kinds.sort_by_key(|kind| kind.index());
        kinds.dedup();
        kinds
    }

    /// The orders of its best game so far. With the level, they play the same game again.
    pub fn replay(&self) -> Replay {
        let difficulty: Difficulty = self.terms.difficulty;
        let choice = TimedOrder { tick: 0, player: 0, order: Order::Difficulty(difficulty) };
        let choice: Option<TimedOrder> = (difficulty != Difficulty::Normal).then_some(choice);
        Replay::of(choice.into_iter().chain(self.search.best_orders().iter().cloned()).collect())
    }

    /// Plays the best game again, and returns how it goes and the tick at which it ends.
    pub async fn report(&self) -> (TrialReport, u64) {
        let (mut game, mut meter) = (self.opening.fork(), Meter::default());
        let mut report = TrialReport::new(Self::NAME, game.level());
        let mut orders = self.replay().orders.into_iter().peekable();
        let is_idle =
            |game: &Simulation| game.creep_count() == 0 && game.waves().is_waiting_for_player();
        while !has_ended(&game) && (orders.peek().is_some() || !is_idle(&game)) {
            while let Some(timed) = orders.next_if(|timed| timed.tick <= game.status().tick) {
                game.order(0, &timed.order).expect("the order was carried out in the rehearsal");
            }
            game.tick();
            report.note(&game, game.events(), self.terms.challenge);
            meter.count_tick(&game, 0);
            meter.breathe().await;
        }
        (report, game.status().tick)
    }
}
