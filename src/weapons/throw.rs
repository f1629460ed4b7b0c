//! Catapults: they throw a creep back along its route, or at a spot that the player picks.

use bevy::ecs::entity::Entity;

use super::arena::{Arena, Filter};
use super::behaviour::{Behaviour, Boost, Reach, Turret};
use super::figure::Figure;
use super::table::FigureReader;
use crate::grid::{Cell, Fixed, Point};
use crate::units::Ticks;

/// A catapult tries this many creeps before it waits, since some may have nowhere to land.
const ATTEMPTS: usize = 4;

#[derive(Debug)]
pub struct Throw {
    range: Fixed,
    reload: Ticks,
    /// Done to the creep, and to those within `splash` of where it lands.
    damage: u32,
    splash: Fixed,
    distance: Fixed,
    /// The greatest mass that is thrown the whole way, in thousandths.
    lift: u64,
}

impl Throw {
    pub fn read(figures: &mut FigureReader) -> Self {
        Self {
            range: figures.length("range"),
            reload: figures.time("reload"),
            damage: figures.damage("damage"),
            splash: figures.length("splash"),
            distance: figures.length("throw"),
            lift: figures.mass("lift"),
        }
    }

    fn strike(&self, turret: &Turret, arena: &mut dyn Arena) -> Option<Point> {
        let mut tried = Vec::new();
        while tried.len() < ATTEMPTS {
            let creep = arena.pick(self.range, Filter::Movable { except: &tried })?;
            if let Some(cell) = self.landing(creep, turret, arena) {
                arena.throw(creep, cell, turret.boost.damage(self.damage), self.splash);
                return Some(Point::centre(cell));
            }
            tried.push(creep);
        }
        None
    }

    /// Weight shortens a throw, and so does a creep's growing resistance.
    fn landing(&self, creep: Entity, turret: &Turret, arena: &mut dyn Arena) -> Option<Cell> {
        let mass = arena.mass(creep);
        let lifted = turret.boost.mass(self.lift).min(mass);
        let thousandths = (lifted * arena.susceptibility(creep) as u64 * 10 / mass) as i32;
        let from = arena.motion(creep).now;
        match turret.spot {
            Some(spot) => arena.landing_towards(
                creep,
                from + (Point::centre(spot) - from).scaled(thousandths, 1000),
            ),
            None => arena.landing_back_along_route(creep, self.distance.scaled(thousandths, 1000)),
        }
    }
}

impl Behaviour for Throw {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        turret.when_ready(self.reload, |turret| self.strike(turret, arena))
    }

    fn reach(&self) -> Reach {
        Reach::Circle { radius: self.range }
    }

    fn reload(&self) -> Ticks {
        self.reload
    }

    fn figures(&self, boost: Boost) -> Vec<Figure> {
        vec![
            Figure::damage(boost.damage(self.damage)),
            Figure::length("Range", self.range),
            Figure::rate(self.reload),
            Figure::length("Splash", self.splash),
            Figure::length("Throw", self.distance),
        ]
    }

    fn picks_target(&self) -> bool {
        true
    }

    fn aiming_range(&self) -> Option<Fixed> {
        Some(self.distance)
    }
}
