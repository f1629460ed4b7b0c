//! Taking back builds, upgrades and sales.
//!
//! A slip costs nothing if it is undone before the first wave, or promptly and before the tower has
//! fired. Later, undo pays what selling and buying would, so it gives no way to juggle a maze for free.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::construction::{clear_site, ground_under, place, refund, remove, tower, tower_mut};
use super::setup::Setup;
use super::tower::Towers;
use super::{Refusal, Standing, Tower, settings};

/// Enough for the longest line that one drag can build.
const DEPTH: usize = 2048;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Change {
    Built(Tower),
    /// The tower as it was before.
    Upgraded(Tower),
    Sold {
        tower: Tower,
        refund: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    tick: u64,
    player: u8,
    change: Change,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History(VecDeque<Entry>);

pub(super) fn remember(world: &mut World, player: u8, change: Change) {
    let tick = world.resource::<Standing>().tick;
    let History(entries) = &mut *world.resource_mut::<History>();
    if entries.len() == DEPTH {
        entries.pop_front();
    }
    entries.push_back(Entry { tick, player, change });
}

pub(super) fn undo(world: &mut World, player: u8) -> Result<(), Refusal> {
    let History(entries) = world.resource();
    let index =
        entries.iter().rposition(|entry| entry.player == player).ok_or(Refusal::NothingToUndo)?;
    let Entry { tick, change, .. } = entries[index].clone();
    let prompt = world.resource::<Standing>().tick - tick
        <= u64::from(world.resource::<Setup>().rules.undo_grace.0);
    let give_back = |world: &World, then: &Tower, now: &Tower, spent: u64| {
        if prompt && now.shots == then.shots { spent } else { refund(world, spent) }
    };
    // Another player may have sold or downgraded the tower since, which leaves nothing to do.
    let standing = |world: &World, then: &Tower| world.resource::<Towers>().entity(then.id);
    match change {
        Change::Built(then) => {
            if let Some(entity) = standing(world, &then) {
                let now = tower(world, entity);
                remove(world, entity, give_back(world, &then, now, now.invested));
            }
        }
        Change::Upgraded(then) => {
            if let Some(entity) =
                standing(world, &then).filter(|&entity| tower(world, entity).level > then.level)
            {
                let now = tower(world, entity);
                let gold = give_back(world, &then, now, now.invested - then.invested);
                world.resource_mut::<Standing>().gold += gold;
                let mut now = tower_mut(world, entity);
                (now.level, now.invested) = (then.level, then.invested);
                settings::refresh(world, then.area);
            }
        }
        Change::Sold { tower, refund } => {
            let price = if prompt { refund } else { tower.invested };
            clear_site(world, tower.area, ground_under(world, &tower), price)?;
            place(world, tower, price);
        }
    }
    world.resource_mut::<History>().0.remove(index);
    Ok(())
}
