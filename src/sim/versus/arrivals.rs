//! The other side's sends coming onto a board.

use bevy::prelude::*;

use super::fog;
use crate::level::Attack;
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, GameStatus, Waves};

pub fn is_any_due(world: &World) -> bool {
    let next = world.get_resource::<Contest>().and_then(|contest| contest.incoming.front());
    next.is_some_and(|&(at, _)| at <= world.resource::<GameStatus>().tick)
}

pub fn arrive(world: &mut World) {
    let (level, now) =
        (world.resource::<Setup>().level.clone(), world.resource::<GameStatus>().tick);
    while let Some((_, send)) =
        world.resource_mut::<Contest>().incoming.pop_front_if(|&mut (at, _)| at <= now)
    {
        match level.sends()[send].attack {
            Attack::Creeps(_) => world.resource_mut::<Waves>().begin_sent(send, now, &level),
            Attack::Fog(fog) => fog::descend(world, now + u64::from(fog.lasts.0)),
        }
    }
}
