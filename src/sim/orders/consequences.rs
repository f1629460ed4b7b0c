//! Watching whether a fresh build, upgrade or sale has any effect on the creeps, after which undoing it
//! is no longer free.

use bevy::prelude::*;

use super::history::{Change, Effect, History, UndoRecord};
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::reactions::Reactions;
use crate::sim::state::setup::Setup;
use crate::sim::towers::tower::Towers;
use crate::sim::{GameStatus, Tower};

pub fn is_watching(world: &World) -> bool {
    world.resource::<Reactions>().is_watched
}

pub fn start_watching(
    mut reactions: ResMut<Reactions>,
    history: Res<History>,
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let mut unfelt = history.0.iter().rev().filter(|entry| entry.effect != Effect::Felt);
    let is_watched = unfelt.any(|entry| entry.is_fresh(status.tick, &setup.rules));
    *reactions = Reactions { is_watched, ..default() };
}

pub fn note_effects(
    mut history: ResMut<History>,
    (reactions, creep_index): (Res<Reactions>, Res<CreepIndex>),
    (index, towers): (Res<Towers>, Query<&Tower>),
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let rules = &setup.rules;
    let is_at_work = |tower: &Tower| {
        let Tower { area, kind, .. } = *tower;
        let mut neighbours = area.ring().filter_map(|cell| towers.get(index.at(cell)?).ok());
        let boosts = tower.weapon(rules).is_some_and(|weapon| weapon.boost().0 > 0);
        boosts && neighbours.any(Tower::is_in_action)
            || rules[kind].belt
                && creep_index.spatial_grid.among(area.corner, area.corner).next().is_some()
            || tower.is_holding(rules)
    };
    let fresh = history.0.iter_mut().filter(|entry| entry.is_fresh(status.tick, rules));
    for UndoRecord { change, effect, .. } in fresh.filter(|entry| entry.effect != Effect::Felt) {
        match change {
            Change::Built(_) if reactions.has_heard => *effect = Effect::Heard,
            // An opening draws creeps on even if that is straight ahead, where they would have turned.
            Change::Sold { .. } if reactions.has_heard => *effect = Effect::Felt,
            _ => {}
        }
        let standing = change.tower().and_then(|then| towers.get(index.entity(then.id)?).ok());
        if *effect == Effect::Heard && reactions.has_turned || standing.is_some_and(is_at_work) {
            *effect = Effect::Felt;
        }
    }
}
