//! Creeps that are off their feet: sliding, colliding, flying and falling.
//!
//! A slide goes one axis at a time and less than a cell in a tick, so it cannot tunnel or slip between
//! corners. A throw has its landing checked as it starts. Flyers and raiders can be hurt but not moved.

mod sliding;
mod throwing;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::crowd::Crowd;
use super::event::Events;
use super::gait::Tumble;
use super::setup::Setup;
use super::tower::Towers;
use super::{Creep, CreepId, Gait, Position, Tower, TowerId};
use crate::field::FlowField;
use crate::grid::{Fixed, Point};
use crate::level::UNIT_MASS;

/// In a tick. It is less than half a cell, with a body's radius to spare.
const TOP_SPEED: Fixed = Fixed::ratio(45, 100);

/// The creeps, and all that it takes to knock them about.
#[derive(SystemParam)]
pub(super) struct Arena<'w, 's> {
    pub bodies:
        Query<'w, 's, (Entity, &'static mut Creep, &'static mut Position, &'static mut Gait)>,
    pub towers: Query<'w, 's, (Entity, &'static mut Tower)>,
    pub crowd: Res<'w, Crowd>,
    pub events: ResMut<'w, Events>,
    pub field: Single<'w, 's, &'static FlowField>,
    pub setup: Res<'w, Setup>,
    index: Res<'w, Towers>,
    reach: Local<'s, throwing::Reach>,
}

impl Arena<'_, '_> {
    pub fn body(&self, entity: Entity) -> (&Creep, &Position, &Gait) {
        let (_, creep, position, gait) =
            self.bodies.get(entity).expect("creeps are removed only later in the tick");
        (creep, position, gait)
    }

    /// The living creeps within `radius` that `wanted` accepts: the nearest `most`, nearest first.
    pub fn near(
        &self,
        centre: Point,
        radius: Fixed,
        most: usize,
        wanted: impl Fn(Entity) -> bool,
    ) -> Vec<Entity> {
        // The index was made before those that tumble had moved.
        let seen = self.crowd.within(radius + TOP_SPEED, centre).filter_map(|seen| {
            let (creep, position, _) = self.body(seen.entity);
            let is_near = creep.health > 0 && position.now.is_within(radius, centre);
            (is_near && wanted(seen.entity))
                .then(|| (position.now.distance_squared(centre), creep.id, seen.entity))
        });
        let mut found: Vec<(i64, CreepId, Entity)> = seen.collect();
        found.sort_unstable();
        found.into_iter().take(most).map(|(.., entity)| entity).collect()
    }

    pub fn is_grounded(&self, entity: Entity) -> bool {
        !self.body(entity).2.is_airborne()
    }

    /// A creep on an exit or an active pad is as good as gone, so it is left alone.
    pub fn is_movable(&self, entity: Entity) -> bool {
        let ((creep, position, gait), graph) = (self.body(entity), self.field.graph());
        !gait.is_airborne()
            && creep.health > 0
            && creep.give(&self.setup.rules) > 0
            && gait.footing(graph, position).is_some_and(|state| graph.can_walk_off(state))
    }

    pub fn hurt(&mut self, entity: Entity, damage: u32, credit: Option<TowerId>) {
        let Ok((_, mut creep, ..)) = self.bodies.get_mut(entity) else { return };
        let lost = if damage > 0 { creep.wound(damage, &self.setup.rules) } else { 0 };
        if let Some((_, mut tower)) =
            credit.and_then(|id| self.towers.get_mut(self.index.entity(id)?).ok())
        {
            tower.credit(lost, &creep);
        }
    }

    /// What a shove that would give a creep of mass 1 the velocity `force` gives this one.
    pub fn response(&self, entity: Entity, force: Point) -> Point {
        let (creep, rules) = (self.body(entity).0, &self.setup.rules);
        force.scaled(creep.give(rules) * UNIT_MASS as i32, 100 * rules[creep.kind].mass as i32)
    }

    /// Takes a creep off its feet, if it can be moved, and changes its velocity.
    pub fn topple(
        &mut self,
        entity: Entity,
        credit: Option<TowerId>,
        change: impl FnOnce(Point) -> Point,
    ) {
        if !self.is_movable(entity) {
            return;
        }
        let Ok((_, _, position, mut gait)) = self.bodies.get_mut(entity) else { return };
        if let Gait::Walking(walk) = &*gait {
            let mut walk = walk.clone();
            walk.state = walk.state_at(position.now.cell(), self.field.graph());
            *gait = Gait::Tumbling(Box::new(Tumble {
                walk,
                velocity: Point::default(),
                air: None,
                credit,
            }));
        }
        if let Gait::Tumbling(tumble) = &mut *gait {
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

/// They go in the order of release, since each can knock the next.
pub(super) fn tumble(mut arena: Arena) {
    let moving = arena.bodies.iter().filter(|(_, _, position, gait)| match gait {
        Gait::Tumbling(_) => true,
        Gait::Walking(_) => arena.belt_onto_ramp(position).is_some(),
        Gait::Flying { .. } | Gait::Raiding { .. } => false,
    });
    let mut moving: Vec<(CreepId, Entity)> =
        moving.map(|(entity, creep, ..)| (creep.id, entity)).collect();
    moving.sort_unstable();
    for (_, entity) in moving {
        match arena.body(entity) {
            (_, _, gait) if gait.is_airborne() => arena.fly(entity),
            (_, _, Gait::Tumbling(_)) => arena.slide(entity),
            (_, position, _) => {
                let speed = arena.setup.rules.physics.belt.0;
                let drive = arena.belt_onto_ramp(position).map(|facing| facing.times(speed));
                arena.take_off(entity, drive.unwrap_or_default());
            }
        }
    }
}
