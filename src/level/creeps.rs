//! The figures of a kind of creep, and of its boss form.

use serde::{Deserialize, Serialize};

use super::limits::{MAX_POINTS, MAX_RAIDER_SPEED};
use super::power::Power;
use crate::field::State;
use crate::grid::Fixed;
use crate::script::{CompletedObjectives, Quest, Script};
use crate::units::{Speed, UNIT_MASS, cells, thousandths};

/// What the name of each boss form starts with.
pub(super) const BOSS: &str = "boss ";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreepRules {
    pub name: String,
    pub plural: String,
    pub about: String,
    /// The name of the creep's picture: its own, or that of the kind that it is like or is the boss form of.
    #[serde(skip)]
    pub picture: String,
    /// `0xRRGGBB`, in place of the picture's own colours.
    pub colour: Option<u32>,
    pub health: u32,
    pub speed: Speed,
    /// In thousandths.
    #[serde(default = "unit_mass", deserialize_with = "thousandths")]
    pub mass: u64,
    /// How large the creep is drawn.
    #[serde(default = "one")]
    pub size: f32,
    /// Subtracted from the damage of every hit.
    #[serde(default)]
    pub armour: u32,
    #[serde(default)]
    pub flies: bool,
    /// Whether the creep is immune to slowing.
    #[serde(default)]
    pub steady: bool,
    pub splits: Option<Brood>,
    pub heals: Option<Healing>,
    /// The objectives that the creep tours in a scripted level.
    pub raids: Option<RaidGoal>,
    pub power: Option<Power>,
    /// The power that the boss form has instead.
    pub boss_power: Option<Power>,
    pub bounty: u64,
    pub score: u64,
    /// The lives that the player loses when the creep gets out.
    #[serde(default = "one")]
    pub lives: u32,
}

/// The creeps that a creep splits into when it dies.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brood {
    pub into: String,
    pub count: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Healing {
    /// Per cent of the healed creep's full health, each second.
    pub share: u8,
    #[serde(deserialize_with = "cells")]
    pub range: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RaidGoal {
    Required,
    All,
}

/// Factors on an ordinary creep's figures.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub(super) health: u32,
    pub(super) mass: u64,
    /// Per cent.
    pub(super) speed: u8,
    pub(super) size: f32,
    /// The factor on bounty and score.
    pub(super) reward: u64,
    pub(super) lives: u32,
}

fn one<N: From<u8>>() -> N {
    N::from(1)
}

const fn unit_mass() -> u64 {
    UNIT_MASS
}

impl CreepRules {
    pub fn is_boss(&self) -> bool {
        self.name.starts_with(BOSS)
    }

    /// This boss form, with any figure that its factors have taken out of range brought back in.
    pub(super) fn within_limits(self) -> Self {
        let fastest = if self.raids.is_some() { MAX_RAIDER_SPEED } else { 300.0 };
        Self {
            health: self.health.min(MAX_POINTS as u32),
            speed: Speed(self.speed.0.clamp(Speed::from(0.06).0, Speed::from(fastest).0)),
            mass: self.mass.min(10_000 * UNIT_MASS),
            size: self.size.min(100.0),
            bounty: self.bounty.min(MAX_POINTS),
            score: self.score.min(MAX_POINTS),
            ..self
        }
    }

    /// What a creep of this kind has to do if it sets out from any of `starts` with no objective completed.
    pub fn quest(&self, script: &Script, starts: Vec<State>) -> Quest {
        let all = self.raids == Some(RaidGoal::All);
        Quest {
            starts,
            done: CompletedObjectives::default(),
            energy: script.energy,
            all,
            speed: self.speed.0,
        }
    }

    /// `about`, and what the creep's power does.
    pub fn description(&self) -> String {
        self.power.map_or(self.about.clone(), |power| format!("{} {}", self.about, power.about()))
    }

    /// "1 walker" or "8 walkers".
    pub fn counted(&self, count: u32) -> String {
        format!("{count} {}", if count == 1 { &self.name } else { &self.plural })
    }
}

impl Boss {
    pub(super) fn of(&self, creep: &CreepRules) -> CreepRules {
        CreepRules {
            name: format!("{BOSS}{}", creep.name),
            plural: format!("{BOSS}{}", creep.plural),
            about: format!("Huge and heavy. {}", creep.about),
            health: creep.health.saturating_mul(self.health),
            speed: Speed(creep.speed.0.scaled(self.speed.into(), 100)),
            mass: creep.mass.saturating_mul(self.mass),
            size: creep.size * self.size,
            // A boss splits into its ordinary kind, which splits again.
            splits: creep.splits.as_ref().map(|brood| Brood { into: creep.name.clone(), ..*brood }),
            bounty: creep.bounty.saturating_mul(self.reward),
            score: creep.score.saturating_mul(self.reward),
            lives: creep.lives.saturating_mul(self.lives),
            power: creep.boss_power.or(creep.power),
            ..creep.clone()
        }
    }
}
