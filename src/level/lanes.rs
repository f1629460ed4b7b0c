//! Where ground creeps are bound: each destination has a flow field, and each lane needs a route in one.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{Map, Tile};
use crate::field::{FlowField, FlowFields, Graph, State, in_cells};
use crate::grid::{Area, Cell};
use crate::source::{Checker, Key};

pub const MAX_DESTINATIONS: usize = 16;
/// The most cells in all the fields together, which is enough for eight on the largest map.
const MAX_CELLS: usize = 1 << 25;

/// A position in [`Level::destinations`](super::Level::destinations), and in the level's fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Destination(u8);

impl Destination {
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A spawn, and a destination that creeps from it are bound for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub spawn: Cell,
    pub destination: Destination,
}

impl Lane {
    pub fn field(self, fields: &FlowFields) -> &FlowField {
        &fields[self.destination.index()]
    }

    /// The state in which creeps set out.
    pub fn start(self, board: &Graph) -> State {
        board.state(self.spawn, 0)
    }

    /// The states on the way, up to an exit or a place to wait for repair.
    pub fn route(self, fields: &FlowFields) -> impl Iterator<Item = State> {
        self.field(fields).route(self.start(fields.board()))
    }

    /// The distance to go as `fields` have it, in cells to four decimals.
    pub fn length(self, fields: &FlowFields) -> Option<f64> {
        let distance = self.field(fields).distance(self.start(fields.board()))?;
        Some(route_length(distance))
    }
}

/// A distance in the field's units, as routes are reported: in cells, to four places.
pub fn route_length(distance: u32) -> f64 {
    (in_cells(distance) * 1e4).round() / 1e4
}

/// The destinations that the groups read so far are bound for.
#[derive(Default)]
pub(super) struct Traffic {
    /// Each destination's exits, in reading order.
    exits: Vec<Vec<Cell>>,
    /// The spawns that groups name with `from`, as (y, x), for each destination. `None` means all of them.
    spawns: Vec<Option<BTreeSet<(i32, i32)>>>,
    /// The destination for each `to` that has been seen, and for each exit that touches one.
    known: HashMap<Option<Cell>, Destination>,
}

impl Traffic {
    /// Notes a group that walks. `to` must be an exit, and `place` is the path to it.
    pub fn add(
        &mut self,
        from: Option<Cell>,
        to: Option<Cell>,
        map: &Map,
        place: &[Key],
        check: &mut Checker,
    ) -> Destination {
        let destination = self.destination(to, map, place, check);
        match (from, &mut self.spawns[destination.index()]) {
            (Some(from), Some(spawns)) => _ = spawns.insert((from.y, from.x)),
            (None, spawns) => *spawns = None,
            (Some(_), None) => {}
        }
        destination
    }

    /// Each destination's exits, and the lanes in the reading order of their spawns.
    /// A spawn that no walker uses still needs a route, to any exit.
    pub fn finish(mut self, map: &Map, check: &mut Checker) -> (Vec<Vec<Cell>>, Vec<Lane>) {
        let mut lanes = Vec::new();
        for &spawn in map.spawns() {
            let uses_it = |spawns: &Option<BTreeSet<(i32, i32)>>| {
                spawns.as_ref().is_none_or(|spawns| spawns.contains(&(spawn.y, spawn.x)))
            };
            let before = lanes.len();
            for index in (0..self.spawns.len()).filter(|&index| uses_it(&self.spawns[index])) {
                lanes.push(Lane { spawn, destination: Destination::new(index) });
            }
            if lanes.len() == before {
                lanes.push(Lane { spawn, destination: self.destination(None, map, &[], check) });
            }
        }
        if self.exits.is_empty() {
            self.exits.push(map.exits().to_vec());
        }
        (self.exits, lanes)
    }

    fn destination(
        &mut self,
        to: Option<Cell>,
        map: &Map,
        place: &[Key],
        check: &mut Checker,
    ) -> Destination {
        if let Some(&known) = self.known.get(&to) {
            return known;
        }
        let exits = to.map_or_else(|| map.exits().to_vec(), |to| touching_exits(to, map));
        let most = MAX_DESTINATIONS.min(MAX_CELLS / map.size().count());
        let index = match self.exits.iter().position(|other| *other == exits) {
            Some(index) => index,
            // "Any exit" is not counted, so that it is always there for a spawn that nothing uses.
            None if to.is_some() && self.named_count(map) >= most => {
                check.error(place, || {
                    format!("this is one destination too many; on this map the limit is {most}")
                });
                0
            }
            None => {
                self.exits.push(exits.clone());
                self.spawns.push(Some(BTreeSet::new()));
                self.exits.len() - 1
            }
        };
        let destination = Destination::new(index);
        match to {
            Some(_) => self.known.extend(exits.into_iter().map(|exit| (Some(exit), destination))),
            None => _ = self.known.insert(None, destination),
        }
        destination
    }

    fn named_count(&self, map: &Map) -> usize {
        self.exits.iter().filter(|exits| exits.len() < map.exits().len()).count()
    }
}

/// The exit at `first`, those that touch it at a side or a corner, those that touch them, and so on.
fn touching_exits(first: Cell, map: &Map) -> Vec<Cell> {
    let (mut found, mut open) = (BTreeSet::from([(first.y, first.x)]), vec![first]);
    while let Some(cell) = open.pop() {
        for next in Area::from(cell).ring().filter(|&next| map.tile(next) == Tile::Exit) {
            if found.insert((next.y, next.x)) {
                open.push(next);
            }
        }
    }
    found.into_iter().map(|(y, x)| Cell::new(x, y)).collect()
}
