//! Tractors: they drag creeps towards themselves, and hold them for a while.

use super::Stat;
use super::arena::{Arena, Filter};
use super::behaviour::{Behaviour, Boost, Reach, Turret, first_missing};
use super::figure::Figure;
use super::table::FigureReader;
use crate::grid::{Fixed, Point};
use crate::units::{Speed, Ticks};

/// A tractor holds creeps this far from its own edge.
const ARMS_LENGTH: Fixed = Fixed::ratio(3, 4);
/// The ticks that it takes to bring a creep up to speed.
const WIND_UP: i32 = 6;

#[derive(Debug)]
pub struct Pull {
    range: Fixed,
    reload: Ticks,
    /// The speed that the pull gives a creep of mass 1.
    force: Speed,
    hold: Ticks,
    most: usize,
}

impl Pull {
    pub fn read(figures: &mut FigureReader) -> Self {
        Self {
            range: figures.length("range"),
            reload: figures.time("reload"),
            force: figures.speed("force"),
            hold: figures.time("hold"),
            most: figures.count("most"),
        }
    }

    fn pull(&self, turret: &Turret, arena: &mut dyn Arena) -> Option<Point> {
        let (centre, Speed(force)) = (turret.centre(), turret.boost.force(self.force));
        let held = arena.nearest(centre, self.range, self.most, Filter::Movable { except: &[] });
        for &creep in &held {
            let inwards = centre - arena.motion(creep).now;
            let slack = inwards.length() - Fixed::ratio(turret.area.side, 2) - ARMS_LENGTH;
            // The pull eases off over the last stretch, and never lets a creep quite come to rest.
            let most = slack.scaled(1, 12).max(arena.friction().scaled(1, 50));
            let speed = arena.response(creep, inwards.with_length(force)).length().min(most);
            // Speed builds up gradually, or a creep held against a wall would crash into it every tick.
            arena.topple(creep, &|mut velocity| {
                velocity.advance(inwards.with_length(speed), force.scaled(1, WIND_UP));
                velocity
            });
        }
        held.first().map(|&creep| arena.motion(creep).now)
    }
}

impl Behaviour for Pull {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        if turret.cooldown > 1 && self.is_holding(turret.cooldown - 1) {
            self.pull(turret, arena);
        }
        turret.when_ready(self.reload, |turret| self.pull(turret, arena))
    }

    fn missing_figure(&self) -> Option<&'static str> {
        first_missing([("most", self.most == 0), ("force", self.force.0 == Fixed::ZERO)])
    }

    fn reach(&self) -> Reach {
        Reach::Circle { radius: self.range }
    }

    fn reload(&self) -> Ticks {
        self.reload
    }

    fn figures(&self, boost: Boost) -> Vec<Figure> {
        vec![
            Figure::length(Stat::Range, self.range),
            Figure::rate(self.reload),
            Figure::force(boost.force(self.force)),
            Figure::hold(self.hold),
            Figure::creeps(self.most),
        ]
    }

    fn is_holding(&self, cooldown: u32) -> bool {
        cooldown + self.hold.0 > self.reload.0
    }
}
