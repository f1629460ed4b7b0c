//! A level's `script` as written. `docs/scripts.md` describes each field.

use serde::{Deserialize, Serialize};

use super::{WaveFile, is_default};
use crate::grid::Cell;
use crate::script::{Colour, Look};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: f64,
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
    pub every_time: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gold: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lives: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<WaveFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "When")]
pub enum WhenFile {
    Done(String),
    Wave(f64),
    Killed(String),
    Escaped(String),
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
        Self {
            name,
            look: Look::Errand,
            at,
            after: Vec::new(),
            time: None,
            optional: false,
            loot: 0.0,
        }
    }
}

impl EventFile {
    /// An event that does nothing yet.
    pub const fn new(when: WhenFile) -> Self {
        Self { when, every_time: false, message: String::new(), gold: 0.0, lives: 0.0, wave: None }
    }
}
