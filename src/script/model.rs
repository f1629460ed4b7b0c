//! What a script puts on the board, and what a raider sets out to do.

use serde::{Deserialize, Serialize};

use super::Look;
use crate::field::{Graph, Ground, STRAIGHT, State, in_units};
use crate::grid::{Cell, Fixed};

/// The most cells that objectives, doors and pads may cover, and so the most objectives too.
pub const MAX_CELLS: usize = 256;

/// On a board with more states than this, a search of the whole of it would hold up a tick.
pub const LARGE_BOARD: usize = 16_000;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub objectives: Vec<Objective>,
    pub doors: Vec<Door>,
    pub teleporters: Vec<Teleporter>,
    /// The jumps that each raider may make.
    pub energy: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Objective {
    pub name: String,
    pub look: Look,
    pub at: Vec<Cell>,
    pub after: Vec<usize>,
    pub ticks: u32,
    pub optional: bool,
    /// The lives that are lost, on top of its own, if the raider that did this gets out.
    pub loot: u32,
}

#[derive(Clone, Debug)]
pub struct Door {
    pub name: String,
    pub at: Vec<Cell>,
    pub needs: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Teleporter {
    pub colour: Colour,
    pub pads: [Cell; 2],
    pub one_way: bool,
}

/// Teleporter colours, in the order that they take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colour {
    Blue,
    Orange,
    Green,
}

impl Colour {
    pub const ALL: [Self; 3] = [Self::Blue, Self::Orange, Self::Green];

    pub const fn name(self) -> &'static str {
        ["blue", "orange", "green"][self as usize]
    }
}

/// A set of objectives that are done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompletedObjectives([u64; MAX_CELLS / 64]);

impl CompletedObjectives {
    pub const ALL: Self = Self([u64::MAX; _]);

    pub const fn contains(self, objective: usize) -> bool {
        self.0[objective / 64] >> (objective % 64) & 1 == 1
    }

    pub const fn insert(&mut self, objective: usize) {
        self.0[objective / 64] |= 1 << (objective % 64);
    }

    pub fn includes(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(ours, theirs)| theirs & !ours == 0)
    }

    pub fn covers(self, objectives: &[usize]) -> bool {
        objectives.iter().all(|&objective| self.contains(objective))
    }
}

/// What one raider has left to do, and its energy and speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    /// The raider may start from any of these states.
    pub starts: Vec<State>,
    pub done: CompletedObjectives,
    pub energy: Option<u32>,
    /// Whether the raider wants the optional objectives too.
    pub all: bool,
    /// The distance that the raider walks in a tick.
    pub speed: Fixed,
}

impl Objective {
    /// How far a raider could have walked in the time that this objective takes.
    pub const fn work(&self, speed: Fixed) -> Fixed {
        speed.scaled(self.ticks as i32, 1)
    }

    pub(super) const fn cost(&self, speed: Fixed) -> u32 {
        // Speeds are rounded, so without the half unit a whole cost could come out one short.
        in_units(Fixed(self.work(speed).0 + Fixed::ONE.0 / (2 * STRAIGHT as i32)))
    }
}

impl Teleporter {
    /// Each direction that the teleporter works in, as (pad, landing).
    pub fn jumps(&self) -> impl Iterator<Item = (Cell, Cell)> + use<> {
        let [a, b] = self.pads;
        [(a, b), (b, a)].into_iter().take(if self.one_way { 1 } else { 2 })
    }
}

impl Script {
    /// Whether an objective holds loot or helps to open a door.
    pub fn matters(&self, objective: usize) -> bool {
        self.objectives[objective].loot > 0
            || self.doors.iter().any(|door| door.needs.contains(&objective))
    }

    pub fn has_open_door(&self, done: CompletedObjectives) -> bool {
        self.doors.iter().any(|door| done.covers(&door.needs))
    }

    /// How many colours take turns, or 1 if there are no teleporters.
    pub fn colours(&self) -> u8 {
        self.teleporters
            .iter()
            .map(|teleporter| (teleporter.colour as u8 + 1).max(2))
            .max()
            .unwrap_or(1)
    }

    /// Adds the pads and the door frames to a graph that has [`colours`](Self::colours) colours.
    pub fn furnish(&self, graph: &mut Graph) {
        let colours = self.colours();
        for teleporter in &self.teleporters {
            let colour = teleporter.colour as u8;
            for (pad, landing) in teleporter.jumps() {
                let landing = graph.state(landing, (colour + 1) % colours);
                graph.add_pad(graph.state(pad, colour), landing, STRAIGHT);
            }
        }
        // With this, one survey serves for any set of open doors: a door affects only routes through it.
        for &cell in self.doors.iter().flat_map(|door| &door.at) {
            for state in graph.states_at(cell) {
                graph.sharpen(state);
            }
        }
    }

    /// The cells of the doors that `done` has unlocked but that are still solid in `graph`.
    pub fn doors_to_open(&self, done: CompletedObjectives, graph: &Graph) -> Vec<Cell> {
        let unlocked = self.doors.iter().filter(|door| done.covers(&door.needs));
        unlocked.flat_map(|door| &door.at).copied().filter(|&cell| !graph.is_open(cell)).collect()
    }

    pub fn open_doors(&self, done: CompletedObjectives, graph: &mut Graph) {
        for cell in self.doors_to_open(done, graph) {
            graph.set_ground(cell.into(), Ground::FLOOR);
        }
    }
}
