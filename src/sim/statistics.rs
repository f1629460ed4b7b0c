//! What the result and a level's challenge need to know about how the game has gone.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::state::setup::Setup;
use super::towers::tower::{Towers, tower};
use super::{GameStatus, Outcome, Tower};
use crate::level::{Challenge, CreepKind};
use crate::units::TICKS_PER_SECOND;

/// Past this many entries of leaks, each kind's waves are summed up, or an endless game's state would grow for ever.
const MAX_LEAK_ENTRIES: usize = 48;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// How many things have been sold, or undone at the price of a sale, since the first wave was sent.
    pub sales: u32,
    /// The most weapons that have been in use at once. One counts from its first hit, and a boost from a neighbour's.
    pub most_weapons: u32,
    /// What has got out, by the number of its wave and its kind.
    pub leaks: BTreeMap<(u32, CreepKind), Leak>,
    pub players: BTreeMap<u8, PlayerTally>,
}

/// What a player's orders and standing towers do not show. This is a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerTally {
    pub undone_upgrades: u64,
    pub undone_sales: u64,
    /// The damage and kills of the player's towers that are gone.
    pub damage: u64,
    pub kills: u64,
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
        let is_new: bool = !self.leaks.contains_key(&(wave, kind));
        if is_new && self.leaks.len() >= MAX_LEAK_ENTRIES {
            self.sum_up_leaks();
        }
        self.leaks.entry((wave, kind)).or_default().add(Leak { count: 1, loot });
    }

    /// Leaves each kind three entries at most: its first wave, those in between, and its latest.
    fn sum_up_leaks(&mut self) {
        let mut by_kind: BTreeMap<CreepKind, Vec<(u32, Leak)>> = BTreeMap::new();
        for ((wave, kind), leak) in std::mem::take(&mut self.leaks) {
            let entries = by_kind.entry(kind).or_default();
            if entries.len() == 3 {
                let (_, earlier) = entries.remove(2);
                entries[1].1.add(earlier);
            }
            entries.push((wave, leak));
        }
        for (kind, entries) in by_kind {
            self.leaks.extend(entries.into_iter().map(|(wave, leak)| ((wave, kind), leak)));
        }
    }

    pub(super) fn tally(&mut self, player: u8) -> &mut PlayerTally {
        self.players.entry(player).or_default()
    }

    pub(super) fn note_removal(&mut self, tower: &Tower) {
        if tower.has_struck() {
            let tally = self.tally(tower.builder);
            tally.damage += tower.damage_dealt;
            tally.kills += tower.kills;
        }
    }

    /// A tower whose sale is undone has its own figures again.
    pub(super) fn note_placement(&mut self, tower: &Tower) {
        if let Some(tally) = self.players.get_mut(&tower.builder) {
            tally.damage = tally.damage.saturating_sub(tower.damage_dealt);
            tally.kills = tally.kills.saturating_sub(tower.kills);
        }
    }
}

impl Leak {
    const fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.loot = self.loot.saturating_add(other.loot);
    }
}

/// Weapons are counted at each sale, which is the only time that their number falls, and at the end. The count
/// in each second is for the screen.
pub(super) fn is_count_due(world: &World) -> bool {
    let status: &GameStatus = world.resource();
    status.tick.is_multiple_of(TICKS_PER_SECOND.into()) || status.outcome != Outcome::Running
}

pub(super) fn count_weapons(world: &mut World) {
    let (towers, rules) = (world.resource::<Towers>(), &world.resource::<Setup>().rules);
    let is_in_use = |&entity: &Entity| {
        let own = tower(world, entity);
        let is_boost = own.weapon(rules).is_some_and(|weapon| weapon.boost().0 > 0);
        let mut neighbours = own.area.ring().filter_map(|cell| towers.at(cell));
        own.has_struck() || is_boost && neighbours.any(|other| tower(world, other).has_struck())
    };
    let in_use = towers.weapons().filter(is_in_use).count() as u32;
    let statistics = world.resource_mut::<Statistics>().into_inner();
    statistics.most_weapons = statistics.most_weapons.max(in_use);
}
