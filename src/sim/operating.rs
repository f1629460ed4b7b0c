//! Operating every tower's weapon. Each weapon sees the game through an [`Arena`].

use std::cell::LazyCell;

use bevy::prelude::*;

use super::bodies::CreepRef;
use super::incoming::Incoming;
use super::physics::Battlefield;
use super::{Event, Position, Shot, Tower};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::weapons::{Arena, Behaviour, Boost, Filter, Hits, Motion, Strip, Turret};

/// Machines act first, so that guns see where the creeps have been moved to. Within each group, towers
/// act in the order of building, since two may act on the same creep.
pub(super) fn operate_towers(
    mut commands: Commands,
    mut battlefield: Battlefield,
    shots: Query<&Shot>,
) {
    let rules = battlefield.setup.rules.clone();
    let (mut machines, mut guns) = (Vec::new(), Vec::new());
    for (entity, mut tower) in &mut battlefield.towers {
        let Some(weapon) = tower.weapon(&rules) else { continue };
        if tower.jammed > 0 {
            tower.jammed -= 1;
            continue;
        }
        if weapon.is_only_reloading(tower.cooldown) {
            tower.cooldown -= 1;
            continue;
        }
        let Tower { id, area, facing, spot, boost, cooldown, .. } = *tower;
        let turret = Turret { area, facing, spot, boost: Boost(boost), cooldown };
        let group = if weapon.projectile(Boost(0)).is_some() { &mut guns } else { &mut machines };
        group.push((id, entity, weapon, turret));
    }
    let mut incoming = Incoming::default();
    if !guns.is_empty() {
        for shot in &shots {
            incoming.add(shot, &battlefield.bodies, &rules);
        }
    }
    for group in [&mut machines, &mut guns] {
        group.sort_unstable_by_key(|&(id, ..)| id);
        for &mut (id, entity, weapon, ref mut turret) in group {
            let commands = commands.reborrow();
            let mut arena = TowerArena {
                battlefield: &mut battlefield,
                incoming: &mut incoming,
                commands,
                entity,
                weapon,
            };
            let fired = weapon.operate(turret, &mut arena);
            let mut tower = arena.tower_mut();
            tower.cooldown = turret.cooldown;
            if let Some(towards) = fired {
                tower.shots += 1;
                let event =
                    Event::Fired { tower: id, kind: tower.kind, from: turret.centre(), towards };
                battlefield.events.push(event);
            }
        }
    }
}

struct TowerArena<'a, 'w, 's> {
    battlefield: &'a mut Battlefield<'w, 's>,
    incoming: &'a mut Incoming,
    commands: Commands<'a, 'a>,
    entity: Entity,
    weapon: &'a dyn Behaviour,
}

impl TowerArena<'_, '_, '_> {
    fn tower(&self) -> &Tower {
        self.battlefield.towers.get(self.entity).expect("the tower was just listed").1
    }

    fn tower_mut(&mut self) -> Mut<'_, Tower> {
        self.battlefield.towers.get_mut(self.entity).expect("the tower was just listed").1
    }

    fn accepts(&self, filter: Filter, found: &CreepRef) -> bool {
        match filter {
            Filter::Hit(hits) => hits.reaches(found.locomotion.is_airborne()),
            Filter::GroundedIn(strip) => strip.contains(found.position.now) && found.is_grounded(),
            Filter::Movable { except } => {
                self.battlefield.is_movable(found) && !except.contains(&found.entity)
            }
        }
    }
}

impl Arena for TowerArena<'_, '_, '_> {
    fn motion(&self, creep: Entity) -> Motion {
        let Position { now, before } = *self.battlefield.bodies.get(creep).position;
        Motion { now, before }
    }

    fn mass(&self, creep: Entity) -> u64 {
        self.battlefield.setup.rules[self.battlefield.bodies.get(creep).creep.kind].mass
    }

    fn susceptibility(&self, creep: Entity) -> i32 {
        self.battlefield.bodies.get(creep).creep.susceptibility(&self.battlefield.setup.rules)
    }

    fn friction(&self) -> Fixed {
        self.battlefield.setup.rules.physics.friction.0
    }

    fn pick(&self, range: Fixed, filter: Filter) -> Option<Entity> {
        let &Tower { targeting, area, .. } = self.tower();
        let (centre, rules) = (Point::centre(area), &self.battlefield.setup.rules);
        let blasts = LazyCell::new(|| self.incoming.blasts_near(centre, range));
        let is_doomed = |found: &CreepRef| {
            matches!(filter, Filter::Hit(_)) && self.incoming.dooms(found, &blasts, rules)
        };
        let wanted = |found: &CreepRef| self.accepts(filter, found) && !is_doomed(found);
        let hits = match filter {
            Filter::Hit(hits) => hits,
            Filter::GroundedIn(_) | Filter::Movable { .. } => Hits::Ground,
        };
        Some(self.battlefield.bodies.pick(targeting, centre, range, hits, wanted)?.entity)
    }

    fn nearest(&self, centre: Point, range: Fixed, most: usize, filter: Filter) -> Vec<Entity> {
        self.battlefield.bodies.nearest(centre, range, most, |found| self.accepts(filter, found))
    }

    fn within(&self, strip: &Strip) -> Vec<Entity> {
        let (cells, is_in) = (strip.cells(), covers(strip));
        let around = self.battlefield.bodies.among(cells);
        around.filter(|found| is_in(found.position.now)).map(|found| found.entity).collect()
    }

    fn entering(&self, strip: &Strip) -> Vec<Entity> {
        let (bodies, is_in) = (&self.battlefield.bodies, covers(strip));
        let is_entering =
            |found: &CreepRef| is_in(found.position.now) && !is_in(found.position.before);
        // A creep enters a strip of whole cells only by changing cell, so the others can be skipped.
        if strip.length.0 % Fixed::ONE.0 == 0 {
            bodies
                .newcomers_among(strip.cells())
                .filter(is_entering)
                .map(|found| found.entity)
                .collect()
        } else {
            bodies.among(strip.cells()).filter(is_entering).map(|found| found.entity).collect()
        }
    }

    fn track(&mut self, creep: Option<Entity>) {
        let target = creep.map(|creep| self.battlefield.bodies.get(creep).creep.id);
        self.tower_mut().target = target;
    }

    fn shoot(&mut self, creep: Entity) -> Point {
        let (tower, target) = (self.tower(), self.battlefield.bodies.get(creep));
        let projectile = self
            .weapon
            .projectile(Boost(tower.boost))
            .expect("a weapon that shoots has a projectile");
        let shot = Shot::new(tower, projectile.flight, target.creep.id, target.position);
        let (aim, from) = (shot.aim, Point::centre(tower.area));
        self.incoming.add(&shot, &self.battlefield.bodies, &self.battlefield.setup.rules);
        self.commands.spawn((shot, Position::new(from)));
        aim
    }

    fn hurt(&mut self, creeps: &[Entity], damage: u32) {
        self.battlefield.hurt(creeps, damage, Some(self.tower().id));
    }

    fn show_hit(&mut self, creep: Entity) {
        let event = Event::Landed {
            kind: self.tower().kind,
            at: self.motion(creep).now,
            splash: Fixed::ZERO,
        };
        self.battlefield.events.push(event);
    }

    fn stun(&mut self, creep: Entity, ticks: u32) {
        self.battlefield.bodies.get_mut(creep).0.stun(ticks);
    }

    fn response(&self, creep: Entity, force: Point) -> Point {
        self.battlefield.response(creep, force)
    }

    fn topple(&mut self, creep: Entity, change: &dyn Fn(Point) -> Point) {
        self.battlefield.topple(creep, Some(self.tower().id), change);
    }

    fn landing_towards(&mut self, creep: Entity, goal: Point) -> Option<Cell> {
        self.battlefield.bodies.get_mut(creep).0.end_glide();
        self.battlefield.landing_towards(creep, goal)
    }

    fn landing_back_along_route(&mut self, creep: Entity, reach: Fixed) -> Option<Cell> {
        self.battlefield.bodies.get_mut(creep).0.end_glide();
        self.battlefield.landing_back_along_route(creep, reach)
    }

    fn throw(&mut self, creep: Entity, landing: Cell, damage: u32, splash: Fixed) {
        self.battlefield.throw(creep, landing, (damage, splash), Some(self.tower().id));
    }
}

/// A point on a strip's far edges belongs to the next cell, and so not to the strip.
fn covers(strip: &Strip) -> impl Fn(Point) -> bool {
    let (first, last) = strip.cells();
    move |point| Area::from(point.cell()).meets(first, last) && strip.contains(point)
}
