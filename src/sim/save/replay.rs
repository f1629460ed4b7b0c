//! Replay files, and feeding their orders to a game.

use std::fmt;

use bevy::tasks::block_on;

use super::replay_file::{OrderFile, ReplayFile};
use super::{Recording, salvage};
use crate::level::Rules;
use crate::sim::TimedOrder;
use crate::source::{Checker, Diagnostics, Schema, Source, UserFile, on_one_line, path};

/// With a level and the rules, a replay is a whole game. `Display` writes the replay's file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub seed: u64,
    /// Orders for the same tick apply in the order listed.
    pub orders: Vec<TimedOrder>,
    /// A replay that is written by hand has no recording.
    pub recording: Option<Recording>,
}

impl Replay {
    pub const fn of(orders: Vec<TimedOrder>) -> Self {
        Self { seed: 0, orders, recording: None }
    }

    /// Opens as much of a recorded replay as can be read. If any part is unreadable, this also
    /// returns what is wrong with the file.
    pub fn open_recorded(file: &UserFile) -> Result<(Self, Option<Diagnostics>), Diagnostics> {
        let rules = Rules::standard();
        let damage = match file.text().and_then(|source| Self::read(&source, &rules)) {
            Ok(replay) if replay.recording.is_some() => return Ok((replay, None)),
            Ok(_) => {
                let advice = "this replay holds no level; name one, as in `longway play LEVEL --replay FILE`";
                return Err(Diagnostics::about_file(&file.name, advice));
            }
            Err(damage) => damage,
        };
        let source = file.text_with_gaps();
        let remains = salvage::readable_parts(&source.text);
        match remains.map(|remains| Self::from_file(remains, Checker::new(&source), Some(&rules))) {
            Some(Ok(replay)) => Ok((replay, Some(damage))),
            Some(Err(_)) | None => Err(damage),
        }
    }

    /// Like [`read`](Self::read), but also loads every layer of every state.
    pub fn read_thoroughly(source: &Source, rules: &Rules) -> Result<Self, Diagnostics> {
        let replay = Self::read(source, rules)?;
        let mut check = Checker::new(source);
        if let Some(recording) = &replay.recording {
            recording.check_states(&mut check);
        }
        check.finish(replay)
    }

    /// The names of towers are checked against `rules`, unless the replay was recorded with its own rules.
    /// A recording's states are checked only when they are loaded.
    pub fn read(source: &Source, rules: &Rules) -> Result<Self, Diagnostics> {
        let (file, check) = source.parse_for_checking()?;
        Self::from_file(file, check, Some(rules))
    }

    /// Reads orders for a level that is not known yet, so a tower may have any name.
    pub fn read_for_any_level(source: &Source) -> Result<Self, Diagnostics> {
        let (file, check) = source.parse_for_checking()?;
        Self::from_file(file, check, None)
    }

    fn from_file(
        file: ReplayFile,
        mut check: Checker,
        rules: Option<&Rules>,
    ) -> Result<Self, Diagnostics> {
        let mut orders = Vec::with_capacity(file.orders.len());
        for (i, OrderFile { tick, player, order }) in file.orders.into_iter().enumerate() {
            let tick = check.whole(path!["orders", i, "tick"], tick, 0..=u32::MAX).into();
            let player =
                check.whole(path!["orders", i, "player"], player, 0..=u8::MAX.into()) as u8;
            if let Some(((tower, _), rules)) = order.build().zip(rules)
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

impl Replay {
    /// The replay as a file. The work yields now and then, if the states are large.
    pub async fn text(&self) -> String {
        let (format, seed) = (ReplayFile::FORMAT, self.seed);
        let mut text = format!("Replay(format: {format}, seed: {seed}, orders: [\n");
        for TimedOrder { tick, player, order } in &self.orders {
            let order = on_one_line(order);
            let player = if *player == 0 { String::new() } else { format!("player: {player}, ") };
            text += &format!("    (tick: {tick}, {player}order: {order}),\n");
        }
        text += "]";
        if let Some(recording) = &self.recording {
            text += ", recording: ";
            recording.write(&mut text).await;
        }
        text + ")\n"
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&block_on(self.text()))
    }
}
