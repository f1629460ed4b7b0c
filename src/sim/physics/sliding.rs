//! One tick of a slide: friction, conveyors, walls, pits and other creeps.

use bevy::prelude::*;

use super::Battlefield;
use crate::grid::{Facing, Fixed, Point};
use crate::level::Tile;
use crate::sim::creeps::bodies::{Body, CreepRef};
use crate::sim::creeps::locomotion::Tumble;
use crate::sim::creeps::search::square;
use crate::sim::{Event, Locomotion};
use crate::units::{TICKS_PER_SECOND, UNIT_MASS};

/// How close a sliding creep's middle comes to a wall.
const RADIUS: Fixed = Fixed::ratio(1, 4);
/// Two creeps touch when their middles are this close.
const CONTACT: Fixed = Fixed::ratio(6, 10);

impl Battlefield<'_, '_> {
    /// Slides a creep for one tick. The creeps tested for a collision are subtracted from `contacts`.
    pub(super) fn slide(&mut self, entity: Entity, contacts: &mut usize) {
        let (Body { creep, position, locomotion, .. }, creep_index) = self.bodies.get_mut(entity);
        let Locomotion::Tumbling(tumble) = &mut *locomotion else { return };
        let Tumble { walk, velocity, credit, .. } = &mut **tumble;
        let field = walk.field(&self.fields);
        let (level, rules, graph) = (&self.setup.level, &self.setup.rules, field.graph());
        let (start, credit) = (position.now.cell(), *credit);
        creep.lose_a_tick();

        let mut crash = Fixed::ZERO;
        for facing in Facing::ALL {
            let speed = facing.part_of(*velocity);
            // After a bounce, the creep does not move back until the next tick.
            if speed <= Fixed::ZERO || crash > Fixed::ZERO {
                continue;
            }
            let ahead = (position.now + facing.times(speed + RADIUS)).cell();
            let is_pit: bool = level.map.tile(ahead) == Tile::Pit;
            if ahead == position.now.cell() || is_pit && creep.can_fall(rules) {
                position.now = position.now + facing.times(speed);
            } else if !graph.is_open(ahead) {
                *velocity = *velocity - facing.times(speed.scaled(5, 4));
                crash = speed;
                if is_pit && speed >= rules.physics.least_knock.0 {
                    self.events.push(Event::HeldOn { at: position.now });
                }
            } else {
                let state = walk.state_at(ahead, graph);
                if field.is_dead_end(state) || !creep.can_be_set_back(field.distance(state), rules)
                {
                    *velocity = *velocity - facing.times(speed);
                } else {
                    position.now = position.now + facing.times(speed);
                }
            }
            walk.state = walk.state_at(position.now.cell(), graph);
            // A pit, an exit or an active pad stops the creep.
            if !graph.is_open(position.now.cell()) || !graph.can_walk_off(walk.state) {
                *velocity = Point::default();
            }
        }

        let (at, moving) = (position.now, *velocity);
        let susceptibility = creep.susceptibility(rules);
        let flow = level.terrain.flow(graph.ground(at.cell()));
        let drift = flow.map_or(Point::default(), |facing| {
            facing.times(rules.physics.belt.0.scaled(susceptibility, 100))
        });
        velocity.advance(drift, rules.physics.friction.0.scaled(1, TICKS_PER_SECOND as i32));
        let tile = level.map.tile(at.cell());
        if tile == Tile::Pit {
            return self.hurt(&[entity], u32::MAX, credit);
        }
        let (mass, least) = (rules[creep.kind].mass, rules.physics.least_knock.0);
        let is_launched = tile == Tile::Ramp
            && at.cell() != start
            && moving.length() >= rules.physics.belt.0.scaled(1, 2);
        if susceptibility == 0 || *velocity == drift && creep.stun == 0 && !is_launched {
            creep.stun = 0;
            walk.goal = at;
            walk.waiting = false;
            creep.count_setback(field.distance(walk.state), rules);
            *locomotion = Locomotion::Walking(walk.clone());
            creep_index.tumbling.remove(&creep.id);
        } else if is_launched {
            self.take_off(entity, moving);
        } else if moving.length() >= least && *contacts > 0 {
            let (first, last) = square(CONTACT, at);
            *contacts =
                contacts.saturating_sub(creep_index.spatial_grid.among(first, last).count());
            self.collide(entity, mass);
        }
        if crash >= least {
            self.hurt(&[entity], self.impact(mass, crash), credit);
            self.events.push(Event::Knocked { at });
        }
    }

    /// Collides a creep with the nearest one that it is closing on. They part at half their closing speed.
    fn collide(&mut self, entity: Entity, mass: u64) {
        let CreepRef { position, locomotion: Locomotion::Tumbling(tumble), .. } =
            self.bodies.get(entity)
        else {
            return;
        };
        let (at, velocity, credit) = (position.now, tumble.velocity, tumble.credit);
        let meeting = |&CreepRef { position, locomotion, .. }: &CreepRef| {
            let theirs = if let Locomotion::Tumbling(tumble) = locomotion {
                tumble.velocity
            } else {
                Point::default()
            };
            let normal = if position.now == at { velocity } else { position.now - at };
            (normal, (velocity - theirs).along(normal))
        };
        let is_struck = |other: &CreepRef| {
            other.is_grounded() && meeting(other).1 >= self.setup.rules.physics.least_knock.0
        };
        let Some(&other) = self.bodies.nearest(at, CONTACT, 1, is_struck).first() else { return };

        let (normal, closing) = meeting(&self.bodies.get(other));
        let other_mass = self.setup.rules[self.bodies.get(other).creep.kind].mass;
        let share = |mass_beside: u64| {
            normal
                .with_length(closing.scaled(3 * mass_beside as i32, 2 * (mass + other_mass) as i32))
        };
        let damage = self.impact(mass * other_mass / (mass + other_mass), closing);
        self.topple(entity, credit, |velocity| velocity - share(other_mass));
        self.topple(other, credit, |velocity| velocity + share(mass));
        self.hurt(&[entity, other], damage, credit);
        self.events.push(Event::Knocked { at: at + normal.scaled(1, 2) });
    }

    /// The damage from stopping `mass` from `speed`.
    fn impact(&self, mass: u64, speed: Fixed) -> u32 {
        let momentum = mass * speed.0 as u64 * u64::from(TICKS_PER_SECOND);
        let unit = UNIT_MASS * Fixed::ONE.0 as u64;
        ((momentum * u64::from(self.setup.rules.physics.impact) + unit / 2) / unit) as u32
    }
}
