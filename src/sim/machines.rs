//! The towers that act on creeps directly, with no shot in between.

use bevy::prelude::*;

use super::bodies::Sighting;
use super::physics::Arena;
use super::{Event, Tower, TowerId, Zone};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{Method, Rules, WeaponLevel};

/// A tractor holds creeps this far from its own edge.
const ARMS_LENGTH: Fixed = Fixed::ratio(3, 4);
/// The ticks that a tractor takes to bring a creep up to speed.
const WIND_UP: i32 = 6;
/// A catapult tries this many creeps before it waits, since some may have nowhere to land.
const ATTEMPTS: usize = 4;
/// Ticks between looks, for a machine that has found nothing to do.
const IDLE: u32 = 3;

/// They go in the order of building, since two may reach for one creep.
pub(super) fn operate(mut arena: Arena) {
    let rules = arena.setup.rules.clone();
    let is_machine = |tower: &Tower| {
        !matches!(rules[tower.kind].method(), None | Some(Method::Shoot(_) | Method::Boost))
    };
    let mut machines: Vec<(TowerId, Entity)> = arena
        .towers
        .iter()
        .filter(|(_, tower)| is_machine(tower))
        .map(|(entity, tower)| (tower.id, entity))
        .collect();
    machines.sort_unstable();
    for (_, entity) in machines {
        let Ok((_, mut live)) = arena.towers.get_mut(entity) else { continue };
        live.cooldown = live.cooldown.saturating_sub(1);
        let tower = live.clone();
        let Some(figures) = tower.figures(&rules) else { continue };
        let machine = Machine {
            tower: &tower,
            figures: &figures,
            centre: Point::centre(tower.area),
            rules: &rules,
        };
        let is_ready = tower.cooldown == 0;
        let struck = match rules[tower.kind].method() {
            Some(Method::Beam) => machine.burn(&mut arena, is_ready),
            Some(Method::Pull) if is_ready || tower.is_pulling(&rules) => machine.pull(&mut arena),
            Some(Method::Push) if is_ready => machine.push(&mut arena),
            Some(Method::Bash) if is_ready => machine.bash(&mut arena),
            Some(Method::Throw) if is_ready => machine.throw(&mut arena),
            _ => None,
        };
        let Some((_, mut live)) = arena.towers.get_mut(entity).ok().filter(|_| is_ready) else {
            continue;
        };
        // A laser stays ready, so that the first creep in is not burnt for entering and again for a pulse.
        let idle = if rules[tower.kind].method() == Some(Method::Beam) { 0 } else { IDLE };
        live.cooldown = struck.map_or(idle, |_| figures.reload.0);
        if let Some(towards) = struck {
            live.shots += 1;
            arena.events.push(Event::Fired {
                tower: tower.id,
                kind: tower.kind,
                from: machine.centre,
                towards,
            });
        }
    }
}

/// Each of its actions returns the point that it was aimed at, if it found anything to act on.
struct Machine<'a> {
    tower: &'a Tower,
    figures: &'a WeaponLevel,
    centre: Point,
    rules: &'a Rules,
}

impl Machine<'_> {
    fn zone(&self) -> Option<Zone> {
        Zone::of(&self.rules[self.tower.kind], self.tower.level, self.tower.area, self.tower.facing)
    }

    /// A creep is burnt as it enters the beam, however fast, and again at each pulse while it stays.
    fn burn(&self, arena: &mut Arena, pulses: bool) -> Option<Point> {
        let zone = self.zone()?;
        let (first, last) = zone.cells();
        let is_in = |at: Point| Area::from(at.cell()).meets(first, last) && zone.contains(at);
        let is_burnt =
            |seen: &Sighting| is_in(seen.position.now) && (pulses || !is_in(seen.position.before));
        let burnt: Vec<Entity> = if pulses || zone.length.0 % Fixed::ONE.0 != 0 {
            arena.bodies.among((first, last)).filter(is_burnt).map(|seen| seen.entity).collect()
        } else {
            // The way into a beam of whole cells is from another cell.
            let newcomers =
                arena.bodies.roster.crowd.newcomers_among(first, last).map(arena.bodies.viewer());
            newcomers
                .filter(|seen| seen.creep.health > 0 && is_burnt(seen))
                .map(|seen| seen.entity)
                .collect()
        };
        arena.hurt(&burnt, self.figures.damage, Some(self.tower.id));
        for &creep in &burnt {
            let at = arena.bodies.get(creep).position.now;
            arena.events.push(Event::Landed { kind: self.tower.kind, at, splash: Fixed::ZERO });
        }
        burnt.first().map(|_| zone.end())
    }

    /// As many as it can handle of those in range that `wanted` accepts.
    fn nearest(&self, arena: &Arena, wanted: impl Fn(&Sighting) -> bool) -> Vec<Entity> {
        arena.bodies.nearest((self.figures.range, self.centre), self.figures.most, wanted)
    }

    fn pull(&self, arena: &mut Arena) -> Option<Point> {
        let held = self.nearest(arena, |seen| arena.is_movable(seen));
        for &creep in &held {
            let inwards = self.centre - arena.bodies.get(creep).position.now;
            let slack = inwards.length() - Fixed::ratio(self.tower.area.side, 2) - ARMS_LENGTH;
            // It eases off over the last stretch, and never lets a creep quite come to rest.
            let most = slack.scaled(1, 12).max(self.rules.physics.friction.0.scaled(1, 50));
            let speed =
                arena.response(creep, inwards.with_length(self.figures.force.0)).length().min(most);
            // It gathers speed, or a creep held against a wall would crash into it afresh in every tick.
            arena.topple(creep, Some(self.tower.id), |mut velocity| {
                velocity
                    .advance(inwards.with_length(speed), self.figures.force.0.scaled(1, WIND_UP));
                velocity
            });
        }
        held.first().map(|&creep| arena.bodies.get(creep).position.now)
    }

    fn push(&self, arena: &mut Arena) -> Option<Point> {
        let zone = self.zone()?;
        let is_in_front = |seen: &Sighting| zone.contains(seen.position.now) && seen.is_grounded();
        let in_front = arena.bodies.nearest(
            (zone.length + zone.half_width, zone.start),
            self.figures.most,
            is_in_front,
        );
        // It waits for a creep to come square on, so as to catch those behind as well.
        let middle = Zone { half_width: zone.half_width.scaled(1, 2), ..zone };
        let is_head_on = |creep: Entity| {
            let position = arena.bodies.get(creep).position;
            middle.contains(position.now)
                || zone.facing.turned(1).part_of(position.now - position.before) == Fixed::ZERO
        };
        in_front.iter().find(|&&creep| is_head_on(creep))?;
        for creep in in_front {
            let shove = arena.response(creep, zone.facing.times(self.figures.force.0));
            arena.topple(creep, Some(self.tower.id), |velocity| velocity + shove);
            arena.hurt(&[creep], self.figures.damage, Some(self.tower.id));
        }
        Some(zone.end())
    }

    fn bash(&self, arena: &mut Arena) -> Option<Point> {
        let struck = self.nearest(arena, |seen| seen.is_grounded());
        // It waits until a creep comes no closer, so as to catch those behind as well.
        struck.iter().find(|&&creep| {
            let position = arena.bodies.get(creep).position;
            position.now.distance_squared(self.centre)
                >= position.before.distance_squared(self.centre)
        })?;
        for &entity in &struck {
            // Off its feet, it can be carried off by a conveyor.
            arena.topple(entity, Some(self.tower.id), |velocity| velocity);
            let (body, _) = arena.bodies.get_mut(entity);
            body.glide.halt(body.creep);
            body.creep.daze(self.figures.hold.0 * body.creep.give(self.rules) as u32 / 100);
        }
        arena.hurt(&struck, self.figures.damage, Some(self.tower.id));
        Some(self.centre)
    }

    fn throw(&self, arena: &mut Arena) -> Option<Point> {
        let mut tried = Vec::new();
        while tried.len() < ATTEMPTS {
            let is_untried =
                |seen: &Sighting| arena.is_movable(seen) && !tried.contains(&seen.entity);
            let circle = (self.figures.range, self.centre);
            let creep = self.tower.targeting.pick(&arena.bodies, circle, is_untried)?.entity;
            let (body, _) = arena.bodies.get_mut(creep);
            body.glide.halt(body.creep);
            if let Some(cell) = self.landing(arena, creep) {
                arena.throw(
                    creep,
                    cell,
                    (self.figures.damage, self.figures.splash),
                    Some(self.tower.id),
                );
                return Some(Point::centre(cell));
            }
            tried.push(creep);
        }
        None
    }

    /// At its spot, or else as far back along the creep's route as it can reach. Weight shortens either.
    fn landing(&self, arena: &Arena, entity: Entity) -> Option<Cell> {
        let (Sighting { creep, position, gait, .. }, graph) =
            (arena.bodies.get(entity), arena.field.graph());
        let mass = self.rules[creep.kind].mass;
        let share =
            (self.figures.lift.min(mass) * creep.give(self.rules) as u64 * 10 / mass) as i32;
        let from = position.now;
        if let Some(spot) = self.tower.spot {
            return arena
                .landing_towards(entity, from + (Point::centre(spot) - from).scaled(share, 1000));
        }
        let (walk, reach) = (gait.walk()?, self.figures.throw.scaled(share, 1000));
        let behind = arena
            .field
            .route(walk.origin)
            .take_while(|&state| arena.field.distance(state) > Some(creep.to_go));
        let own_colour = behind
            .filter(|&state| graph.colour(state) == graph.colour(walk.state))
            .map(|state| graph.cell(state));
        own_colour
            .filter(|&cell| cell != from.cell() && Point::centre(cell).is_within(reach, from))
            .find(|&cell| arena.can_land(entity, cell))
    }
}
