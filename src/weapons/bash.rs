//! Bashes: they stun the creeps around them.

use super::Stat;
use super::arena::{Arena, Filter, Hits, Motion};
use super::behaviour::{Behaviour, Boost, Reach, Turret, first_missing};
use super::figure::Figure;
use super::table::FigureReader;
use crate::grid::{Fixed, Point};
use crate::units::Ticks;

#[derive(Debug)]
pub struct Bash {
    range: Fixed,
    reload: Ticks,
    damage: u32,
    stun: Ticks,
    most: usize,
}

impl Bash {
    pub fn read(figures: &mut FigureReader) -> Self {
        Self {
            range: figures.length("range"),
            reload: figures.time("reload"),
            damage: figures.damage("damage"),
            stun: figures.time("hold"),
            most: figures.count("most"),
        }
    }

    fn strike(&self, turret: &Turret, arena: &mut dyn Arena) -> Option<Point> {
        let centre = turret.centre();
        let struck = arena.nearest(centre, self.range, self.most, Filter::Hit(Hits::Ground));
        // The tower waits until a creep comes no closer, so as to catch those behind as well.
        let is_closing = |Motion { now, before }: Motion| {
            now.distance_squared(centre) < before.distance_squared(centre)
        };
        if struck.iter().all(|&creep| is_closing(arena.motion(creep)) && !arena.is_sprinter(creep))
        {
            return None;
        }
        for &creep in &struck {
            // A toppled creep can be carried off by a conveyor.
            arena.topple(creep, &|velocity| velocity);
            arena.stun(creep, self.stun.0 * arena.susceptibility(creep) as u32 / 100);
        }
        arena.hurt(&struck, turret.boost.damage(self.damage));
        Some(centre)
    }
}

impl Behaviour for Bash {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        turret.when_ready(self.reload, |turret| self.strike(turret, arena))
    }

    fn missing_figure(&self) -> Option<&'static str> {
        first_missing([("most", self.most == 0), ("damage", self.damage == 0 && self.stun.0 == 0)])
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
            Figure::hold(self.stun),
            Figure::creeps(self.most),
        ]
    }
}
