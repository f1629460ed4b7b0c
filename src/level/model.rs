//! A level that is known to be playable.

use std::sync::Arc;

use super::{CreepKind, Map, TICKS_PER_SECOND, Terrain, Ticks, TowerKind, TowerRules};
use crate::field::{FlowField, Ground};
use crate::grid::{Cell, Facing};
use crate::script::{Route, Script};

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    /// A sentence for the level's card, also shown until the first wave.
    pub about: String,
    pub map: Map,
    /// The complete field of the empty board. Every spawn has a route in it.
    pub field: FlowField,
    pub terrain: Terrain,
    pub gold: u64,
    pub lives: u32,
    /// What may be built, in the order of the rules.
    pub towers: Vec<TowerKind>,
    /// Builds that are pencilled on the board for a newcomer.
    pub suggestions: Vec<(TowerKind, Cell)>,
    /// Never empty.
    pub waves: Vec<Wave>,
    pub script: Option<Arc<Script>>,
    /// The script's events.
    pub cues: Vec<Cue>,
    pub parties: Vec<Party>,
}

impl Level {
    /// What a tower makes of the cells that it covers.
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
    /// From the last creep setting out to the next wave.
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
    /// Each creep's, with the wave's factor applied.
    pub health: u32,
    pub delay: Ticks,
    /// Finer than a tick, so that a dense stream keeps its pace.
    pub every_micros: u64,
    /// The one spawn that it uses.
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
