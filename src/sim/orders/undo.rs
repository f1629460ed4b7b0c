//! Taking back builds, upgrades, sales and changes of a tower's settings.
//!
//! A mistake costs nothing if it is undone before the first wave, or promptly and before it has had any effect
//! on a creep. Otherwise undo pays what selling and buying would, so it gives no way to juggle a maze for free.

use bevy::prelude::*;

use super::construction::{
    clear_site, ground_under, note_sale, place, refresh_neighbours, refund, remove,
};
use super::history::{Change, Effect, History, UndoRecord};
use super::settings;
use super::waiting::WaitingBuilds;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::towers::tower::{Towers, tower, tower_mut};
use crate::sim::towers::weapon_delays::WeaponDelays;
use crate::sim::{GameStatus, Refusal, Statistics, Tower};

/// What undoing something does to the gold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Price {
    /// The gold that is given back or, if negative, taken.
    pub gold: i64,
    /// How much less gold is left than if the thing had never been done.
    pub loss: u64,
}

pub fn undo(world: &mut World, player: u8) -> Result<(), Refusal> {
    let History(entries) = world.resource();
    let latest = entries.iter().rfind(|entry| entry.author.player == player);
    let author = latest.ok_or(Refusal::NothingToUndo)?.author;
    while let Some(index) =
        world.resource::<History>().0.iter().rposition(|entry| entry.author == author)
    {
        if is_overtaken(world, index) {
            world.resource_mut::<History>().0.remove(index);
            let reason = Refusal::ChangedByAnother;
            world.resource_mut::<Events>().push(Event::GaveUp { player, reason });
        } else {
            undo_entry(world, index)?;
        }
        if author.stroke.is_none() {
            break;
        }
    }
    Ok(())
}

/// Whether another player has since upgraded, sold or built over the tower of an entry. Undoing the entry
/// would then take back their work too, so it is dropped.
pub fn is_overtaken(world: &World, index: usize) -> bool {
    let History(entries) = world.resource();
    let UndoRecord { author, change, .. } = &entries[index];
    let Some(own) = change.tower() else { return false };
    // Another player's change of a setting stands in the way only of undoing a setting.
    let is_adjustment = |change: &Change| matches!(change, Change::Adjusted(_));
    let later = entries.range(index + 1..).filter(|entry| {
        entry.author.player != author.player
            && (is_adjustment(change) || !is_adjustment(&entry.change))
    });
    let mut theirs = later.filter_map(|entry| entry.change.tower());
    theirs.any(|other| other.area.cells().any(|cell| own.area.contains(cell)))
}

/// The entity of a tower of the history, unless it is gone.
pub fn standing(world: &World, then: &Tower) -> Option<Entity> {
    world.resource::<Towers>().entity(then.id)
}

/// Whether a change is fresh and has had no effect, so that undoing it is free.
pub fn is_free_to_undo(world: &World, entry: &UndoRecord) -> bool {
    let (now, rules) = (world.resource::<GameStatus>().tick, &world.resource::<Setup>().rules);
    let has_struck = |then: &Tower| {
        let now = standing(world, then).map(|entity| tower(world, entity));
        now.is_some_and(|now| (now.shots, now.damage_dealt) != (then.shots, then.damage_dealt))
    };
    entry.is_fresh(now, rules)
        && entry.effect != Effect::Felt
        && !entry.change.tower().is_some_and(has_struck)
}

pub fn price_of(world: &World, entry: &UndoRecord) -> Price {
    let invested =
        |then: &Tower| standing(world, then).map_or(0, |entity| tower(world, entity).invested);
    let spent = match &entry.change {
        Change::Built(then) => invested(then),
        Change::Upgraded(then) => invested(then).saturating_sub(then.invested),
        Change::Sold { tower, refund } => {
            let price = if is_free_to_undo(world, entry) { *refund } else { tower.invested };
            return Price { gold: -(price as i64), loss: price - refund };
        }
        Change::Waiting | Change::Adjusted(_) => 0,
    };
    let gold = if is_free_to_undo(world, entry) { spent } else { refund(world, spent) };
    Price { gold: gold as i64, loss: spent - gold }
}

fn undo_entry(world: &mut World, index: usize) -> Result<(), Refusal> {
    let entry = world.resource::<History>().0[index].clone();
    let is_free = is_free_to_undo(world, &entry);
    let gold = price_of(world, &entry).gold.unsigned_abs();
    let UndoRecord { author, change, .. } = entry;
    // A tower that is gone leaves nothing to do.
    match change {
        Change::Built(then) => {
            if let Some(entity) = standing(world, &then) {
                if !is_free {
                    note_sale(world, &then);
                }
                remove(world, entity, gold);
            }
        }
        Change::Upgraded(then) => {
            if let Some(entity) =
                standing(world, &then).filter(|&entity| tower(world, entity).level > then.level)
            {
                world.resource_mut::<GameStatus>().gold += gold;
                let mut now = tower_mut(world, entity);
                now.level = then.level;
                now.invested = then.invested;
                refresh_neighbours(world, then.area);
                if !is_free {
                    note_sale(world, &then);
                }
                world.resource_mut::<Statistics>().tally(author.player).undone_upgrades += 1;
            }
        }
        Change::Sold { mut tower, .. } => {
            clear_site(world, tower.area, ground_under(world, &tower), gold)?;
            let (now, rules) =
                (world.resource::<GameStatus>().tick, &world.resource::<Setup>().rules);
            world.resource::<WeaponDelays>().apply_jams(&mut tower, now, rules);
            place(world, tower, gold);
            world.resource_mut::<Statistics>().tally(author.player).undone_sales += 1;
            if is_free {
                let sales = &mut world.resource_mut::<Statistics>().into_inner().sales;
                *sales = sales.saturating_sub(1);
            }
        }
        Change::Adjusted(then) => {
            if let Some(entity) = standing(world, &then) {
                // A setting that the tower does not have is refused, and stays as it is.
                settings::target(world, entity, then.targeting).ok();
                settings::turn(world, entity, then.facing).ok();
                settings::aim(world, entity, then.spot).ok();
            }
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
