//! Replay files, and feeding their orders to a game.

use std::collections::VecDeque;
use std::fmt;

use serde::Deserialize;

use super::{Order, TimedOrder};
use crate::level::Rules;
use crate::source::{Diagnostics, Schema, Source, path};

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile {
    format: f64,
    #[serde(default)]
    seed: u64,
    orders: Vec<OrderFile>,
}

#[derive(Deserialize)]
#[serde(rename = "TimedOrder", deny_unknown_fields)]
struct OrderFile {
    tick: f64,
    #[serde(default)]
    player: f64,
    order: Order,
}

impl Schema for ReplayFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}

/// With a level and the rules, a whole game. It displays as its file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub seed: u64,
    /// Orders for the same tick apply in the order listed.
    pub orders: Vec<TimedOrder>,
}

impl Replay {
    pub fn read(source: &Source, rules: &Rules) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking::<ReplayFile>()?;
        let mut orders = Vec::with_capacity(file.orders.len());
        for (i, OrderFile { tick, player, order }) in file.orders.into_iter().enumerate() {
            let tick = check.whole(path!["orders", i, "tick"], tick, 0..=u32::MAX).into();
            let player =
                check.whole(path!["orders", i, "player"], player, 0..=u8::MAX.into()) as u8;
            if let Order::Build { tower, .. } = &order
                && rules.tower_named(tower).is_none()
            {
                check.error(path!["orders", i, "order", "tower"], || rules.unknown_tower(tower));
            }
            orders.push(TimedOrder { tick, player, order });
        }
        check.finish(Self { seed: file.seed, orders })
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Replay(format: {}, seed: {}, orders: [", ReplayFile::FORMAT, self.seed)?;
        for TimedOrder { tick, player, order } in &self.orders {
            let one_line = ron::ser::PrettyConfig::new().compact_structs(true);
            let order = ron::ser::to_string_pretty(order, one_line).map_err(|_| fmt::Error)?;
            let player = if *player == 0 { String::new() } else { format!("player: {player}, ") };
            writeln!(f, "    (tick: {tick}, {player}order: {order}),")?;
        }
        writeln!(f, "])")
    }
}

/// The orders of a replay that have yet to be given.
#[derive(Clone, Debug, Default)]
pub struct Playback(VecDeque<TimedOrder>);

impl Playback {
    pub fn new(replay: &Replay) -> Self {
        let mut orders = replay.orders.clone();
        orders.sort_by_key(|timed| timed.tick);
        Self(orders.into())
    }

    /// The next order that must be given before tick number `tick` runs.
    pub fn next_due(&mut self, tick: u64) -> Option<TimedOrder> {
        self.0.pop_front_if(|timed| timed.tick <= tick)
    }
}
