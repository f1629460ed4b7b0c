//! What the numbers in a state of format 1 stand for. They are positions in the level and the rules
//! that it was saved with, so those are read here, and not by today's readers.

use serde::Deserialize;

use super::layout::State;
use crate::grid::Cell;
use crate::sim::snapshot::description::Spot;
use crate::source::parse_value;

#[derive(Deserialize)]
#[serde(rename = "Level")]
struct LevelText {
    map: Vec<String>,
    script: Option<Script>,
}

#[derive(Default, Deserialize)]
struct Script {
    #[serde(default)]
    objectives: Vec<Objective>,
}

#[derive(Deserialize)]
struct Objective {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename = "Rules")]
struct RulesText {
    towers: Vec<TowerRules>,
    creeps: Vec<CreepRules>,
}

#[derive(Deserialize)]
struct TowerRules {
    name: String,
}

#[derive(Deserialize)]
struct CreepRules {
    name: String,
}

pub struct Names {
    level: Script,
    rules: RulesText,
    /// The map's size, with its border.
    width: u32,
    height: u32,
}

impl Names {
    pub fn read(level: &str, rules: &str) -> Option<Self> {
        let LevelText { map, script } = parse_value(level)?;
        Some(Self {
            level: script.unwrap_or_default(),
            rules: parse_value(rules)?,
            width: map.first()?.chars().count() as u32 + 2,
            height: map.len() as u32 + 2,
        })
    }

    pub fn tower(&self, kind: u8) -> Option<String> {
        Some(self.rules.towers.get(usize::from(kind))?.name.clone())
    }

    /// The kinds as written came first, and then the boss form of each.
    pub fn creep(&self, kind: u8) -> Option<String> {
        let (kind, creeps) = (usize::from(kind), &self.rules.creeps);
        match creeps.get(kind) {
            Some(creep) => Some(creep.name.clone()),
            None => Some(format!("boss {}", creeps.get(kind - creeps.len())?.name)),
        }
    }

    pub fn objectives(&self, indexes: impl IntoIterator<Item = usize>) -> Option<Vec<String>> {
        indexes
            .into_iter()
            .map(|index| Some(self.level.objectives.get(index)?.name.clone()))
            .collect()
    }

    pub fn spot(&self, state: State) -> Option<Spot> {
        let (x, row) = (state % self.width, state / self.width);
        let (y, colour) = (row % self.height, row / self.height);
        Some((Cell::new(x as i32 - 1, y as i32 - 1), colour.try_into().ok()?))
    }
}
