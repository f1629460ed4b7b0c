//! A level file as written, before anything in it is trusted. `docs/levels.md` describes each field.

use serde::Deserialize;

use crate::grid::Cell;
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
}
