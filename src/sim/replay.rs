//! Replay files, and feeding their orders to a game.

use std::fmt;

use serde::Deserialize;

use super::recording::RecordingFile;
use super::{Order, Recording, TimedOrder};
use crate::level::Rules;
use crate::source::{Diagnostics, Schema, Source, path};

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayFile {
    format: f64,
    #[serde(default)]
    seed: u64,
    orders: Vec<OrderFile>,
    recording: Option<RecordingFile>,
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
    /// One that is written by hand has none.
    pub recording: Option<Recording>,
}

impl Replay {
    pub const fn of(orders: Vec<TimedOrder>) -> Self {
        Self { seed: 0, orders, recording: None }
    }

    /// Refuses one that has no recording.
    pub fn read_recorded(source: &Source) -> Result<Self, Diagnostics> {
        let advice = "this replay holds no level; watch it with `longway play LEVEL --replay FILE`";
        Some(Self::read(source, &Rules::standard())?)
            .filter(|replay| replay.recording.is_some())
            .ok_or_else(|| Diagnostics::about_file(&source.name, advice))
    }

    /// The names of towers are checked against `rules`, unless it was recorded with its own.
    pub fn read(source: &Source, rules: &Rules) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking::<ReplayFile>()?;
        let mut orders = Vec::with_capacity(file.orders.len());
        for (i, OrderFile { tick, player, order }) in file.orders.into_iter().enumerate() {
            let tick = check.whole(path!["orders", i, "tick"], tick, 0..=u32::MAX).into();
            let player =
                check.whole(path!["orders", i, "player"], player, 0..=u8::MAX.into()) as u8;
            if let Order::Build { tower, .. } = &order
                && file.recording.is_none()
                && rules.tower_named(tower).is_none()
            {
                check.error(path!["orders", i, "order", "tower"], || rules.unknown_tower(tower));
            }
            orders.push(TimedOrder { tick, player, order });
        }
        let mut ticks = Vec::from_iter(orders.iter().map(|timed| timed.tick));
        ticks.sort_unstable();
        let recording = file.recording.and_then(|recording| recording.read(&ticks, &mut check));
        check.finish(Self { seed: file.seed, orders, recording })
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
        match &self.recording {
            Some(recording) => writeln!(f, "], recording: {recording})"),
            None => writeln!(f, "])"),
        }
    }
}
