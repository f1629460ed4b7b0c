//! Guns: they pick a creep in range, turn to it and fire a shot.

use super::Stat;
use super::arena::{Arena, Filter, Hits};
use super::behaviour::{Behaviour, Boost, Flight, Projectile, Reach, Turret, first_missing};
use super::figure::Figure;
use super::table::{FigureReader, MAX_SLOW};
use crate::grid::{Fixed, Point};
use crate::units::Ticks;

/// A gun finds its target this many ticks before it fires, so that the turret has time to turn.
pub const AIMING_TICKS: u32 = 6;

#[derive(Debug)]
pub struct Shoot {
    range: Fixed,
    reload: Ticks,
    shot: Projectile,
}

impl Shoot {
    pub fn read(flight: Flight, hits: Hits, figures: &mut FigureReader) -> Self {
        let shot = Projectile {
            flight,
            hits,
            damage: figures.damage("damage"),
            splash: figures.length("splash"),
            slow: figures.per_cent("slow", MAX_SLOW),
            slow_for: figures.time("slow_for"),
        };
        Self { range: figures.length("range"), reload: figures.time("reload"), shot }
    }
}

impl Behaviour for Shoot {
    fn operate(&self, turret: &mut Turret, arena: &mut dyn Arena) -> Option<Point> {
        let is_ready = turret.cool_down();
        if !is_ready && turret.cooldown != AIMING_TICKS {
            return None;
        }
        let target = arena.pick(self.range, Filter::Hit(self.shot.hits));
        arena.track(target);
        match target {
            Some(creep) if is_ready || arena.is_sprinter(creep) => {
                turret.cooldown += self.reload.0;
                Some(arena.shoot(creep))
            }
            Some(_) => None,
            None => {
                turret.cooldown = AIMING_TICKS + 1;
                None
            }
        }
    }

    fn is_only_reloading(&self, cooldown: u32) -> bool {
        cooldown > 1 && cooldown - 1 != AIMING_TICKS
    }

    fn lookout(&self, cooldown: u32) -> Option<(Fixed, Hits)> {
        (cooldown == AIMING_TICKS + 1).then_some((self.range, self.shot.hits))
    }

    fn missing_figure(&self) -> Option<&'static str> {
        let Projectile { damage, slow, slow_for, .. } = self.shot;
        first_missing([
            ("damage", damage == 0 && slow == 0),
            ("slow_for", slow > 0 && slow_for.0 == 0),
        ])
    }

    fn reach(&self) -> Reach {
        Reach::Circle { radius: self.range }
    }

    fn reload(&self) -> Ticks {
        self.reload
    }

    fn figures(&self, boost: Boost) -> Vec<Figure> {
        vec![
            Figure::share(Stat::Slow, self.shot.slow),
            Figure::damage(boost.damage(self.shot.damage)),
            Figure::length(Stat::Range, self.range),
            Figure::rate(self.reload),
            Figure::length(Stat::Splash, self.shot.splash),
        ]
    }

    fn picks_target(&self) -> bool {
        true
    }

    fn projectile(&self, boost: Boost) -> Option<Projectile> {
        Some(Projectile { damage: boost.damage(self.shot.damage), ..self.shot })
    }
}
