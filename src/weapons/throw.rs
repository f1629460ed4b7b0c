//! Catapults: they throw a creep back along its route, or at a spot that the player picks.

use bevy::ecs::entity::Entity;

use super::Stat;
use super::arena::{Arena, Filter};
use super::behaviour::{Behaviour, Boost, Reach, Turret, first_missing};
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
        let reach = self.reach_with(arena.mass(creep), turret.boost, arena.susceptibility(creep));
        let Some(spot) = turret.spot else { return arena.landing_back_along_route(creep, reach) };
        let from = arena.motion(creep).now;
        arena.landing_towards(creep, goal_of_throw(from, Point::centre(spot), reach, self.distance))
    }

    fn reach_with(&self, mass: u64, boost: Boost, susceptibility: i32) -> Fixed {
        let lifted = boost.mass(self.lift).min(mass);
        self.distance.scaled((lifted * susceptibility as u64 * 10 / mass) as i32, 1000)
    }
}

/// Where a creep is thrown to, on the way to `spot`. With the weapon's `full` reach it always gets there.
pub fn goal_of_throw(from: Point, spot: Point, reach: Fixed, full: Fixed) -> Point {
    let mut goal = from;
    goal.advance(spot, reach);
    if reach == full { spot } else { goal }
}

impl Behaviour for Throw {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        turret.when_ready(self.reload, |turret| self.strike(turret, arena))
    }

    fn missing_figure(&self) -> Option<&'static str> {
        first_missing([("throw", self.distance == Fixed::ZERO), ("lift", self.lift == 0)])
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
            Figure::length(Stat::Range, self.range),
            Figure::rate(self.reload),
            Figure::length(Stat::Splash, self.splash),
            Figure::length(Stat::Throw, self.distance),
            Figure::lift(boost.mass(self.lift)),
        ]
    }

    fn throw_of(&self, mass: u64, boost: Boost) -> Option<Fixed> {
        Some(self.reach_with(mass, boost, 100))
    }

    fn picks_target(&self) -> bool {
        true
    }

    fn aiming_range(&self) -> Option<Fixed> {
        Some(self.distance)
    }
}
