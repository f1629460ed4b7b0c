//! A level file as written, before anything in it is trusted. `docs/levels.md` describes each field.

use serde::Deserialize;

use crate::grid::Cell;
use crate::script::{Colour, Look};
use crate::source::Schema;

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct LevelFile {
    format: f64,
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub map: Vec<String>,
    pub gold: Option<f64>,
    pub lives: Option<f64>,
    pub repair_budget: Option<f64>,
    pub towers: Option<Vec<String>>,
    #[serde(default)]
    pub suggest: Vec<SuggestionFile>,
    pub script: Option<ScriptFile>,
    pub waves: Vec<WaveFile>,
}

impl Schema for LevelFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}

#[derive(Deserialize)]
#[serde(rename = "Suggestion", deny_unknown_fields)]
pub(super) struct SuggestionFile {
    pub tower: String,
    pub at: Cell,
}

#[derive(Deserialize)]
#[serde(rename = "Wave", deny_unknown_fields)]
pub(super) struct WaveFile {
    pub groups: Vec<GroupFile>,
    pub health: Option<f64>,
    pub rest: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename = "Group", deny_unknown_fields)]
pub(super) struct GroupFile {
    pub creep: String,
    pub count: f64,
    pub every: Option<f64>,
    pub delay: Option<f64>,
    pub from: Option<Cell>,
}

#[derive(Deserialize)]
#[serde(rename = "Script", deny_unknown_fields)]
pub(super) struct ScriptFile {
    #[serde(default)]
    pub objectives: Vec<ObjectiveFile>,
    #[serde(default)]
    pub doors: Vec<DoorFile>,
    #[serde(default)]
    pub teleporters: Vec<TeleporterFile>,
    pub energy: Option<f64>,
    #[serde(default)]
    pub events: Vec<EventFile>,
}

#[derive(Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub(super) struct ObjectiveFile {
    pub name: String,
    #[serde(default)]
    pub look: Look,
    pub at: Vec<Cell>,
    #[serde(default)]
    pub after: Vec<String>,
    pub time: Option<f64>,
    #[serde(default)]
    pub optional: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Door", deny_unknown_fields)]
pub(super) struct DoorFile {
    pub name: String,
    pub at: Vec<Cell>,
    pub needs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Teleporter", deny_unknown_fields)]
pub(super) struct TeleporterFile {
    pub colour: Colour,
    pub pads: Vec<Cell>,
    #[serde(default)]
    pub one_way: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub(super) struct EventFile {
    pub when: WhenFile,
    #[serde(default)]
    pub message: String,
    #[serde(default)]
    pub gold: f64,
    pub wave: Option<WaveFile>,
}

#[derive(Deserialize)]
#[serde(rename = "When")]
pub(super) enum WhenFile {
    Done(String),
    Wave(f64),
}
