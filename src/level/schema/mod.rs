//! A level file as written, before anything in it is trusted. `docs/levels.md` describes each field.

mod rules;
mod script;
mod versus;

use serde::{Deserialize, Serialize};

pub use rules::{
    BossFile, BroodFile, CreepFile, HealingFile, PhysicsFile, PowerFile, RulesFile, TowerFile,
    WeaponFile,
};
pub use script::{DoorFile, EventFile, ObjectiveFile, ScriptFile, TeleporterFile, WhenFile};
pub use versus::{SendFile, VersusFile};

use super::Theme;
use crate::grid::{Cell, Facing};
use crate::source::{Schema, Written};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct LevelFile {
    pub format: f64,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub theme: Theme,
    pub map: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair_budget: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RulesFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub towers: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub built: Vec<BuiltFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggest: Vec<SuggestionFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sandbox: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endless_form_of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_wave: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<ChallengeFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<VersusFile>,
    pub waves: Vec<WaveFile>,
}

impl Schema for LevelFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}

impl Written for LevelFile {
    const NAME: &str = "Level";
    const TALL: &[&str] = &[
        "map",
        "rules",
        "script",
        "objectives",
        "doors",
        "teleporters",
        "events",
        "versus",
        "sends",
        "waves",
    ];
}

impl LevelFile {
    /// A level with this map, one wave, and defaults for the rest.
    pub fn new(name: &str, map: Vec<String>) -> Self {
        Self {
            format: Self::FORMAT.into(),
            name: name.to_owned(),
            author: String::new(),
            about: String::new(),
            map,
            gold: None,
            lives: None,
            repair_budget: None,
            rules: None,
            towers: None,
            built: Vec::new(),
            suggest: Vec::new(),
            script: None,
            theme: Theme::default(),
            sandbox: false,
            repeat: None,
            endless_form_of: None,
            first_wave: None,
            challenge: None,
            par: None,
            versus: None,
            waves: vec![WaveFile::default()],
        }
    }

    /// The listed waves, and those that events send.
    pub fn waves_mut(&mut self) -> impl Iterator<Item = &mut WaveFile> {
        let events = self.script.iter_mut().flat_map(|script| &mut script.events);
        self.waves.iter_mut().chain(events.flat_map(|event| &mut event.wave))
    }

    /// What can be sent if the level is an arena: its own list, or else the standard one.
    pub fn sends(&self) -> Vec<SendFile> {
        let has_objectives =
            self.script.as_ref().is_some_and(|script| !script.objectives.is_empty());
        let own: Option<Vec<SendFile>> =
            self.versus.as_ref().and_then(|versus| versus.sends.clone());
        own.unwrap_or_else(|| SendFile::standard(has_objectives))
    }

    pub fn groups_mut(&mut self) -> impl Iterator<Item = &mut GroupFile> {
        self.waves_mut().flat_map(|wave| &mut wave.groups)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Challenge")]
pub enum ChallengeFile {
    NoSelling,
    Weapons(f64),
    NoTheft,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Suggestion", deny_unknown_fields)]
pub struct SuggestionFile {
    pub tower: String,
    pub at: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Facing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Built", deny_unknown_fields)]
pub struct BuiltFile {
    pub tower: String,
    pub at: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Facing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Wave", deny_unknown_fields)]
pub struct WaveFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest: Option<f64>,
    pub groups: Vec<GroupFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Group", deny_unknown_fields)]
pub struct GroupFile {
    pub creep: String,
    pub count: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounty: Option<f64>,
}

impl Default for WaveFile {
    fn default() -> Self {
        Self { health: None, rest: None, groups: vec![GroupFile::default()] }
    }
}

impl Default for GroupFile {
    fn default() -> Self {
        Self {
            creep: "walker".to_owned(),
            count: 10.0,
            every: None,
            delay: None,
            from: None,
            to: None,
            health: None,
            bounty: None,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
