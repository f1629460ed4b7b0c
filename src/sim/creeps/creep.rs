//! A creep: its health, and what hinders it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::{Fixed, Point};
use crate::level::{CreepKind, Rules};
use crate::sim::CreepId;

/// It is aligned to its size, so that it never lies across two cache lines.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(32))]
pub struct Creep {
    pub id: CreepId,
    pub kind: CreepKind,
    pub health: u32,
    pub full_health: u32,
    /// Per cent off its speed.
    pub slow: u8,
    /// The last tick of the slow.
    pub(in crate::sim) slowed_until: u32,
    /// Ticks for which the creep cannot walk.
    pub stun: u16,
    /// The time that machines have cost the creep, in hundredths of a tick.
    pub(in crate::sim) hindered: u32,
    /// The distance left when the creep's glide ends. While its cell awaits repair, the last value is kept.
    pub(in crate::sim) to_go: u32,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub now: Point,
    /// The position a tick ago, for leading a shot and for drawing between ticks.
    pub before: Point,
}

impl Position {
    pub(in crate::sim) const fn new(at: Point) -> Self {
        Self { now: at, before: at }
    }
}

impl Creep {
    pub(in crate::sim) const fn new(id: CreepId, kind: CreepKind, health: u32) -> Self {
        Self {
            id,
            kind,
            health,
            full_health: health,
            slow: 0,
            slowed_until: 0,
            stun: 0,
            hindered: 0,
            to_go: u32::MAX,
        }
    }

    pub(in crate::sim) fn speed(&self, rules: &Rules) -> Fixed {
        rules[self.kind].speed.0.scaled(100 - i32::from(self.slow), 100)
    }

    pub(in crate::sim) fn through_armour(&self, damage: u32, rules: &Rules) -> u32 {
        damage.saturating_sub(rules[self.kind].armour).max(rules.least_damage)
    }

    /// Applies a hit, and returns the health that the creep lost.
    pub(in crate::sim) fn wound(&mut self, damage: u32, rules: &Rules) -> u32 {
        let lost = self.through_armour(damage, rules).min(self.health);
        self.health -= lost;
        lost
    }

    pub const fn is_wounded(&self) -> bool {
        self.health < self.full_health
    }

    /// Lets slows and stuns wear off. A gliding creep can skip this, since neither ends during a glide.
    pub(in crate::sim) const fn recover(&mut self, tick: u64) {
        self.stun = self.stun.saturating_sub(1);
        if tick > self.slowed_until as u64 {
            self.slow = 0;
        }
    }

    /// The ticks after this one before a slow wears off.
    pub(in crate::sim) const fn same_speed_for(&self, tick: u64) -> u32 {
        if self.slow == 0 { u32::MAX } else { self.slowed_until.saturating_sub(tick as u32) }
    }
}

/// A `to_go` above this stands for a distance that is not known yet.
pub const MAX_KNOWN_DISTANCE: u32 = u32::MAX / 2;
