//! A level's `rules` as written: the fields of `assets/rules.ron`, any of which may be left out.
//! `docs/rules.md` describes them.

use serde::{Deserialize, Serialize};

use crate::level::creeps::RaidGoal;
use crate::level::power::PowerKind;
use crate::level::towers::Fork;
use crate::weapons::{FigureTable, Hits, Method};

/// A part that can be left as it is (`None`), taken away by writing `None` (`Some(None)`), or changed.
pub type Removable<T> = Option<Option<T>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub struct RulesFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair_time: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refund: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undo_grace: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub early_gold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub early_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_damage: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foresight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restless: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub easy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard_refund: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard_pace: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub physics: Option<PhysicsFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boss: Option<BossFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub towers: Vec<TowerFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creeps: Vec<CreepFile>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Physics", deny_unknown_fields)]
pub struct PhysicsFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_knock: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub belt: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ramp: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daze: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patience: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Boss", deny_unknown_fields)]
pub struct BossFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Tower", deny_unknown_fields)]
pub struct TowerFile {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub belt: Option<bool>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub weapon: Removable<WeaponFile>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Weapon", deny_unknown_fields)]
pub struct WeaponFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<Hits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<FigureTable>>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub fork: Removable<Fork>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Creep", deny_unknown_fields)]
pub struct CreepFile {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plural: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armour: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flies: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steady: Option<bool>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub splits: Removable<BroodFile>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub heals: Removable<HealingFile>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub raids: Removable<RaidGoal>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub power: Removable<PowerFile>,
    #[serde(default, with = "removable", skip_serializing_if = "Option::is_none")]
    pub boss_power: Removable<PowerFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Brood", deny_unknown_fields)]
pub struct BroodFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Healing", deny_unknown_fields)]
pub struct HealingFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Power", deny_unknown_fields)]
pub struct PowerFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub does: Option<PowerKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<f64>,
}

/// Reads and writes only the inner `Option` of a [`Removable`]. The outer one is whether the field is there.
mod removable {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Removable;

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Removable<T>, D::Error> {
        Option::deserialize(deserializer).map(Some)
    }

    pub fn serialize<T: Serialize, S: Serializer>(
        value: &Removable<T>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().and_then(Option::as_ref).serialize(serializer)
    }
}
