//! Throwing creeps through the air, from a catapult or off a ramp.

use bevy::prelude::*;

use super::Battlefield;
use crate::grid::{Cell, Direction, Facing, Fixed, Point};
use crate::level::Tile;
use crate::sim::creeps::bodies::{Body, CreepRef};
use crate::sim::creeps::locomotion::Air;
use crate::sim::{Event, Locomotion, Position, TowerId};
use crate::units::UNIT_MASS;

/// The upward speed lost in a tick: about 15 cells per second squared.
const GRAVITY: Fixed = Fixed(270);
/// A flight takes this many ticks, and this many more for each cell.
const HANG: (u32, u32) = (45, 3);
/// A ramp throws a fast creep at most this many times as far as one that a conveyor drives.
const MAX_RAMP_FACTOR: i32 = 2;
/// During repair, a creep may land where a search of this many states finds a path back to its own cell.
const WAY_BACK: usize = 1024;

impl Air {
    /// For drawing: the creep's height in cells, `ticks` ticks ago.
    pub fn height_before(&self, ticks: f32) -> f32 {
        self.height.cells() - ticks * (self.rise.cells() + GRAVITY.cells() * (ticks + 1.0) / 2.0)
    }
}

impl Battlefield<'_, '_> {
    /// Whether a creep may come down on `cell`: in a pit that it cannot keep out of, or where it has a route and time to walk it.
    pub fn can_land(&self, entity: Entity, cell: Cell) -> bool {
        let CreepRef { creep, position, locomotion, .. } = self.bodies.get(entity);
        let Some(walk) = locomotion.walk().filter(|_| self.fields.board().is_open(cell)) else {
            return self.setup.level.map.tile(cell) == Tile::Pit
                && creep.can_fall(&self.setup.rules);
        };
        let field = walk.field(&self.fields);
        let graph = field.graph();
        let state = walk.state_at(cell, graph);
        // The creep's own cell always has a route, so a path back to it is enough.
        let leads_back = || {
            locomotion
                .footing(graph, position)
                .is_some_and(|own| graph.leads_to(state, own, WAY_BACK))
        };
        creep.can_be_set_back(field.distance(state), &self.setup.rules)
            && (field.vouches_for(state) || field.is_repairing() && leads_back())
    }

    /// The farthest cell on the way to `goal` at which a creep may land, other than its own.
    pub fn landing_towards(&self, entity: Entity, goal: Point) -> Option<Cell> {
        let from = self.bodies.get(entity).position.now;
        let halves = 2 * from.distance(goal).0 / Fixed::ONE.0 + 1;
        let cells =
            (1..=halves).rev().map(|half| (from + (goal - from).scaled(half, halves)).cell());
        cells.take_while(|&cell| cell != from.cell()).find(|&cell| self.can_land(entity, cell))
    }

    /// The cell farthest back along a creep's route, within `reach`, at which it may come down.
    pub fn landing_back_along_route(&self, entity: Entity, reach: Fixed) -> Option<Cell> {
        let (found, graph) = (self.bodies.get(entity), self.fields.board());
        let (walk, from) = (found.locomotion.walk()?, found.position.now);
        let field = walk.field(&self.fields);
        let behind = field
            .route(walk.origin)
            .take_while(|&state| field.distance(state) > Some(found.to_go()));
        behind
            .filter(|&state| graph.colour(state) == graph.colour(walk.state))
            .map(|state| graph.cell(state))
            .filter(|&cell| cell != from.cell() && Point::centre(cell).is_within(reach, from))
            .find(|&cell| self.can_land(entity, cell))
    }

    /// `cell` must have passed [`can_land`](Self::can_land).
    pub fn throw(
        &mut self,
        entity: Entity,
        cell: Cell,
        (damage, splash): (u32, Fixed),
        credit: Option<TowerId>,
    ) {
        self.topple(entity, credit, |velocity| velocity);
        let (Body { position, locomotion, .. }, creep_index) = self.bodies.get_mut(entity);
        let Locomotion::Tumbling(tumble) = &mut *locomotion else { return };
        let landing = Point::centre(cell) + tumble.walk.lane.offset().scaled(2, 5);
        let left =
            HANG.0 + (HANG.1 as i32 * position.now.distance(landing).0 / Fixed::ONE.0) as u32;
        tumble.walk.state = tumble.walk.state_at(cell, self.fields.board());
        tumble.velocity = (landing - position.now).scaled(1, left as i32);
        let rise = GRAVITY.scaled(left as i32 - 1, 2);
        tumble.air = Some(Air { landing, height: Fixed::ZERO, rise, left, damage, splash });
        creep_index.spatial_grid.set_airborne(entity, true);
        self.events.push(Event::Thrown { from: position.now });
    }

    /// The conveyor's direction, if a conveyor has just driven this walker onto a ramp.
    pub(super) fn belt_onto_ramp(&self, position: &Position) -> Option<Facing> {
        let (from, to) = (position.before.cell(), position.now.cell());
        if from == to || self.setup.level.map.tile(to) != Tile::Ramp {
            return None;
        }
        let flow = self.setup.level.terrain.flow(self.fields.board().ground(from));
        flow.filter(|facing| Direction::between(from, to) == Some(facing.direction()))
    }

    /// Launches a creep off a ramp. A faster or lighter creep flies farther.
    pub(super) fn take_off(&mut self, entity: Entity, velocity: Point) {
        let (found @ CreepRef { creep, position, .. }, rules) =
            (self.bodies.get(entity), &self.setup.rules);
        let (belt, mass) = (rules.physics.belt.0, rules[creep.kind].mass.max(UNIT_MASS));
        let speed = velocity.length().clamp(belt, belt.scaled(MAX_RAMP_FACTOR, 1));
        let distance = rules
            .physics
            .ramp
            .scaled(speed.0, belt.0.max(1))
            .scaled(UNIT_MASS as i32 * creep.susceptibility(rules), 100 * mass as i32);
        let goal = Point::centre(position.now.cell()) + velocity.with_length(distance);
        if self.is_movable(&found)
            && let Some(cell) = self.landing_towards(entity, goal)
        {
            self.throw(entity, cell, (0, Fixed::ZERO), None);
        }
    }

    pub(super) fn fly(&mut self, entity: Entity) {
        let (Body { creep, position, locomotion, .. }, creep_index) = self.bodies.get_mut(entity);
        let Locomotion::Tumbling(tumble) = &mut *locomotion else { return };
        let Some(air) = &mut tumble.air else { return };
        creep.lose_a_tick();
        position.now = position.now + (air.landing - position.now).scaled(1, air.left as i32);
        air.height = air.height + air.rise;
        air.rise = air.rise - GRAVITY;
        air.left -= 1;
        let Some(Air { landing, damage, splash, .. }) = tumble.air.take_if(|air| air.left == 0)
        else {
            return;
        };

        creep_index.spatial_grid.set_airborne(entity, false);
        let (velocity, credit) = (std::mem::take(&mut tumble.velocity), tumble.credit);
        if self.setup.level.map.tile(landing.cell()) == Tile::Pit {
            return self.hurt(&[entity], u32::MAX, credit);
        }
        self.bodies.get_mut(entity).0.stun(self.setup.rules.physics.daze.0);
        self.events.push(Event::Crashed { at: landing, splash });
        let knock = velocity.length().scaled(3, 4);
        let around = self
            .bodies
            .within(splash, landing)
            .filter(|found| found.entity != entity && found.is_grounded());
        let mut struck: Vec<Entity> = around.map(|found| found.entity).collect();
        for &other in &struck {
            let away = (self.bodies.get(other).position.now - landing).with_length(knock);
            let away = self.response(other, away);
            self.topple(other, credit, |velocity| velocity + away);
        }
        struck.push(entity);
        self.hurt(&struck, damage, credit);
    }
}
