//! What the result and a level's challenge need to know about how the game has gone.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::setup::Setup;
use super::{GameStatus, Tower};
use crate::level::{Challenge, CreepKind};
use crate::units::TICKS_PER_SECOND;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// How many things have been sold, or undone at the price of a sale, since the first wave was sent.
    pub sales: u32,
    /// The most weapons that have been in use at once. One counts from its first shot, so a slip does not.
    pub most_weapons: u32,
    /// What has got out, by the number of its wave and its kind.
    pub leaks: BTreeMap<(u32, CreepKind), Leak>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leak {
    pub count: u32,
    /// The lives that the creeps' loot was worth.
    pub loot: u32,
}

impl Statistics {
    /// Whether the challenge has been kept to so far.
    pub fn keep_to(&self, challenge: Challenge) -> bool {
        match challenge {
            Challenge::NoSelling => self.sales == 0,
            Challenge::Weapons(most) => self.most_weapons <= most,
            Challenge::NoTheft => self.leaks.values().all(|leak| leak.loot == 0),
        }
    }

    pub(super) fn note_leak(&mut self, wave: u32, kind: CreepKind, loot: u32) {
        let leak = self.leaks.entry((wave, kind)).or_default();
        leak.count = leak.count.saturating_add(1);
        leak.loot = leak.loot.saturating_add(loot);
    }
}

/// Runs once a second.
pub(super) fn count_weapons(
    mut statistics: ResMut<Statistics>,
    towers: Query<&Tower>,
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    if status.tick.is_multiple_of(TICKS_PER_SECOND.into()) {
        let is_boost =
            |tower: &Tower| tower.weapon(&setup.rules).is_some_and(|weapon| weapon.boost().0 > 0);
        let in_use = towers.iter().filter(|tower| tower.shots > 0 || is_boost(tower)).count();
        statistics.most_weapons = statistics.most_weapons.max(in_use as u32);
    }
}
