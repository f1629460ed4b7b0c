//! The figures of the game, from `assets/rules.ron`, which also says what each one means.

use std::ops::Index;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::units::{Speed, Ticks, cells, thousandths};
use crate::field::State;
use crate::grid::Fixed;
use crate::script::{Deeds, Quest, Script};
use crate::source::{Checker, Diagnostics, Schema, Source, path, unknown};

/// A position in [`Rules::towers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TowerKind(u8);

/// A position in [`Rules::creeps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CreepKind(u8);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    format: f64,
    pub gold: u32,
    pub lives: u32,
    /// In seconds.
    pub every: f64,
    pub rest: Ticks,
    pub repair_time: Ticks,
    /// Per cent.
    pub refund: u64,
    pub undo_grace: Ticks,
    /// Thousandths of a gold piece for each second.
    #[serde(deserialize_with = "thousandths")]
    pub early_gold: u64,
    pub early_score: u64,
    pub life_score: u64,
    pub least_damage: u32,
    pub towers: Vec<TowerRules>,
    pub creeps: Vec<CreepRules>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TowerRules {
    pub name: String,
    /// `0xRRGGBB`, for its shots and its figures.
    pub colour: u32,
    pub about: String,
    pub size: i32,
    pub cost: u64,
    pub weapon: Option<Weapon>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub hits: Hits,
    pub flight: Flight,
    pub levels: Vec<WeaponLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hits {
    Ground,
    Air,
    Both,
}

impl Hits {
    pub const fn reaches(self, flying: bool) -> bool {
        matches!((self, flying), (Self::Both, _) | (Self::Air, true) | (Self::Ground, false))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Flight {
    /// Follows its target.
    Homing { speed: Speed },
    /// Lands where the target was heading.
    Lobbed { time: Ticks },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponLevel {
    /// The price of reaching this level from the one before.
    #[serde(default)]
    pub upgrade: u64,
    pub damage: u32,
    #[serde(deserialize_with = "cells")]
    pub range: Fixed,
    pub reload: Ticks,
    #[serde(default, deserialize_with = "cells")]
    pub splash: Fixed,
    /// Per cent.
    #[serde(default)]
    pub slow: u8,
    #[serde(default)]
    pub slow_for: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreepRules {
    pub name: String,
    pub plural: String,
    pub about: String,
    pub health: u32,
    pub speed: Speed,
    /// Taken off every hit.
    #[serde(default)]
    pub armour: u32,
    #[serde(default)]
    pub flies: bool,
    /// In a scripted level, it makes a tour of these objectives.
    pub raids: Option<Appetite>,
    pub bounty: u64,
    pub score: u64,
    /// What it costs when it gets out.
    #[serde(default = "one")]
    pub lives: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Appetite {
    Required,
    All,
}

const fn one() -> u32 {
    1
}

impl Schema for Rules {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}

impl Rules {
    /// The rules that are built into the game.
    pub fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let source = Source::new("assets/rules.ron", include_str!("../../assets/rules.ron"));
            Arc::new(Rules::read(&source).unwrap_or_else(|errors| panic!("{errors}")))
        });
        STANDARD.clone()
    }

    /// Refuses the figures that would stall the simulation or divide by zero.
    pub fn read(source: &Source) -> Result<Self, Diagnostics> {
        let rules: Self = source.parse()?;
        let mut check = Checker::new(source);
        let mut require = |holds: bool, path: &[_], message: &str| {
            if !holds {
                check.error(path, || message);
            }
        };
        let moves = |speed: Speed| speed.0 >= Fixed::ratio(1, 1000);
        require(rules.repair_time.0 > 0, path!["repair_time"], "repair must take some time");
        for (i, creep) in rules.creeps.iter().enumerate() {
            require(
                moves(creep.speed),
                path!["creeps", i, "speed"],
                "this is too slow ever to arrive",
            );
        }
        for (i, tower) in rules.towers.iter().enumerate() {
            require(tower.size > 0, path!["towers", i, "size"], "a tower must cover a cell");
            let Some(weapon) = &tower.weapon else { continue };
            let lands = match weapon.flight {
                Flight::Homing { speed } => moves(speed),
                Flight::Lobbed { time } => time.0 > 0,
            };
            require(lands, path!["towers", i, "weapon", "flight"], "this shot would never land");
            require(
                !weapon.levels.is_empty(),
                path!["towers", i, "weapon", "levels"],
                "a weapon needs a level",
            );
            for (n, level) in weapon.levels.iter().enumerate() {
                require(
                    level.slow <= 90,
                    path!["towers", i, "weapon", "levels", n, "slow"],
                    "slow must be at most 90",
                );
            }
        }
        check.finish(rules)
    }

    pub fn tower_kinds(&self) -> impl Iterator<Item = TowerKind> + use<> {
        (0..self.towers.len() as u8).map(TowerKind)
    }

    pub fn tower_named(&self, name: &str) -> Option<TowerKind> {
        self.tower_kinds().find(|&kind| self[kind].name == name)
    }

    pub fn creep_named(&self, name: &str) -> Option<CreepKind> {
        (0..self.creeps.len() as u8).map(CreepKind).find(|&kind| self[kind].name == name)
    }

    /// The first kind of creep that has this appetite.
    pub fn raider(&self, appetite: Appetite) -> Option<&CreepRules> {
        self.creeps.iter().find(|creep| creep.raids == Some(appetite))
    }

    /// The message for a tower name that is not in the rules.
    pub fn unknown_tower(&self, name: &str) -> String {
        unknown("tower", name, self.towers.iter().map(|tower| tower.name.as_str()))
    }

    /// The message for a creep name that is not in the rules.
    pub fn unknown_creep(&self, name: &str) -> String {
        unknown("creep", name, self.creeps.iter().map(|creep| creep.name.as_str()))
    }
}

impl TowerRules {
    /// The weapon's figures at a level counted from 0, if it has a weapon and such a level.
    pub fn at_level(&self, level: u8) -> Option<&WeaponLevel> {
        self.weapon.as_ref()?.levels.get(usize::from(level))
    }
}

impl CreepRules {
    /// What one of these has to do if it sets out from any of `starts` before anything is done.
    pub fn quest(&self, script: &Script, starts: Vec<State>) -> Quest {
        let all = self.raids == Some(Appetite::All);
        Quest { starts, done: Deeds::default(), energy: script.energy, all, speed: self.speed.0 }
    }

    /// "1 walker" or "8 walkers".
    pub fn counted(&self, count: u32) -> String {
        format!("{count} {}", if count == 1 { &self.name } else { &self.plural })
    }
}

impl Index<TowerKind> for Rules {
    type Output = TowerRules;
    fn index(&self, kind: TowerKind) -> &TowerRules {
        &self.towers[usize::from(kind.0)]
    }
}

impl Index<CreepKind> for Rules {
    type Output = CreepRules;
    fn index(&self, kind: CreepKind) -> &CreepRules {
        &self.creeps[usize::from(kind.0)]
    }
}
