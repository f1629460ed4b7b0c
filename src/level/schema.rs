//! A level file as written, before anything in it is trusted. `docs/levels.md` describes each field.

use serde::{Deserialize, Serialize};

use super::Theme;
use crate::grid::Cell;
use crate::script::{Colour, Look};
use crate::source::{Schema, Written};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct LevelFile {
    pub format: f64,
    pub name: String,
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
    pub towers: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggest: Vec<SuggestionFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sandbox: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<f64>,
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
    const TALL: &[&str] =
        &["map", "script", "objectives", "doors", "teleporters", "events", "waves"];
}

impl LevelFile {
    /// A level with this map, one wave, and defaults for the rest.
    pub fn new(name: &str, map: Vec<String>) -> Self {
        Self {
            format: Self::FORMAT.into(),
            name: name.to_owned(),
            about: String::new(),
            map,
            gold: None,
            lives: None,
            repair_budget: None,
            towers: None,
            suggest: Vec::new(),
            script: None,
            theme: Theme::default(),
            sandbox: false,
            repeat: None,
            waves: vec![WaveFile::default()],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Suggestion", deny_unknown_fields)]
pub struct SuggestionFile {
    pub tower: String,
    pub at: Cell,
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
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Script", deny_unknown_fields)]
pub struct ScriptFile {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<ObjectiveFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<DoorFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teleporters: Vec<TeleporterFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<EventFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub struct ObjectiveFile {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    pub at: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Door", deny_unknown_fields)]
pub struct DoorFile {
    pub name: String,
    pub at: Vec<Cell>,
    pub needs: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Teleporter", deny_unknown_fields)]
pub struct TeleporterFile {
    pub colour: Colour,
    pub pads: Vec<Cell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub struct EventFile {
    pub when: WhenFile,
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gold: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<WaveFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "When")]
pub enum WhenFile {
    Done(String),
    Wave(f64),
}

impl Default for WaveFile {
    fn default() -> Self {
        Self { health: None, rest: None, groups: vec![GroupFile::default()] }
    }
}

impl Default for GroupFile {
    fn default() -> Self {
        Self { creep: "walker".to_owned(), count: 10.0, every: None, delay: None, from: None }
    }
}

impl ScriptFile {
    pub const fn is_empty(&self) -> bool {
        let Self { objectives, doors, teleporters, energy, events } = self;
        objectives.is_empty()
            && doors.is_empty()
            && teleporters.is_empty()
            && energy.is_none()
            && events.is_empty()
    }
}

impl ObjectiveFile {
    pub const fn new(name: String, at: Vec<Cell>) -> Self {
        Self { name, look: Look::Errand, at, after: Vec::new(), time: None, optional: false }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
