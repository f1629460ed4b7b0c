//! A game in the player's terms: the layer of a save that every later version reads.
//!
//! These types are a stored format. A field may be added, with a default, but none is ever renamed or
//! given another meaning. Kinds and objectives go by name. Lengths are in 65,536ths of a cell, and times
//! in ticks. The flow field, the indexes and the raiders' routes are left out, and rebuilt.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Direction, Facing};
use crate::level::Difficulty;
pub use crate::sim::orders::history::Effect;
use crate::sim::{Bonus, Outcome, PlayerTally, Sample, Stock, Targeting};

pub type Vector = (i32, i32);

/// A cell, and the teleporter colour that is active there, counted from 0.
pub type Spot = (Cell, u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub tick: u64,
    pub gold: u64,
    /// Thousandths of a gold piece.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "small_change")]
    pub gold_fraction: u16,
    pub lives: u32,
    pub score: u64,
    pub kills: u64,
    pub outcome: Outcome,
    pub difficulty: Difficulty,
    /// The state of xoshiro256++.
    pub dice: [u64; 4],
    pub repair_budget: u32,
    pub waves_begun: u32,
    pub next_wave_at: Option<u64>,
    #[serde(default)]
    pub groups_under_way: Vec<GroupUnderWay>,
    #[serde(default)]
    pub objectives_done: Vec<String>,
    /// Positions in the script's `events`.
    #[serde(default)]
    pub events_done: Vec<usize>,
    #[serde(default)]
    pub raiders_to_come: Vec<RaidersToCome>,
    /// `towers_built` and `creeps_released` are the highest ids that have been given out.
    pub towers_built: u64,
    pub creeps_released: u64,
    #[serde(default)]
    pub towers: Vec<Tower>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creeps: Vec<Creep>,
    #[serde(default)]
    pub shots: Vec<Shot>,
    #[serde(default)]
    pub waiting_builds: Vec<WaitingBuild>,
    /// The changes that can be undone, the oldest first.
    #[serde(default)]
    pub undo: Vec<UndoStep>,
    /// The health that creeps have lost in each cell.
    #[serde(default)]
    pub damage_map: Vec<(Cell, u64)>,
    /// How many things have been sold since the first wave, and the most weapons that have been in use at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sales: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub most_weapons: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaks: Vec<Leak>,
    /// By player number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: BTreeMap<u8, PlayerTally>,
    /// The tick at which every weapon that has been sold would have reloaded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reloaded_at: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jams: Vec<Jam>,
    /// In a match: how this board's side stands, and the second side's board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contest: Option<Contest>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_board: Option<Box<Description>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub income: u64,
    /// By the name of the send.
    pub stocks: BTreeMap<String, Stock>,
    /// The other side's sends that have yet to arrive, each with the tick at which it does.
    pub incoming: Vec<(u64, String)>,
    pub fog_until: Option<u64>,
    pub doors_shut_at: Option<u64>,
    pub conceded: bool,
    pub samples: Vec<Sample>,
}

/// A circle in which weapons are silent `until` a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jam {
    pub at: Vector,
    pub range: i32,
    pub until: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupUnderWay {
    pub wave: WaveSource,
    pub group: u32,
    pub began: u64,
    pub sent: u32,
    /// What the whole wave was sent early for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: Bonus,
}

/// The creeps of one kind and wave that have got out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leak {
    pub wave: u32,
    pub kind: String,
    pub count: u32,
    /// The lives that their loot was worth.
    pub loot: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaveSource {
    /// A wave's index, counted from 0 and through every lap.
    Wave(usize),
    /// The wave of one of the script's events.
    Event(usize),
    /// The name of a send from the other side.
    Send(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaidersToCome {
    pub kind: String,
    pub from: Cell,
    /// The first exit of the destination. With none, any exit will do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exit: Option<Cell>,
    pub count: u32,
    /// The objectives that these raiders plan to do, in order.
    pub stops: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tower {
    pub id: u64,
    pub kind: String,
    pub at: Cell,
    /// The player who built the tower.
    #[serde(default, skip_serializing_if = "is_default")]
    pub builder: u8,
    /// The second form of a top level counts as one more than the first.
    pub upgrades: u8,
    pub invested: u64,
    pub targeting: Targeting,
    /// The id of the creep that the tower points at.
    pub target: Option<u64>,
    pub facing: Facing,
    pub throws_at: Option<Cell>,
    /// Per cent, from a neighbour.
    pub boost: u8,
    pub shots: u64,
    pub damage_dealt: u64,
    pub kills: u64,
    pub cooldown: u32,
    /// The ticks for which the tower stays silent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jammed: u32,
}

/// Creeps make up most of a description, so a creep's fields that are zero are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creep {
    pub id: u64,
    pub kind: String,
    pub health: u32,
    pub full_health: u32,
    pub at: Vector,
    /// The position a tick ago.
    pub before: Vector,
    /// The rough distance left to go, in seventieths of a cell.
    pub to_go: u32,
    /// Per cent off its speed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slow: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub slowed_until: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stun: u16,
    /// The time that machines have cost the creep, in hundredths of a tick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hindered: u32,
    /// The factor on its bounty in thousandths, unless that is 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounty: Option<u32>,
    /// The number of its wave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wave: u32,
    /// Its share of what its wave was sent early for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: Bonus,
    /// Whether the other side of a match sent it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent: bool,
    /// In seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub age: u32,
    /// How far it would have come if nothing had held it up, and the most that it has had to go, like `to_go`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub walked: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub farthest: u32,
    pub motion: Motion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Motion {
    Walking(Walk),
    Flying { goal: Vector },
    Raiding(Raiding),
    Tumbling(Box<Tumble>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    /// The cell that the creep is stepping to. `goal` is the exact point.
    pub to: Spot,
    pub goal: Vector,
    pub heading: Direction,
    /// The creep's offset from the middle of cells.
    pub lane: (i16, i16),
    pub spawn: Cell,
    /// The first exit of the destination. With none, any exit will do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exit: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Raiding {
    pub to: Spot,
    pub is_out: bool,
    /// The first exit of the destination. With none, any exit will do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exit: Option<Cell>,
    /// The lives that its loot is worth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loot: u32,
    pub jumps_left: Option<u32>,
    pub working_at: Option<String>,
    /// What is left of the current objective or jump, as a length to walk.
    pub work_left: i32,
    /// The objectives that the raider plans to do, in order.
    pub stops: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tumble {
    pub walk: Walk,
    pub velocity: Vector,
    /// The id of the tower that set the creep moving.
    pub moved_by: Option<u64>,
    pub throw: Option<Throw>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub landing: Vector,
    pub height: i32,
    pub rise: i32,
    pub ticks_left: u32,
    pub damage: u32,
    pub splash: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The id of the tower that fired. The next fields number the shot, and describe that tower then.
    pub tower: u64,
    pub number: u64,
    pub kind: String,
    pub upgrades: u8,
    pub boost: u8,
    pub target: u64,
    pub at: Vector,
    pub aim: Vector,
    pub age: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaitingBuild {
    pub kind: String,
    pub at: Cell,
    pub facing: Facing,
    pub player: u8,
    pub stroke: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UndoStep {
    pub tick: u64,
    pub player: u8,
    pub stroke: Option<u32>,
    pub change: Change,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effect: Effect,
}

/// Each variant holds the tower as it was built, as it was before its upgrade or the change of a setting, or as
/// it was sold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Change {
    Built(Tower),
    Upgraded(Tower),
    Sold { tower: Tower, refund: u64 },
    Waiting,
    Adjusted(Tower),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
