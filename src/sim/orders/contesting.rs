//! The orders that only a match has. Neither can be undone.

use bevy::prelude::*;

use crate::level::{SendRules, Versus};
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, GameStatus, Outcome, Refusal};

/// Pays for a send. The match takes it to the other board when it sees the event.
pub fn send(world: &mut World, name: &str) -> Result<(), Refusal> {
    let level = world.resource::<Setup>().level.clone();
    let versus: &Versus = level.versus.as_ref().ok_or(Refusal::OnlyInMatch)?;
    let index: usize = versus.send_named(name).ok_or(Refusal::NoSuchSend)?;
    let (send, now): (&SendRules, u64) =
        (&versus.sends[index], world.resource::<GameStatus>().tick);
    if now < u64::from(send.unlock.0) {
        return Err(Refusal::Locked);
    } else if world.resource::<Contest>().stocks[index].available(send, now) == 0 {
        return Err(Refusal::OutOfStock);
    }
    world.resource::<GameStatus>().afford(send.price)?;

    world.resource_mut::<GameStatus>().gold -= send.price;
    let mut contest = world.resource_mut::<Contest>();
    contest.stocks[index].take_one(send, now);
    contest.income += send.income;
    let event = Event::Sent { sender: contest.side, send: index };
    world.resource_mut::<Events>().push(event);
    Ok(())
}

pub fn concede(world: &mut World) -> Result<(), Refusal> {
    world.get_resource_mut::<Contest>().ok_or(Refusal::OnlyInMatch)?.has_conceded = true;
    world.resource_mut::<GameStatus>().outcome = Outcome::Lost;
    Ok(())
}
