//! Healers mending the creeps around them.

use std::collections::BTreeMap;

use bevy::ecs::entity::{Entities, EntityIndex};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::healer_tree::HealerTree;
use crate::grid::{Cell, Point};
use crate::level::{CreepKind, Rules};
use crate::sim::GameStatus;
use crate::sim::creeps::bodies::{Bodies, Body, CreepRef};
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::search::square;
use crate::sim::movement::threads::Threads;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;

/// Enough to be worth waking a thread for.
const WOUNDED_IN_A_CHUNK: usize = 1024;
/// This many of a cell's healers are looked at one by one. If there are more, they are sorted into trees.
const HEALERS_TRIED_SINGLY: usize = 8;

pub fn has_healers(world: &World) -> bool {
    world.resource::<CreepIndex>().spatial_grid.has_healers()
}

/// Once a second, each wounded creep is healed by the strongest other healer in range. Heals do not stack.
/// The wounded take turns, so that the work is spread over the ticks.
pub fn heal(
    mut bodies: Bodies,
    entities: &Entities,
    mut events: ResMut<Events>,
    (status, setup, threads): (Res<GameStatus>, Res<Setup>, Res<Threads>),
) {
    let (due, mut cures) = (bodies.creep_index.wounded.due(status.tick), Vec::new());
    threads.share(
        due.chunks(WOUNDED_IN_A_CHUNK),
        |chunk| find_cures(chunk, entities, &bodies, &setup.rules),
        |found| cures.extend(found),
    );
    for (entity, share) in cures {
        let (Body { creep, position, .. }, creep_index) = bodies.get_mut(entity);
        let gain = (u64::from(creep.full_health) * u64::from(share)).div_ceil(100) as u32;
        creep.health = creep.health.saturating_add(gain).min(creep.full_health);
        events.push(Event::Healed { at: position.now });
        if !creep.is_wounded() {
            creep_index.wounded.remove(entity);
        }
    }
}

/// The wounded that have a healer in range, each with the per cent of its full health that it gains.
fn find_cures(
    wounded: &[EntityIndex],
    entities: &Entities,
    bodies: &Bodies,
    rules: &Rules,
) -> Vec<(Entity, u8)> {
    let kinds = rules.creeps.iter().filter_map(|creep| creep.heals.as_ref());
    let widest = kinds.clone().map(|healing| healing.range).max().unwrap_or_default();
    let utmost = kinds.map(|healing| healing.share).max();
    let (view, mut cures) = (bodies.viewer(), Vec::new());
    let mut piles: HashMap<Cell, Vec<(CreepKind, HealerTree)>> = HashMap::new();
    // Listing all the wounded before searching for any lets their cache misses overlap.
    let wounded = wounded.iter().map(|&index| view(entities.resolve_from_index(index)));
    let living = wounded.filter(|found| found.creep.health > 0);
    for (entity, at) in Vec::from_iter(living.map(|found| (found.entity, found.position.now))) {
        let ((first, last), mut best) = (square(widest, at), None);
        'search: for (cell, mut healers) in
            bodies.creep_index.spatial_grid.healers_among(first, last)
        {
            for other in healers.by_ref().take(HEALERS_TRIED_SINGLY) {
                let healer = view(other);
                let healing = rules[healer.creep.kind].heals.as_ref().filter(|_| other != entity);
                let offer =
                    healing.filter(|healing| healer.position.now.is_within(healing.range, at));
                best = best.max(offer.map(|healing| healing.share));
                if best == utmost {
                    break 'search;
                }
            }
            let Some(next) = healers.next() else { continue };
            let rest = [next].into_iter().chain(healers).map(view);
            for (kind, tree) in piles.entry(cell).or_insert_with(|| trees_by_kind(rest)) {
                if let Some(healing) = &rules[*kind].heals
                    && Some(healing.share) > best
                    && tree.reaches(entity, at, healing.range)
                {
                    best = Some(healing.share);
                }
            }
        }
        cures.extend(best.map(|share| (entity, share)));
    }
    cures
}

fn trees_by_kind<'a>(healers: impl Iterator<Item = CreepRef<'a>>) -> Vec<(CreepKind, HealerTree)> {
    let mut kinds: BTreeMap<CreepKind, Vec<(Entity, Point)>> = BTreeMap::new();
    for healer in healers {
        kinds.entry(healer.creep.kind).or_default().push((healer.entity, healer.position.now));
    }
    kinds.into_iter().map(|(kind, healers)| (kind, HealerTree::new(healers))).collect()
}
