//! A fog slows all word on a board: that of a new route to the creeps, and that of the creeps to the weapons.

use bevy::prelude::*;

use crate::level::{Versus, set_repair_budget};
use crate::sim::state::board::fields_mut;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, GameStatus};

/// Word of a route spreads this many times more slowly.
const SLOWER_REPAIR: u32 = 16;

pub(super) fn descend(world: &mut World, until: u64) {
    world.resource_mut::<Contest>().fog_until = Some(until);
    let budget: u32 = usual_budget(world).div_ceil(SLOWER_REPAIR);
    set_repair_budget(&mut fields_mut(world), budget);
    world.resource_mut::<Events>().push(Event::FogCame);
}

pub fn is_lifting(world: &World) -> bool {
    fog_until(world).is_some_and(|until| until <= world.resource::<GameStatus>().tick)
}

pub fn lift(world: &mut World) {
    world.resource_mut::<Contest>().fog_until = None;
    let budget: u32 = usual_budget(world);
    set_repair_budget(&mut fields_mut(world), budget);
}

/// In a fog, weapons miss a share of the ticks, which is spread evenly.
pub fn lets_weapons_work(world: &World) -> bool {
    if fog_until(world).is_none() {
        return true;
    }
    let fog = world.resource::<Setup>().level.versus.as_ref().and_then(Versus::fog);
    let slow: u64 = fog.map_or(0, |fog| fog.slow.into());
    world.resource::<GameStatus>().tick * slow % 100 >= slow
}

fn fog_until(world: &World) -> Option<u64> {
    world.get_resource::<Contest>()?.fog_until
}

fn usual_budget(world: &World) -> u32 {
    world.resource::<Setup>().level.fields.budget()
}
