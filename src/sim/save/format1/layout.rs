//! The structs that format 1 wrote, field for field. `postcard` goes by position, so this file must
//! never change. A name that starts with an underscore is read only to get past it.

use serde::{Deserialize, Serialize};

pub type Cell = (i32, i32);
/// In 65,536ths of a cell.
pub type Point = (i32, i32);
/// An index into the board with a border of one cell, and a layer for each teleporter colour.
pub type State = u32;
/// `postcard` writes a variant that holds nothing as its number.
pub type Variant = u32;

#[derive(Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    pub gold: u64,
    pub lives: u32,
    pub score: u64,
    pub kills: u64,
    pub outcome: Variant,
    pub difficulty: Variant,
    pub waves_begun: u32,
    pub next_wave_at: Option<u64>,
    pub releases: Vec<Release>,
    pub dice: [u64; 4],
    pub history: Vec<UndoEntry>,
    /// A bit for each objective.
    pub done: [u64; 4],
    pub plans: Vec<(Owner, Plan)>,
    pub _job: Option<Job>,
    pub cued: Vec<usize>,
    pub _changed_ground: Vec<(Cell, u8)>,
    pub _repair: Option<Repair>,
    pub repair_budget: u32,
    pub _busiest_tick: u32,
    pub _edits: u64,
    pub heat: Vec<(Cell, u64)>,
    pub creeps_released: u64,
    pub creeps: Vec<Creep>,
    pub towers_built: u64,
    pub towers: Vec<Tower>,
    pub shots: Vec<Shot>,
}

#[derive(Deserialize)]
pub struct Release {
    pub wave: Origin,
    pub group: u32,
    pub began: u64,
    pub sent: u32,
}

#[derive(Deserialize)]
pub enum Origin {
    Listed(usize),
    Cue(usize),
}

#[derive(Deserialize)]
pub struct UndoEntry {
    pub tick: u64,
    pub player: u8,
    pub change: Change,
}

#[derive(Deserialize)]
pub enum Change {
    Built(Tower),
    Upgraded(Tower),
    Sold(Tower, u64),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Owner {
    Raider(u64),
    Party(usize),
}

#[derive(Deserialize)]
pub struct Plan {
    pub kind: u8,
    pub start: State,
    /// Each with the state that it ends in, and its cost.
    pub moves: Vec<(Act, State, u32)>,
    pub energy: Option<u32>,
    pub working: Option<usize>,
    pub work_left: i32,
    pub to_come: u32,
    pub _proof: Variant,
    pub _kept: usize,
    pub _lead: usize,
}

#[derive(Deserialize)]
pub enum Act {
    Step,
    Jump,
    Do(usize),
}

#[derive(Deserialize)]
pub struct Job {
    _owner: Owner,
    _starts: Vec<State>,
    _done: [u64; 4],
    _energy: Option<u32>,
    _all: bool,
    _speed: i32,
    _surveying: u32,
    _solving: u32,
}

#[derive(Deserialize)]
pub struct Repair {
    _distance: Vec<u32>,
    _supports: Vec<u8>,
    _marks: Vec<u8>,
    _edited: Vec<State>,
    _hopeful: Vec<State>,
    _withdrawn: Vec<State>,
    _told: usize,
    _seeded: usize,
    _unresolved: u32,
    _band: u32,
    _ring: [Vec<(State, u32)>; 8],
    _seeds: Vec<(u32, State)>,
}

#[derive(Deserialize)]
pub struct Creep {
    pub id: u64,
    pub kind: u8,
    pub health: u32,
    pub full_health: u32,
    pub slow: u8,
    pub slowed_until: u32,
    pub stun: u16,
    pub hindered: u32,
    pub to_go_after_glide: u32,
    pub at: Point,
    pub before: Point,
    pub gait: Gait,
    pub glide_ticks: u8,
    /// In 256ths of the units of `to_go_after_glide`.
    pub glide_pace: u16,
}

#[derive(Deserialize)]
pub enum Gait {
    Walking(Walk),
    Flying { goal: Point },
    Raiding { to: State, is_out: bool },
    Tumbling { walk: Walk, velocity: Point, air: Option<Air>, credit: Option<u64> },
}

#[derive(Deserialize)]
pub struct Walk {
    pub state: State,
    pub goal: Point,
    pub heading: Variant,
    pub lane: (i16, i16),
    pub _waiting: bool,
    pub origin: State,
}

#[derive(Deserialize)]
pub struct Air {
    pub landing: Point,
    pub height: i32,
    pub rise: i32,
    pub left: u32,
    pub damage: u32,
    pub splash: i32,
}

#[derive(Deserialize)]
pub struct Tower {
    pub id: u64,
    pub kind: u8,
    pub corner: Cell,
    pub _side: i32,
    pub level: u8,
    pub invested: u64,
    pub targeting: Variant,
    pub target: Option<u64>,
    pub facing: Variant,
    pub spot: Option<Cell>,
    pub boost: u8,
    pub shots: u64,
    pub damage_dealt: u64,
    pub kills: u64,
    pub cooldown: u32,
}

#[derive(Deserialize)]
pub struct Shot {
    pub tower: u64,
    pub number: u64,
    pub kind: u8,
    pub level: u8,
    pub boost: u8,
    pub target: u64,
    pub aim: Point,
    pub age: u32,
    pub at: Point,
    pub _before: Point,
}

/// The orders in `postcard` gave each stored state its file name.
#[derive(Serialize, Deserialize)]
pub enum Order {
    Build { tower: String, at: Cell },
    Sell { at: Cell },
    Upgrade { at: Cell },
    Target { at: Cell, choice: Choice },
    Turn { at: Cell, facing: Side },
    Aim { at: Cell, spot: Option<Cell> },
    Undo,
    SendWave,
    Difficulty(Grade),
    RepairBudget(u32),
}

#[derive(Serialize, Deserialize)]
pub enum Choice {
    First,
    Last,
    Strongest,
    Weakest,
    Closest,
}

#[derive(Serialize, Deserialize)]
pub enum Side {
    East,
    South,
    West,
    North,
}

#[derive(Serialize, Deserialize)]
pub enum Grade {
    Easy,
    Normal,
    Hard,
}
