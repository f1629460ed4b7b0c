//! The changes that can be undone.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::level::Rules;
use crate::sim::creeps::reactions::Reactions;
use crate::sim::{GameStatus, Tower};

/// Enough for the longest line that one drag can build.
pub const DEPTH: usize = 2048;

/// Who made a change, and as part of which click or drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Author {
    pub player: u8,
    pub stroke: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Built(Tower),
    /// The tower as it was before.
    Upgraded(Tower),
    Sold {
        tower: Tower,
        refund: u64,
    },
    /// A build that is still waiting for creeps to pass.
    Waiting,
    /// The tower as it was before the player changed its targeting, facing or aim.
    Adjusted(Tower),
}

impl Change {
    pub const fn tower(&self) -> Option<&Tower> {
        match self {
            Self::Built(tower)
            | Self::Upgraded(tower)
            | Self::Adjusted(tower)
            | Self::Sold { tower, .. } => Some(tower),
            Self::Waiting => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UndoRecord {
    pub tick: u64,
    pub author: Author,
    pub change: Change,
    pub effect: Effect,
}

impl UndoRecord {
    /// Whether the change is recent enough to be undone for free, if it has had no effect.
    pub fn is_fresh(&self, now: u64, rules: &Rules) -> bool {
        now - self.tick <= u64::from(rules.undo_grace.0)
    }
}

/// What a change has done to the creeps so far, apart from its tower's own shots. The names are stored in saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    #[default]
    None,
    /// Word of a new route has reached a creep, but none has turned since.
    Heard,
    Felt,
}

/// In the order that the orders were given. A build that had to wait has the tick at which it went up.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History(pub VecDeque<UndoRecord>);

pub fn remember(world: &mut World, author: Author, change: Change) {
    world.resource_mut::<Reactions>().is_watched = true;
    let tick = world.resource::<GameStatus>().tick;
    let History(entries) = &mut *world.resource_mut::<History>();
    if entries.len() == DEPTH {
        entries.pop_front();
    }
    entries.push_back(UndoRecord { tick, author, change, effect: Effect::None });
}

/// Puts `outcome` in the place of the entry for one of this author's builds, which has stopped waiting.
/// With no outcome, the entry is removed.
pub fn end_waiting(world: &mut World, author: Author, outcome: Option<Change>) {
    world.resource_mut::<Reactions>().is_watched = true;
    let tick = world.resource::<GameStatus>().tick;
    let History(entries) = &mut *world.resource_mut::<History>();
    let is_its_entry =
        |entry: &UndoRecord| entry.author == author && entry.change == Change::Waiting;
    let Some(index) = entries.iter().position(is_its_entry) else { return };
    match outcome {
        Some(change) => entries[index] = UndoRecord { tick, author, change, effect: Effect::None },
        None => _ = entries.remove(index),
    }
}

/// A stroke number that no entry in the history has.
pub fn unused_stroke(world: &World) -> u32 {
    let History(entries) = world.resource();
    entries
        .iter()
        .filter_map(|entry| entry.author.stroke)
        .max()
        .map_or(1, |last| last.wrapping_add(1))
}
