//! Lasers: a creep is burnt as it enters the beam, however fast, and again at each pulse while it stays.

use super::Stat;
use super::arena::Arena;
use super::behaviour::{Behaviour, Boost, Reach, Turret};
use super::figure::Figure;
use super::table::FigureReader;
use crate::grid::{Fixed, Point};
use crate::units::Ticks;

#[derive(Debug)]
pub struct Beam {
    /// The beam's length, from the tower's front.
    range: Fixed,
    reload: Ticks,
    damage: u32,
}

impl Beam {
    pub fn read(figures: &mut FigureReader) -> Self {
        Self {
            range: figures.length("range"),
            reload: figures.time("reload"),
            damage: figures.damage("damage"),
        }
    }
}

impl Behaviour for Beam {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        let strip = turret.strip(self.range);
        let pulses = turret.cool_down();
        let burnt = if pulses { arena.within(&strip) } else { arena.entering(&strip) };
        arena.hurt(&burnt, turret.boost.damage(self.damage));
        for &creep in &burnt {
            arena.show_hit(creep);
        }
        // An empty beam stays ready, so the first creep in is not burnt both on entry and by a pulse.
        if !pulses || burnt.is_empty() {
            return None;
        }
        turret.cooldown = self.reload.0;
        Some(strip.end())
    }

    fn missing_figure(&self) -> Option<&'static str> {
        (self.damage == 0).then_some("damage")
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
        ]
    }
}
