//! Keeping a large crowd in memory in the order of its place on the board, so that creeps that are looked at
//! together share cache lines and pages.
//!
//! Bevy cannot sort a table, so creeps trade entities. A creep's `Entity` is therefore good for one tick, and
//! only its [`CreepId`](crate::sim::CreepId) lasts. A creep that has a component of its own keeps its entity.

use bevy::ecs::archetype::Archetypes;
use bevy::ecs::component::Components;
use bevy::ecs::entity::Entities;
use bevy::prelude::*;

use super::creep_index::{CreepBundle, CreepIndex};
use super::glide::Glide;
use super::record::CreepRecord;
use crate::grid::Cell;
use crate::sim::state::setup::Setup;
use crate::sim::{Creep, GameStatus, Locomotion, Position};

/// How many creeps are put in order at once.
const WINDOW: usize = 4096;
/// A smaller crowd fits in the cache as it is.
const MIN_CROWD: usize = 4 * WINDOW;
/// Each window is looked at about this often, in ticks.
const ROUND: usize = 256;
/// Two creeps that are more than this many cells apart are not neighbours.
const NEAR: i32 = 4;

type Parts<'a> = (
    Entity,
    &'a mut Creep,
    &'a mut Position,
    &'a mut Locomotion,
    &'a mut Glide,
    &'a mut CreepRecord,
);

pub fn is_crowded(world: &World) -> bool {
    world.resource::<CreepIndex>().count() >= MIN_CROWD
}

pub fn regroup(
    mut crowd: Query<Parts>,
    mut creep_index: ResMut<CreepIndex>,
    (locations, archetypes, components): (&Entities, &Archetypes, &Components),
    (status, setup): (Res<GameStatus>, Res<Setup>),
) {
    let usual_count = CreepBundle::get_component_ids(components).count();
    let is_plain = |entity: Entity| {
        let location = locations.get_spawned(entity);
        location.is_ok_and(|at| archetypes[at.archetype_id].component_count() == usual_count)
    };
    let tables = crowd.contiguous_iter_mut().expect("the components are kept in tables");
    for (entities, mut creeps, mut positions, mut locomotions, mut glides, mut records) in tables {
        let Some(first) = due_window(entities.len(), status.tick) else { continue };
        let rows = first..first + WINDOW;
        let entities = &entities[rows.clone()];
        let creeps = &mut creeps.bypass_change_detection()[rows.clone()];
        let positions = &mut positions.bypass_change_detection()[rows.clone()];
        let Some(order) = better_order(creeps, positions) else { continue };
        if !entities.iter().copied().all(is_plain) {
            continue;
        }
        let locomotions = &mut locomotions.bypass_change_detection()[rows.clone()];
        arrange(creeps, &order);
        arrange(positions, &order);
        arrange(locomotions, &order);
        arrange(&mut glides.bypass_change_detection()[rows.clone()], &order);
        arrange(&mut records.bypass_change_detection()[rows], &order);
        for (row, &entity) in entities.iter().enumerate() {
            creep_index.vacate(entity);
            let parts = (&creeps[row], &positions[row], &locomotions[row]);
            creep_index.enter(entity, parts, &setup.rules);
        }
    }
}

/// The first row of the window whose turn it is.
fn due_window(rows: usize, tick: u64) -> Option<usize> {
    if rows < MIN_CROWD {
        return None;
    }
    let windows = rows / WINDOW;
    let pause = (ROUND / windows).max(1) as u64;
    tick.is_multiple_of(pause).then(|| (tick / pause % windows as u64) as usize * WINDOW)
}

/// The rows in a new order, if that is much better than the one they have.
fn better_order(creeps: &[Creep], positions: &[Position]) -> Option<Vec<usize>> {
    let cell = |row: usize| positions[row].now.cell();
    let is_gap = |a: Cell, b: Cell| (a.x - b.x).abs().max((a.y - b.y).abs()) > NEAR;
    let gaps = |order: &[usize]| {
        order.windows(2).filter(|pair| is_gap(cell(pair[0]), cell(pair[1]))).count()
    };
    let mut order = Vec::from_iter(0..creeps.len());
    let before = gaps(&order);
    if before < order.len() / 4 {
        return None;
    }
    // Creeps of one kind keep pace with each other, so they stay together for longer.
    order.sort_by_cached_key(|&row| (creeps[row].kind, cell(row).y / NEAR, cell(row).x));
    (2 * gaps(&order) < before).then_some(order)
}

fn arrange<T: Clone>(column: &mut [T], order: &[usize]) {
    let old = column.to_vec();
    for (slot, &row) in column.iter_mut().zip(order) {
        slot.clone_from(&old[row]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{CreepId, Simulation};

    #[derive(Component)]
    struct Name(CreepId);

    #[test]
    fn a_crowd_is_regrouped_unless_its_creeps_have_components_of_their_own() {
        let [mut plain, mut named] = [(); 2].map(|()| Simulation::with_streams(4500));
        for _ in 0..400 {
            let world = named.world_mut();
            let mut unnamed = world.query_filtered::<(Entity, &Creep), Without<Name>>();
            let names = unnamed.iter(world).map(|(entity, creep)| (entity, Name(creep.id)));
            let names = Vec::from_iter(names);
            world.insert_batch(names);
            plain.tick();
            named.tick();
        }
        let changes_of_stream = |game: &Simulation| {
            let rows = Vec::from_iter(game.creeps().map(|(_, position, _)| position.now.cell().y));
            rows.windows(2).filter(|pair| pair[0] != pair[1]).count()
        };
        assert!(5 * changes_of_stream(&plain) < changes_of_stream(&named));
        assert_eq!(plain.snapshot(), named.snapshot());
        let world = named.world_mut();
        assert!(
            world.query::<(&Creep, &Name)>().iter(world).all(|(creep, name)| creep.id == name.0)
        );
    }
}
