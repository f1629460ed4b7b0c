//! From a level's map and script to its flow fields.

use super::scripting::PlacedScript;
use crate::field::FlowFields;
use crate::grid::Cell;
use crate::level::{Lane, Map, Rules, Terrain, set_repair_budget};
use crate::source::{Checker, Key, path};

/// Repair examines a cell three times: to withdraw it, to seed it and to settle it.
const REPAIR_WORK_PER_CELL: u32 = 3;

pub(in crate::level) struct Layout<'a> {
    pub map: &'a Map,
    pub laid: Option<&'a PlacedScript>,
    /// Each destination's exits.
    pub destinations: &'a [Vec<Cell>],
}

impl Layout<'_> {
    /// The budget with which word crosses the map, in every field, in the rules' `repair_time`.
    pub fn usual_budget(&self, rules: &Rules) -> u32 {
        let states =
            self.map.open_cells() * u32::from(self.colours()) * self.destinations.len() as u32;
        (states * REPAIR_WORK_PER_CELL).div_ceil(rules.repair_time.0).max(1)
    }

    /// Creeps may leave by `more_exits` too. To those who are bound elsewhere, an exit is floor.
    pub fn fields(&self, budget: u32, more_exits: &[Cell]) -> (FlowFields, Terrain) {
        let (mut graph, terrain) = self.map.graph(self.colours());
        if let Some(laid) = self.laid {
            laid.script.furnish(&mut graph);
        }
        let graphs = std::iter::repeat_n(graph, self.destinations.len()).zip(self.destinations);
        let graphs =
            graphs.map(|(graph, exits)| graph.with_exits(exits.iter().chain(more_exits).copied()));
        let mut fields = FlowFields::new(graphs, budget);
        set_repair_budget(&mut fields, budget);
        (fields, terrain)
    }

    pub fn check_routes(&self, lanes: &[Lane], fields: &FlowFields, check: &mut Checker) {
        if self.map.exits().is_empty() {
            return;
        }
        // A faulty pad counts as an exit here, so a spawn that reaches one gets no error of its own.
        let loose_pads = self.laid.map(|laid| &laid.loose_pads).filter(|pads| !pads.is_empty());
        let lenient = loose_pads.map(|pads| self.fields(1, pads).0);
        let has_doors = self.laid.is_some_and(|laid| !laid.script.doors.is_empty());
        let shut = if has_doors { " while the doors are shut" } else { "" };
        for &lane in
            lanes.iter().filter(|lane| lane.length(lenient.as_ref().unwrap_or(fields)).is_none())
        {
            let Lane { spawn, destination } = lane;
            check.error(path!["map", spawn.y as usize, Key::Character(spawn.x as usize)], || {
                let exit = match &self.destinations[destination.index()] {
                    exits if exits.len() < self.map.exits().len() => {
                        format!("the exit at {}", exits[0])
                    }
                    _ => "an exit".to_owned(),
                };
                format!("the spawn \"S\" at {spawn} has no route to {exit}{shut}")
            });
        }
    }

    fn colours(&self) -> u8 {
        self.laid.map_or(1, |laid| laid.script.colours())
    }
}
