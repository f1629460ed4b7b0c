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
use super::waiting::WaitingBuilds;
use super::{Refusal, Standing, Tower, settings};

/// Enough for the longest line that one drag can build.
pub(super) const DEPTH: usize = 2048;

/// Who made a change, and as part of which click or drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Author {
    pub player: u8,
    pub stroke: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Change {
    Built(Tower),
    /// The tower as it was before.
    Upgraded(Tower),
    Sold {
        tower: Tower,
        refund: u64,
    },
    /// A build that is still among the [`WaitingBuilds`].
    Waiting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub tick: u64,
    pub author: Author,
    pub change: Change,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History(pub VecDeque<Entry>);

pub(super) fn remember(world: &mut World, author: Author, change: Change) {
    let tick = world.resource::<Standing>().tick;
    let History(entries) = &mut *world.resource_mut::<History>();
    if entries.len() == DEPTH {
        entries.pop_front();
    }
    entries.push_back(Entry { tick, author, change });
}

/// One of this author's builds has stopped waiting.
pub(super) fn forget_waiting(world: &mut World, author: Author) {
    let History(entries) = &mut *world.resource_mut::<History>();
    let is_its_entry = |entry: &Entry| entry.author == author && entry.change == Change::Waiting;
    if let Some(index) = entries.iter().position(is_its_entry) {
        entries.remove(index);
    }
}

/// A stroke number that nothing undoable has.
pub(super) fn unused_stroke(world: &World) -> u32 {
    let History(entries) = world.resource();
    entries
        .iter()
        .filter_map(|entry| entry.author.stroke)
        .max()
        .map_or(1, |last| last.wrapping_add(1))
}

pub(super) fn undo(world: &mut World, player: u8) -> Result<(), Refusal> {
    let History(entries) = world.resource();
    let latest = entries.iter().rfind(|entry| entry.author.player == player);
    let author = latest.ok_or(Refusal::NothingToUndo)?.author;
    while let Some(index) =
        world.resource::<History>().0.iter().rposition(|entry| entry.author == author)
    {
        undo_entry(world, index)?;
        if author.stroke.is_none() {
            break;
        }
    }
    Ok(())
}

fn undo_entry(world: &mut World, index: usize) -> Result<(), Refusal> {
    let Entry { tick, author, change } = world.resource::<History>().0[index].clone();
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
                let gold = give_back(world, &then, now, now.invested.saturating_sub(then.invested));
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
        Change::Waiting => {
            let mut waiting = world.resource_mut::<WaitingBuilds>();
            if let Some(index) = waiting.iter().rposition(|build| build.author == author) {
                waiting.remove(index);
            }
        }
    }
    world.resource_mut::<History>().0.remove(index);
    Ok(())
}
