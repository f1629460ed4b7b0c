//! Watching whether a fresh build, upgrade or sale has any effect on the creeps, after which undoing it
//! is no longer free.

use bevy::prelude::*;

use super::creep_index::CreepIndex;
use super::history::{Change, Effect, Entry, History};
use super::restless::FARTHEST_KNOWN;
use super::setup::Setup;
use super::tower::Towers;
use super::{GameStatus, Tower};

/// A distance that is off by less than this, in the field's units, is put down to rounding.
const TOLERANCE: u32 = 20;

/// How the creeps on the ground have reacted in this tick.
#[derive(Resource, Clone, Copy, Default)]
pub(super) struct Reactions {
    /// Whether any change is fresh, and has yet to be felt. If not, the reactions do not matter.
    pub is_watched: bool,
    /// A creep has found its route longer or shorter than it was.
    pub has_heard: bool,
    /// A creep has taken a new heading, or has stopped.
    pub has_turned: bool,
}

/// Whether a creep that expected one distance to go, and finds another, has had news of a change.
pub(super) const fn is_news(expected: u32, found: u32) -> bool {
    (expected < FARTHEST_KNOWN) & (expected.abs_diff(found) > TOLERANCE)
}

pub(super) fn start_watching(
    mut reactions: ResMut<Reactions>,
    history: Res<History>,
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let mut unfelt = history.0.iter().rev().filter(|entry| entry.effect != Effect::Felt);
    let is_watched = unfelt.any(|entry| entry.is_fresh(status.tick, &setup.rules));
    *reactions = Reactions { is_watched, ..default() };
}

pub(super) fn note_effects(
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
    for Entry { change, effect, .. } in fresh.filter(|entry| entry.effect != Effect::Felt) {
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
