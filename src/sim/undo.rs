//! Taking back builds, upgrades and sales.
//!
//! A mistake costs nothing if it is undone before the first wave, or promptly and before it has had any effect
//! on a creep. Otherwise undo pays what selling and buying would, so it gives no way to juggle a maze for free.

use bevy::prelude::*;

use super::construction::{
    clear_site, ground_under, note_sale, place, refresh_neighbours, refund, remove, tower,
    tower_mut,
};
use super::event::{Event, Events};
use super::history::{Change, Effect, Entry, History};
use super::setup::Setup;
use super::tower::Towers;
use super::waiting::WaitingBuilds;
use super::{GameStatus, Refusal, Statistics, Tower};

pub(super) fn undo(world: &mut World, player: u8) -> Result<(), Refusal> {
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
fn is_overtaken(world: &World, index: usize) -> bool {
    let History(entries) = world.resource();
    let Entry { author, change, .. } = &entries[index];
    let Some(own) = change.tower() else { return false };
    let later = entries.range(index + 1..).filter(|entry| entry.author.player != author.player);
    let mut theirs = later.filter_map(|entry| entry.change.tower());
    theirs.any(|other| other.area.cells().any(|cell| own.area.contains(cell)))
}

fn undo_entry(world: &mut World, index: usize) -> Result<(), Refusal> {
    let entry = world.resource::<History>().0[index].clone();
    let (now, rules) = (world.resource::<GameStatus>().tick, &world.resource::<Setup>().rules);
    let is_slip = entry.is_fresh(now, rules) && entry.effect != Effect::Felt;
    let Entry { author, change, .. } = entry;
    let give_back = |world: &mut World, then: &Tower, entity: Entity, spent: u64| {
        let now = tower(world, entity);
        if is_slip && (now.shots, now.damage_dealt) == (then.shots, then.damage_dealt) {
            spent
        } else {
            note_sale(world);
            refund(world, spent)
        }
    };
    // A tower that is gone leaves nothing to do.
    let standing = |world: &World, then: &Tower| world.resource::<Towers>().entity(then.id);
    match change {
        Change::Built(then) => {
            if let Some(entity) = standing(world, &then) {
                let spent = tower(world, entity).invested;
                let gold = give_back(world, &then, entity, spent);
                remove(world, entity, gold);
            }
        }
        Change::Upgraded(then) => {
            if let Some(entity) =
                standing(world, &then).filter(|&entity| tower(world, entity).level > then.level)
            {
                let spent = tower(world, entity).invested.saturating_sub(then.invested);
                let gold = give_back(world, &then, entity, spent);
                world.resource_mut::<GameStatus>().gold += gold;
                let mut now = tower_mut(world, entity);
                now.level = then.level;
                now.invested = then.invested;
                refresh_neighbours(world, then.area);
            }
        }
        Change::Sold { tower, refund } => {
            let price = if is_slip { refund } else { tower.invested };
            clear_site(world, tower.area, ground_under(world, &tower), price)?;
            place(world, tower, price);
            if is_slip {
                let sales = &mut world.resource_mut::<Statistics>().into_inner().sales;
                *sales = sales.saturating_sub(1);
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
