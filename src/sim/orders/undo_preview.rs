//! What a player's next undo would take back, and at what price.

use bevy::prelude::*;

use super::history::{Change, History};
use super::undo::{Price, is_free_to_undo, is_overtaken, price_of, standing};
use super::waiting::WaitingBuilds;
use crate::grid::Cell;
use crate::sim::state::setup::Setup;
use crate::sim::towers::tower::tower;
use crate::sim::{BuildSite, Tower, TowerChange, Waves};

/// One thing that an undo takes back, in terms that can be given again as an order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Undoable {
    Build(BuildSite),
    Change { at: Cell, change: TowerChange },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UndoPreview {
    /// In the order that they were done. With none, there is nothing to undo.
    pub steps: Vec<Undoable>,
    pub price: Price,
    /// Whether the undo would count as a sale, for a challenge.
    pub is_sale: bool,
}

pub fn preview(world: &World, player: u8) -> UndoPreview {
    let History(entries) = world.resource();
    let mut preview = UndoPreview::default();
    let Some(last) = entries.iter().rposition(|entry| entry.author.player == player) else {
        return preview;
    };
    let author = entries[last].author;
    let first = if author.stroke.is_some() { 0 } else { last };
    let mut waiting =
        world.resource::<WaitingBuilds>().iter().rev().filter(|build| build.author == author);
    for index in (first..=last).rev() {
        let entry = &entries[index];
        if entry.author != author || is_overtaken(world, index) {
            continue;
        }
        let now = |then: &Tower| standing(world, then).map(|entity| tower(world, entity));
        let change =
            |then: &Tower, change: TowerChange| Undoable::Change { at: then.area.corner, change };
        preview.steps.extend(match &entry.change {
            Change::Built(then) => now(then).map(|_| {
                Undoable::Build(BuildSite { kind: then.kind, area: then.area, facing: then.facing })
            }),
            Change::Waiting => waiting.next().map(|build| Undoable::Build(build.site)),
            Change::Sold { tower, .. } => Some(change(tower, TowerChange::Sell)),
            Change::Upgraded(then) => now(then).map(|now| {
                let is_fork =
                    world.resource::<Setup>().rules[now.kind].rank(now.level) != now.level;
                change(then, if is_fork { TowerChange::Fork } else { TowerChange::Upgrade })
            }),
            Change::Adjusted(then) => now(then).map(|now| change(then, now.adjustment_from(then))),
        });
        if let Change::Built(then) | Change::Upgraded(then) = &entry.change {
            preview.is_sale |= now(then).is_some()
                && world.resource::<Waves>().has_started()
                && !is_free_to_undo(world, entry);
        }
        let price = price_of(world, entry);
        preview.price.gold += price.gold;
        preview.price.loss += price.loss;
    }
    preview.steps.reverse();
    preview
}
