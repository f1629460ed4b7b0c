//! Creeps: their health, and their coming and going.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Gait;
use crate::grid::{Fixed, Point};
use crate::level::{CreepKind, Rules, Ticks};

/// Counts up in the order of release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CreepId(pub u64);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creep {
    pub id: CreepId,
    pub kind: CreepKind,
    pub health: u32,
    pub full_health: u32,
    /// Per cent off its speed.
    pub slow: u8,
    slow_left: u32,
    /// Ticks for which it cannot walk.
    pub stun: u32,
    /// The time that machines have cost it, in hundredths of a tick.
    pub(super) hindered: u32,
    /// Roughly how far it has to go, in the field's units. It keeps its last value while word is awaited.
    pub to_go: u32,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub now: Point,
    /// Where it was a tick ago, for leading a shot and for drawing between ticks.
    pub before: Point,
}

/// All the components of one creep.
pub(super) type CreepParts = (Creep, Position, Gait);

impl Position {
    pub(super) const fn new(at: Point) -> Self {
        Self { now: at, before: at }
    }
}

impl Creep {
    pub(super) const fn new(id: CreepId, kind: CreepKind, health: u32) -> Self {
        Self {
            id,
            kind,
            health,
            full_health: health,
            slow: 0,
            slow_left: 0,
            stun: 0,
            hindered: 0,
            to_go: u32::MAX,
        }
    }

    pub(super) fn speed(&self, rules: &Rules) -> Fixed {
        rules[self.kind].speed.0.scaled(100 - i32::from(self.slow), 100)
    }

    /// Takes a hit, and returns the health that it lost.
    pub(super) fn wound(&mut self, damage: u32, rules: &Rules) -> u32 {
        let lost =
            damage.saturating_sub(rules[self.kind].armour).max(rules.least_damage).min(self.health);
        self.health -= lost;
        lost
    }

    /// Slows do not add up: the strongest holds, and only an equal one renews it.
    pub(super) fn chill(&mut self, slow: u8, duration: Ticks, rules: &Rules) {
        if slow >= self.slow && !rules[self.kind].steady {
            (self.slow, self.slow_left) = (slow, duration.0);
        }
    }
}

/// Finds living creeps by id. The map is only ever looked up, so its order cannot matter.
#[derive(Resource, Default)]
pub(super) struct Creeps {
    pub released: u64,
    entities: HashMap<CreepId, Entity>,
}

impl Creeps {
    pub fn count(&self) -> usize {
        self.entities.len()
    }

    pub fn entity(&self, id: CreepId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub const fn new_id(&mut self) -> CreepId {
        self.released += 1;
        CreepId(self.released)
    }

    pub fn spawn(&mut self, commands: &mut Commands, parts: CreepParts) {
        self.entities.insert(parts.0.id, commands.spawn(parts).id());
    }

    pub fn despawn(&mut self, commands: &mut Commands, id: CreepId) {
        if let Some(entity) = self.entities.remove(&id) {
            commands.entity(entity).despawn();
        }
    }
}

/// Slows and stuns wear off.
pub(super) fn recover(mut creeps: Query<&mut Creep>) {
    for mut creep in creeps.iter_mut().filter(|creep| creep.slow > 0 || creep.stun > 0) {
        creep.stun = creep.stun.saturating_sub(1);
        match creep.slow_left {
            0 => creep.slow = 0,
            _ => creep.slow_left -= 1,
        }
    }
}
