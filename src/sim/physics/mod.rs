//! Creeps that are off their feet: sliding, colliding, flying and falling.
//!
//! A slide goes one axis at a time and less than a cell in a tick, so it cannot tunnel or slip between
//! corners. A throw has its landing checked as it starts. Flyers and raiders can be hurt but not moved.

mod sliding;
mod throwing;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::creeps::bodies::{Bodies, CreepRef};
use super::creeps::creep_index::CreepIndex;
use super::state::event::Events;
use super::state::heat::Heat;
use super::state::setup::Setup;
use super::towers::tower::Towers;
use super::{CreepId, Locomotion, Tower, TowerId};
use crate::field::FlowFields;
use crate::grid::{Fixed, Point};
use crate::units::UNIT_MASS;

/// The longest slide in a tick: less than half a cell, with a creep's radius to spare.
pub(super) const TOP_SPEED: Fixed = Fixed::ratio(45, 100);

/// The most creeps that are tested for collisions in a tick. Beyond that, sliding creeps pass through
/// the others, or the cost would grow with the square of their number.
const MAX_CONTACTS: usize = 4096;

/// The creeps, and everything needed to move and damage them.
#[derive(SystemParam)]
pub(super) struct Battlefield<'w, 's> {
    pub bodies: Bodies<'w, 's>,
    pub towers: Query<'w, 's, &'static mut Tower>,
    pub events: ResMut<'w, Events>,
    pub fields: Single<'w, 's, &'static FlowFields>,
    pub setup: Res<'w, Setup>,
    pub index: Res<'w, Towers>,
    heat: ResMut<'w, Heat>,
}

impl Battlefield<'_, '_> {
    /// Whether machines can move a creep. One on an exit or an active pad is about to leave, so they cannot.
    pub fn is_movable(&self, found: &CreepRef) -> bool {
        let Some(walk) = found.locomotion.walk() else { return false };
        let graph = walk.field(&self.fields).graph();
        found.is_grounded()
            && found.creep.health > 0
            && found.creep.susceptibility(&self.setup.rules) > 0
            && found
                .locomotion
                .footing(graph, found.position)
                .is_some_and(|state| graph.can_walk_off(state))
    }

    /// All damage is done here.
    pub fn hurt(&mut self, victims: &[Entity], damage: u32, credit: Option<TowerId>) {
        let mut tower = credit.and_then(|id| self.towers.get_mut(self.index.entity(id)?).ok());
        for &entity in victims.iter().filter(|_| damage > 0) {
            let (body, creep_index) = self.bodies.get_mut(entity);
            let was_wounded = body.creep.is_wounded();
            let lost = body.creep.wound(damage, &self.setup.rules);
            if lost == 0 {
                continue;
            }
            *self.heat.entry(body.position.now.cell()).or_default() += u64::from(lost);
            if body.creep.health == 0 {
                creep_index.dying.push((body.creep.id, entity));
            } else if !was_wounded {
                creep_index.wounded.insert(entity, body.creep.id);
            }
            if let Some(tower) = &mut tower {
                tower.credit(lost, body.creep);
            }
        }
    }

    /// This creep's velocity from a shove that would give a creep of mass 1 the velocity `force`.
    pub fn response(&self, entity: Entity, force: Point) -> Point {
        let (creep, rules) = (self.bodies.get(entity).creep, &self.setup.rules);
        force.scaled(
            creep.susceptibility(rules) * UNIT_MASS as i32,
            100 * rules[creep.kind].mass as i32,
        )
    }

    /// Takes a creep off its feet, if it can be moved, and changes its velocity.
    pub fn topple(
        &mut self,
        entity: Entity,
        credit: Option<TowerId>,
        change: impl FnOnce(Point) -> Point,
    ) {
        if !self.is_movable(&self.bodies.get(entity)) {
            return;
        }
        let (mut body, creep_index) = self.bodies.get_mut(entity);
        if body.knock_over(self.fields.board()) {
            creep_index.tumbling.insert(body.creep.id, entity);
        }
        if let Locomotion::Tumbling(tumble) = body.locomotion {
            let velocity = change(tumble.velocity);
            tumble.velocity = if velocity.length() > TOP_SPEED {
                velocity.with_length(TOP_SPEED)
            } else {
                velocity
            };
            tumble.credit = credit.or(tumble.credit);
        }
    }
}

pub(super) fn is_any_tumbling(world: &World) -> bool {
    let CreepIndex { tumbling, on_ramps, .. } = world.resource();
    !tumbling.is_empty() || !on_ramps.is_empty()
}

/// Moves the tumbling creeps, in the order of release, since each can knock the next.
pub(super) fn tumble(mut battlefield: Battlefield) {
    let on_ramps: Vec<Entity> = std::mem::take(&mut battlefield.bodies.creep_index.on_ramps);
    let driven =
        on_ramps.into_iter().map(|entity| battlefield.bodies.get(entity)).filter(|found| {
            matches!(found.locomotion, Locomotion::Walking(_))
                && battlefield.belt_onto_ramp(found.position).is_some()
        });
    let tumbling =
        battlefield.bodies.creep_index.tumbling.iter().map(|(&id, &entity)| (id, entity));
    let mut moving: Vec<(CreepId, Entity)> =
        tumbling.chain(driven.map(|found| (found.creep.id, found.entity))).collect();
    moving.sort();
    let mut contacts = MAX_CONTACTS;
    for (_, entity) in moving {
        let found = battlefield.bodies.get(entity);
        match found.locomotion {
            locomotion if locomotion.is_airborne() => battlefield.fly(entity),
            Locomotion::Tumbling(_) => battlefield.slide(entity, &mut contacts),
            _ => {
                let speed = battlefield.setup.rules.physics.belt.0;
                let drive =
                    battlefield.belt_onto_ramp(found.position).map(|facing| facing.times(speed));
                battlefield.take_off(entity, drive.unwrap_or_default());
            }
        }
        let (body, creep_index) = battlefield.bodies.get_mut(entity);
        creep_index.spatial_grid.update(entity, body.position.now.cell(), body.creep.to_go);
    }
}
