//! In a match, what raiders have done is undone after a while. So the doors shut, and the next raider has work to do.

use bevy::prelude::*;

use crate::field::{Graph, Ground};
use crate::grid::Cell;
use crate::level::Level;
use crate::script::CompletedObjectives;
use crate::sim::orders::construction::{is_occupied, set_ground};
use crate::sim::raid::planning;
use crate::sim::state::board::fields;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, GameStatus, Locomotion, Position, Raid};

/// The doors are looked at once in this many ticks.
const BETWEEN_TRIES: u64 = 15;

pub fn is_due(world: &World) -> bool {
    world.contains_resource::<Contest>()
        && world.resource::<GameStatus>().tick.is_multiple_of(BETWEEN_TRIES)
        && world.resource::<Raid>().done() != CompletedObjectives::default()
}

/// The time runs from when the last raider has gone.
pub fn time_and_shut(world: &mut World) {
    let (level, now) =
        (world.resource::<Setup>().level.clone(), world.resource::<GameStatus>().tick);
    let later: Option<u64> =
        level.versus.as_ref().map(|versus| now + u64::from(versus.doors_open.0));
    let shut_at: Option<u64> = match world.resource::<Contest>().doors_shut_at {
        _ if world.resource::<Raid>().has_raiders() => None,
        None => later,
        Some(at) if at > now => return,
        Some(_) => match shut(world, &level) {
            Ok(()) => None,
            Err(Hindrance::Creep) => return,
            Err(Hindrance::Towers) => later,
        },
    };
    world.resource_mut::<Contest>().doors_shut_at = shut_at;
}

/// Why the doors stay open.
enum Hindrance {
    /// One is in a doorway, or would be shut in.
    Creep,
    /// They have since been built so that a route or a tour needs an open door.
    Towers,
}

fn shut(world: &mut World, level: &Level) -> Result<(), Hindrance> {
    let doors = level.script.iter().flat_map(|script| &script.doors);
    let mut cells: Vec<Cell> = doors.flat_map(|door| &door.at).copied().collect();
    cells.retain(|&cell| fields(world).board().is_open(cell));
    if cells.iter().any(|&cell| is_occupied(world, cell.into())) {
        return Err(Hindrance::Creep);
    }
    let mut graphs: Vec<Graph> = fields(world).graphs().into_iter().cloned().collect();
    for graph in &mut graphs {
        for &cell in &cells {
            graph.set_ground(cell.into(), Ground::SOLID);
        }
    }
    check_ways_out(world, &graphs, level)?;
    let raid: Raid = world.resource::<Raid>().reset(&graphs, level).ok_or(Hindrance::Towers)?;
    for cell in cells {
        set_ground(world, cell.into(), Ground::SOLID);
    }
    planning::replace_raid(world, raid);
    world.resource_mut::<Events>().push(Event::DoorsShut);
    Ok(())
}

fn check_ways_out(world: &mut World, graphs: &[Graph], level: &Level) -> Result<(), Hindrance> {
    let reaches_exit: Vec<Vec<bool>> = graphs.iter().map(Graph::flood).collect();
    for lane in &level.lanes {
        if !reaches_exit[lane.destination.index()][lane.start(&graphs[0]).index()] {
            return Err(Hindrance::Towers);
        }
    }
    for (position, locomotion) in world.query::<(&Position, &Locomotion)>().iter(world) {
        if let Some(destination) = locomotion.destination()
            && let Some(state) = locomotion.footing(&graphs[0], position)
            && !reaches_exit[destination.index()][state.index()]
        {
            return Err(Hindrance::Creep);
        }
    }
    Ok(())
}
