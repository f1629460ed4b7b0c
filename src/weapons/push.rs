//! Pushers: they shove the creeps in front of them.

use super::Stat;
use super::arena::{Arena, Filter, Motion};
use super::behaviour::{Behaviour, Boost, Reach, Turret, first_missing};
use super::figure::Figure;
use super::strip::Strip;
use super::table::FigureReader;
use crate::grid::{Fixed, Point};
use crate::units::{Speed, Ticks};

#[derive(Debug)]
pub struct Push {
    /// The length of the strip, from the tower's front.
    range: Fixed,
    reload: Ticks,
    damage: u32,
    /// The speed that a shove gives a creep of mass 1.
    force: Speed,
    most: usize,
}

impl Push {
    pub fn read(figures: &mut FigureReader) -> Self {
        Self {
            range: figures.length("range"),
            reload: figures.time("reload"),
            damage: figures.damage("damage"),
            force: figures.speed("force"),
            most: figures.count("most"),
        }
    }

    fn strike(&self, turret: &Turret, arena: &mut dyn Arena) -> Option<Point> {
        let strip = turret.strip(self.range);
        let radius = strip.length + strip.half_width;
        let in_front = arena.nearest(strip.start, radius, self.most, Filter::GroundedIn(&strip));
        // The pusher waits for a creep to come square on, so as to catch those behind as well.
        let middle = Strip { half_width: strip.half_width.scaled(1, 2), ..strip };
        let is_head_on = |Motion { now, before }: Motion| {
            middle.contains(now) || strip.facing.turned(1).part_of(now - before) == Fixed::ZERO
        };
        if !in_front
            .iter()
            .any(|&creep| is_head_on(arena.motion(creep)) || arena.is_sprinter(creep))
        {
            return None;
        }
        for creep in in_front {
            let shove = arena.response(creep, strip.facing.times(turret.boost.force(self.force).0));
            arena.topple(creep, &|velocity| velocity + shove);
            arena.hurt(&[creep], turret.boost.damage(self.damage));
        }
        Some(strip.end())
    }
}

impl Behaviour for Push {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        turret.when_ready(self.reload, |turret| self.strike(turret, arena))
    }

    fn missing_figure(&self) -> Option<&'static str> {
        let is_harmless = self.force.0 == Fixed::ZERO && self.damage == 0;
        first_missing([("most", self.most == 0), ("force", is_harmless)])
    }

    fn reach(&self) -> Reach {
        Reach::Strip { length: self.range }
    }

    fn reload(&self) -> Ticks {
        self.reload
    }

    fn figures(&self, boost: Boost) -> Vec<Figure> {
        vec![
            Figure::damage(boost.damage(self.damage)),
            Figure::length(Stat::Range, self.range),
            Figure::rate(self.reload),
            Figure::force(boost.force(self.force)),
            Figure::creeps(self.most),
        ]
    }

    fn faces_pits(&self) -> bool {
        true
    }
}
