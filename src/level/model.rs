//! A level that is known to be playable.

use std::sync::Arc;

use super::{CreepKind, Difficulty, Map, Rules, Terrain, Theme, TowerKind, TowerRules};
use crate::field::{FlowField, Ground};
use crate::grid::{Cell, Facing};
use crate::script::{Objective, Route, Script};
use crate::units::{TICKS_PER_SECOND, Ticks};

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    /// A sentence for the level's card, also shown until the first wave.
    pub about: String,
    /// The text of the level's file, which is stored in saves.
    pub text: Arc<str>,
    pub rules: Arc<Rules>,
    pub theme: Theme,
    pub map: Map,
    /// The complete field of the empty board. Every spawn has a route in it.
    pub field: FlowField,
    pub terrain: Terrain,
    pub gold: u64,
    pub lives: u32,
    /// The towers that may be built, in the order of the rules.
    pub towers: Vec<TowerKind>,
    /// Suggested builds, shown on the board for a new player.
    pub suggestions: Vec<(TowerKind, Cell)>,
    /// Never empty.
    pub waves: Vec<Wave>,
    /// If the waves repeat for ever: the factor on health for each lap, in thousandths.
    pub repeat: Option<u32>,
    /// Building is free, no life is lost, and a wave comes only when it is sent.
    pub sandbox: bool,
    pub script: Option<Arc<Script>>,
    /// The script's events.
    pub cues: Vec<Cue>,
    pub parties: Vec<Party>,
}

/// The cap on a creep's health, so that a fall into a pit still kills.
const MOST_HEALTH: u64 = 1 << 31;

impl Level {
    /// The wave at `index`, which counts from 0 and continues through every lap.
    pub fn wave(&self, index: usize) -> Option<&Wave> {
        self.waves.get(if self.repeat.is_some() { index % self.waves.len() } else { index })
    }

    /// The script's objectives, or none if there is no script.
    pub fn objectives(&self) -> &[Objective] {
        self.script.as_ref().map_or(&[], |script| &script.objectives)
    }

    /// The health of a creep of `group`, which is in the wave with this index.
    pub fn health(&self, group: &Group, wave: usize, difficulty: Difficulty) -> u32 {
        let first = u64::from(group.health) * u64::from(difficulty.health(&self.rules)) * 10;
        let factor = u64::from(self.repeat.unwrap_or(1000));
        let mut thousandths = first;
        for _lap in 0..wave / self.waves.len() {
            let next = (thousandths * factor / 1000).min(1000 * MOST_HEALTH);
            if next == thousandths {
                break;
            }
            thousandths = next;
        }
        ((thousandths + 500) / 1000).clamp(1, MOST_HEALTH) as u32
    }

    /// The ground of the cells that a tower covers.
    pub const fn ground_under(&self, tower: &TowerRules, facing: Facing) -> Ground {
        if tower.belt { self.terrain.belt(facing) } else { Ground::SOLID }
    }
}

#[derive(Clone, Debug)]
pub struct Cue {
    pub when: When,
    pub message: String,
    pub gold: u64,
    pub wave: Option<Wave>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Done(usize),
    /// This many waves have begun.
    Wave(usize),
}

/// All the raiders of one kind that set out from one spawn, in the order that the first of them come.
#[derive(Clone, Debug)]
pub struct Party {
    pub kind: CreepKind,
    pub spawn: Cell,
    pub count: u32,
    /// A tour of the empty board, though perhaps not the shortest.
    pub route: Route,
}

#[derive(Clone, Debug)]
pub struct Wave {
    /// Never empty.
    pub groups: Vec<Group>,
    /// The time from the last creep setting out to the next wave.
    pub rest: Ticks,
}

impl Wave {
    /// Ticks from the wave's start to its last creep setting out.
    pub fn duration(&self) -> u64 {
        self.groups.iter().map(|group| group.release_time(group.count - 1)).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub creep: CreepKind,
    /// At least 1.
    pub count: u32,
    /// Each creep's health, with the wave's factor applied.
    pub health: u32,
    pub delay: Ticks,
    /// The time between creeps. It is finer than a tick, so that a dense stream keeps its pace.
    pub every_micros: u64,
    /// The one spawn that the group uses, or `None` to use each in turn.
    pub from: Option<Cell>,
}

impl Group {
    /// Where the group's creep number `index` sets out.
    pub fn spawn(&self, index: u32, map: &Map) -> Cell {
        self.from.unwrap_or_else(|| map.spawns()[index as usize % map.spawns().len()])
    }

    /// Ticks from the wave's start to the release of the group's creep number `index`, from 0.
    pub fn release_time(&self, index: u32) -> u64 {
        let micros = u64::from(index) * self.every_micros;
        u64::from(self.delay.0) + (micros * u64::from(TICKS_PER_SECOND) + 500_000) / 1_000_000
    }
}
