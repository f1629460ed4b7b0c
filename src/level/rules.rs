//! The figures of the game, from `assets/rules.ron`, which also says what each one means.

use std::ops::Index;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::creeps::{Boss, Brood, CreepRules, RaidGoal};
use super::towers::TowerRules;
use crate::grid::Fixed;
use crate::source::{Schema, Source, unknown};
use crate::units::{Speed, Ticks, cells, thousandths};

/// A position in [`Rules::towers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TowerKind(u8);

/// A position in [`Rules::creeps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CreepKind(u8);

impl TowerKind {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl CreepKind {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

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
    /// How much of the damage of the shots in flight towers count on as they pick a target, per cent.
    #[serde(default)]
    pub foresight: u8,
    /// How long walls and belts can hold a creep up before it leaves by the shortest way.
    #[serde(default = "usual_restlessness")]
    pub restless: Ticks,
    /// Creeps' health at these difficulties, per cent.
    pub(super) easy: u32,
    pub(super) hard: u32,
    /// On Hard: the share of the refund that is paid, and of each rest and each pause between powers, per cent.
    #[serde(default = "whole")]
    pub(super) hard_refund: u8,
    #[serde(default = "whole")]
    pub(super) hard_pace: u8,
    pub towers: Vec<TowerRules>,
    /// The creeps in the file, and then the boss form of each.
    pub creeps: Vec<CreepRules>,
    pub boss: Boss,
    pub physics: Physics,
    /// The text of the rules file, which is stored in saves. A level's own changes are in the level's text.
    #[serde(skip)]
    pub text: Arc<str>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Physics {
    /// The speed that a sliding creep loses in a second.
    pub friction: Speed,
    /// A collision below this speed does nothing.
    pub least_knock: Speed,
    /// The damage for each unit of mass that is stopped from a speed of one cell a second.
    pub impact: u32,
    /// How fast a conveyor carries a creep that is stunned or sliding.
    pub belt: Speed,
    /// How far a ramp throws a creep of mass 1 that a conveyor drives over it.
    #[serde(deserialize_with = "cells")]
    pub ramp: Fixed,
    /// A creep with more health than this left cannot be put in a pit. Rules from before 0.3.0 have no such limit.
    #[serde(default = "no_grip")]
    pub grip: u32,
    /// How long a creep lies where it lands.
    pub daze: Ticks,
    /// The most time that machines can cost a creep. They start to weaken at half of this.
    pub patience: Ticks,
}

const fn whole() -> u8 {
    100
}

const fn no_grip() -> u32 {
    u32::MAX
}

fn usual_restlessness() -> Ticks {
    Ticks::from(45.0)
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

    /// Looks up a tower kind that was read from a file, and may be invalid. Otherwise, index the rules.
    pub fn tower(&self, kind: TowerKind) -> Option<&TowerRules> {
        self.towers.get(usize::from(kind.0))
    }

    /// Looks up a creep kind that was read from a file, and may be invalid. Otherwise, index the rules.
    pub fn creep(&self, kind: CreepKind) -> Option<&CreepRules> {
        self.creeps.get(usize::from(kind.0))
    }

    pub fn tower_kinds(&self) -> impl Iterator<Item = TowerKind> + use<> {
        (0..self.towers.len() as u8).map(TowerKind)
    }

    pub fn tower_named(&self, name: &str) -> Option<TowerKind> {
        self.tower_kinds().find(|&kind| self[kind].name == name)
    }

    pub fn creep_named(&self, name: &str) -> Option<CreepKind> {
        self.creep_kinds().find(|&kind| self[kind].name == name)
    }

    pub fn creep_kinds(&self) -> impl Iterator<Item = CreepKind> + use<> {
        (0..self.creeps.len() as u8).map(CreepKind)
    }

    /// What a creep splits into, what those split into, and so on. It stops after as many generations as
    /// there are kinds, in case they go round in a loop.
    pub fn descent(&self, kind: CreepKind) -> impl Iterator<Item = (&Brood, CreepKind)> {
        let young = move |parent: CreepKind| {
            let brood = self[parent].splits.as_ref()?;
            Some((brood, self.creep_named(&brood.into)?))
        };
        std::iter::successors(young(kind), move |&(_, kind)| young(kind)).take(self.creeps.len())
    }

    /// The sum of a figure over one creep and all that it splits into.
    pub fn with_young(&self, kind: CreepKind, figure: impl Fn(&CreepRules) -> f64) -> f64 {
        let (mut total, mut count) = (figure(&self[kind]), 1.0);
        for (brood, young) in self.descent(kind) {
            count *= f64::from(brood.count);
            total += count * figure(&self[young]);
        }
        total
    }

    /// The first kind of creep that has this raid goal.
    pub fn raider(&self, raid_goal: RaidGoal) -> Option<&CreepRules> {
        self.creeps.iter().find(|creep| creep.raids == Some(raid_goal))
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
