//! A scene with the heaviest load that a game can have. The sandbox shows it, and the benchmark times it.

use crate::grid::Cell;
use crate::level::Level;
use crate::sim::{Order, Replay, TimedOrder};
use crate::source::Source;

/// The side of the part of the map that is used.
const SPAN: i32 = 512;
const ABOUT: &str = "The creeps set out over fifty seconds, and are too tough to kill. Zoom in, and try a wall across a stream.";
const TOWERS: usize = 500;
/// Three in ten towers are machines.
const ARSENAL: [&str; 20] = [
    "gun", "mortar", "catapult", "gun", "frost", "pusher", "gun", "flak", "laser", "gun", "mortar",
    "tractor", "gun", "frost", "bash", "gun", "flak", "laser", "gun", "mortar",
];
/// Each kind, and its share of the creeps in per cent.
const HORDE: [(&str, u32); 6] = [
    ("walker", 50),
    ("runner", 15),
    ("armoured", 15),
    ("strider", 10),
    ("flyer", 8),
    ("healer", 2),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// In 32 streams across open floor.
    Spread,
    /// In one stream, between two solid rows of towers.
    Corridor,
    /// As `Corridor`, but all released at once.
    OneCell,
}

#[derive(Clone, Copy, Debug)]
pub struct Stress {
    pub creeps: u32,
    pub packing: Packing,
    /// The side of the map, at least 512. Beyond 512, the map is empty floor.
    pub side: i32,
    /// Whether four raiders tour the map as well.
    pub has_raiders: bool,
}

impl Stress {
    pub const fn of(creeps: u32) -> Self {
        Self { creeps, packing: Packing::Spread, side: SPAN, has_raiders: false }
    }

    /// How long the creeps take to set out. They are too tough to die, and none gets out for a minute more.
    pub const fn release_seconds(self) -> u32 {
        if matches!(self.packing, Packing::OneCell) { 0 } else { 50 }
    }

    /// The rows that creeps set out along.
    pub fn lanes(self) -> Vec<i32> {
        if self.packing == Packing::Spread {
            (8..SPAN).step_by(16).collect()
        } else {
            vec![SPAN / 2]
        }
    }

    pub fn level(self) -> Level {
        let (lanes, side) = (self.lanes(), self.side as usize);
        let row = |y: i32| match lanes.contains(&y) {
            true => format!("{:.<side$}", format!("S{}E", ".".repeat(SPAN as usize - 2))),
            false => ".".repeat(side),
        };
        let map: Vec<String> = (0..self.side).map(row).collect();
        let group = |&(creep, share): &(&str, u32)| {
            let count = self.creeps * share / 100;
            let every = f64::from(self.release_seconds()) / f64::from(count);
            format!("(creep: {creep:?}, count: {count}, every: {every}),")
        };
        let (mut groups, mut script) = (String::from_iter(HORDE.iter().map(group)), String::new());
        if self.has_raiders {
            groups +=
                &format!("(creep: \"raider\", count: 4, every: 10, from: (0, {})),", lanes[0]);
            let errand = |i: i32| {
                format!(
                    "(name: \"errand {i}\", at: [({}, {})]),",
                    40 + 57 * i,
                    2 + 48 * (i * 5 % 8)
                )
            };
            script = format!("script: (objectives: [{}]),", String::from_iter((0..8).map(errand)));
        }
        let text = format!(
            "(format: 1, name: \"Stress scene\", about: {ABOUT:?}, sandbox: true, map: {map:?}, {script} waves: [(health: 10000, groups: [{groups}])])"
        );
        Level::read(&Source::new("the stress scene", text)).expect("the scene is sound")
    }

    /// Builds the towers and sends the wave.
    pub fn opening(self) -> Replay {
        let lanes = self.lanes();
        let build = |i: usize| {
            let (lane, along) = (lanes[i % lanes.len()], (i / lanes.len()) as i32);
            let x =
                if self.packing == Packing::Spread { 110 + 5 * along } else { 1 + along / 2 * 2 };
            let at = Cell::new(x, if along % 2 == 0 { lane - 2 } else { lane + 1 });
            Order::place(ARSENAL[(i + i / lanes.len() * 2) % ARSENAL.len()], at)
        };
        let orders = (0..TOWERS).map(build).chain([Order::SendWave]);
        Replay::of(orders.map(|order| TimedOrder { tick: 0, player: 0, order }).collect())
    }
}
