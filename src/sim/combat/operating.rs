//! Operating every tower's weapon. Each weapon sees the game through an [`Arena`].

use std::cell::{LazyCell, OnceCell};

use bevy::prelude::*;

use super::incoming::Incoming;
use super::sprinting::{has_passed, has_sprinters, is_sprinter};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{Rules, Tile};
use crate::sim::creeps::bodies::CreepRef;
use crate::sim::creeps::search::square;
use crate::sim::physics::Battlefield;
use crate::sim::towers::tower::Towers;
use crate::sim::{Creep, Event, Position, Shot, Tower};
use crate::weapons::{Arena, Behaviour, Boost, Filter, Hits, Motion, Strip, Turret};

type Shots<'w, 's> = Query<'w, 's, (&'static Shot, &'static Position), Without<Creep>>;

pub fn operate_towers(mut commands: Commands, mut battlefield: Battlefield, shots: Shots) {
    let rules: &Rules = &Res::clone(&battlefield.setup).into_inner().rules;
    let towers: &Towers = Res::clone(&battlefield.index).into_inner();
    let is_alert = LazyCell::new(|| has_sprinters(rules));
    let can_be_passed: bool = battlefield.bodies.has_had_sprinters();
    let mut incoming: OnceCell<Incoming> = OnceCell::new();
    for entity in towers.weapons() {
        let mut tower = battlefield.towers.get_mut(entity).expect(LISTED);
        let Some(weapon) = tower.weapon(rules) else { continue };
        if tower.jammed > 0 {
            tower.jammed -= 1;
            continue;
        }
        if weapon.is_only_reloading(tower.cooldown) {
            tower.cooldown -= 1;
            continue;
        }
        let Tower { id, area, facing, spot, boost, cooldown, .. } = *tower;
        if let Some((range, hits)) = weapon.lookout(cooldown)
            && !can_be_passed
            && !battlefield.bodies.is_any_near(Point::centre(area), range, hits)
        {
            tower.target = None;
            continue;
        }
        let mut turret =
            Turret { area, facing, spot, boost: Boost(boost), cooldown, is_alert: *is_alert };
        let mut arena = TowerArena {
            battlefield: &mut battlefield,
            shots: &shots,
            incoming: &mut incoming,
            commands: commands.reborrow(),
            entity,
            weapon,
        };
        let fired = weapon.operate(&mut turret, &mut arena);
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

const LISTED: &str = "the index lists only towers";

struct TowerArena<'a, 'w, 's> {
    battlefield: &'a mut Battlefield<'w, 's>,
    shots: &'a Shots<'a, 'a>,
    /// It is worked out when a gun first has a creep in range.
    incoming: &'a mut OnceCell<Incoming>,
    commands: Commands<'a, 'a>,
    entity: Entity,
    weapon: &'a dyn Behaviour,
}

impl TowerArena<'_, '_, '_> {
    fn tower(&self) -> &Tower {
        self.battlefield.towers.get(self.entity).expect(LISTED)
    }

    fn tower_mut(&mut self) -> Mut<'_, Tower> {
        self.battlefield.towers.get_mut(self.entity).expect(LISTED)
    }

    fn incoming(&self) -> &Incoming {
        self.incoming.get_or_init(|| {
            let (Battlefield { bodies, setup, .. }, mut incoming) =
                (&*self.battlefield, Incoming::default());
            for (shot, position) in self.shots {
                incoming.add(shot, position.now, bodies, &setup.rules);
            }
            incoming
        })
    }

    fn accepts(&self, filter: Filter, found: &CreepRef) -> bool {
        match filter {
            Filter::Hit(hits) => hits.reaches(found.locomotion.is_airborne()),
            Filter::GroundedIn(strip) => {
                let is_in = strip.contains(found.position.now)
                    || is_sprinter(found, &self.battlefield.setup.rules)
                        && has_passed(found.position, |point| strip.contains(point));
                is_in && found.is_grounded()
            }
            Filter::Movable { except } => {
                self.battlefield.is_movable(found) && !except.contains(&found.entity)
            }
        }
    }

    /// The sprinters that have run through a circle in this tick.
    fn sprinters_past(&self, centre: Point, range: Fixed) -> Vec<CreepRef<'_>> {
        let Battlefield { bodies, setup, .. } = &*self.battlefield;
        let is_in = |point: Point| point.is_within(range, centre);
        bodies.sprinters_past(square(range, centre), is_in, &setup.rules)
    }

    /// The sprinters that have come into a strip and left it again in this tick.
    fn sprinters_across(&self, strip: &Strip) -> impl Iterator<Item = Entity> {
        let (Battlefield { bodies, setup, .. }, is_in) = (&*self.battlefield, covers(strip));
        let past = bodies.sprinters_past(strip.cells(), &is_in, &setup.rules).into_iter();
        past.filter(move |found| !is_in(found.position.before)).map(|found| found.entity)
    }
}

impl Arena for TowerArena<'_, '_, '_> {
    fn motion(&self, creep: Entity) -> Motion {
        let Position { now, before } = *self.battlefield.bodies.get(creep).position;
        Motion { now, before }
    }

    fn is_sprinter(&self, creep: Entity) -> bool {
        is_sprinter(&self.battlefield.bodies.get(creep), &self.battlefield.setup.rules)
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
        let blasts = LazyCell::new(|| self.incoming().blasts_near(centre, range));
        let is_doomed = |found: &CreepRef| {
            matches!(filter, Filter::Hit(_)) && self.incoming().dooms(found, &blasts, rules)
        };
        let wanted = |found: &CreepRef| self.accepts(filter, found) && !is_doomed(found);
        let hits = match filter {
            Filter::Hit(hits) => hits,
            Filter::GroundedIn(_) | Filter::Movable { .. } => Hits::Ground,
        };
        let in_range = self.battlefield.bodies.pick(targeting, centre, range, hits, wanted);
        let picked =
            in_range.or_else(|| self.sprinters_past(centre, range).into_iter().find(wanted));
        Some(picked?.entity)
    }

    fn nearest(&self, centre: Point, range: Fixed, most: usize, filter: Filter) -> Vec<Entity> {
        let wanted = |found: &CreepRef| self.accepts(filter, found);
        let mut found = self.battlefield.bodies.nearest(centre, range, most, wanted);
        let past = self.sprinters_past(centre, range).into_iter().filter(wanted);
        found.extend(past.take(most - found.len()).map(|sprinter| sprinter.entity));
        found
    }

    fn within(&self, strip: &Strip) -> Vec<Entity> {
        let (cells, is_in) = (strip.cells(), covers(strip));
        let around = self.battlefield.bodies.among(cells);
        let inside = around.filter(|found| is_in(found.position.now)).map(|found| found.entity);
        inside.chain(self.sprinters_across(strip)).collect()
    }

    fn entering(&self, strip: &Strip) -> Vec<Entity> {
        let (bodies, is_in) = (&self.battlefield.bodies, covers(strip));
        let is_entering =
            |found: &CreepRef| is_in(found.position.now) && !is_in(found.position.before);
        let mut entering = Vec::from_iter(self.sprinters_across(strip));
        // A creep enters a strip of whole cells only by changing cell, so the others can be skipped.
        if strip.length.0 % Fixed::ONE.0 == 0 {
            let newcomers = bodies.newcomers_among(strip.cells());
            entering.extend(newcomers.filter(is_entering).map(|found| found.entity));
        } else {
            let all = bodies.among(strip.cells());
            entering.extend(all.filter(is_entering).map(|found| found.entity));
        }
        entering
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
        let incoming: &mut Incoming = self.incoming.get_mut().expect("the creep has been picked");
        incoming.add(&shot, from, &self.battlefield.bodies, &self.battlefield.setup.rules);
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
        let Battlefield { bodies, setup, .. } = &*self.battlefield;
        let is_for_pit =
            self.tower().spot.is_some_and(|spot| setup.level.map.tile(spot) == Tile::Pit);
        if is_for_pit && !bodies.get(creep).creep.can_fall(&setup.rules) {
            self.battlefield.events.push(Event::HeldOn { at: Point::centre(landing) });
        }
        self.battlefield.throw(creep, landing, (damage, splash), Some(self.tower().id));
    }
}

/// A point on a strip's far edges belongs to the next cell, and so not to the strip.
fn covers(strip: &Strip) -> impl Fn(Point) -> bool {
    let (first, last) = strip.cells();
    move |point| Area::from(point.cell()).meets(first, last) && strip.contains(point)
}
