//! The damage that is on its way, so that towers waste no shots on creeps that are as good as dead.

use bevy::platform::collections::HashMap;

use crate::field::in_units;
use crate::grid::{Fixed, Point};
use crate::level::Rules;
use crate::sim::creeps::bodies::{Bodies, CreepRef};
use crate::sim::{CreepId, Shot};
use crate::units::TICKS_PER_SECOND;
use crate::weapons::{Flight, Hits, Projectile};

/// A shot that may take longer than this to land is not counted on.
const HORIZON_TICKS: i32 = TICKS_PER_SECOND as i32;

/// It is worked out afresh from the shots in each tick, and only summed, so their order cannot matter.
#[derive(Default)]
pub struct Incoming {
    /// The health that each creep will lose to shots that hit it alone.
    direct: HashMap<CreepId, u64>,
    blasts: Vec<Blast>,
}

/// A shot with a splash. Creeps keep roughly to their places in a crowd, so it is expected to catch those
/// that are well within its splash of its target now.
pub struct Blast {
    centre: Point,
    radius: Fixed,
    hits: Hits,
    damage: u32,
}

impl Incoming {
    /// Counts a shot that is now `at` a point, if it will land.
    pub fn add(&mut self, shot: &Shot, at: Point, bodies: &Bodies, rules: &Rules) {
        let projectile = shot.projectile(rules).filter(|projectile| projectile.damage > 0);
        let Some((projectile, target)) = projectile.zip(bodies.by_id(shot.target)) else { return };
        if !will_land(shot, at, &projectile, &target, rules) {
            return;
        }
        if projectile.splash == Fixed::ZERO {
            let loss = target.creep.through_armour(projectile.damage, rules);
            *self.direct.entry(shot.target).or_default() += u64::from(loss);
        } else {
            self.blasts.push(Blast {
                centre: target.position.now,
                radius: projectile.splash.scaled(3, 4),
                hits: projectile.hits,
                damage: projectile.damage,
            });
        }
    }

    /// The blasts that reach into a circle.
    pub fn blasts_near(&self, centre: Point, range: Fixed) -> Vec<&Blast> {
        self.blasts
            .iter()
            .filter(|blast| blast.centre.is_within(range + blast.radius, centre))
            .collect()
    }

    /// `blasts` must include all that are near the creep.
    pub fn dooms(&self, found: &CreepRef, blasts: &[&Blast], rules: &Rules) -> bool {
        let mut loss = self.direct.get(&found.creep.id).copied().unwrap_or(0);
        for blast in blasts {
            if blast.hits.reaches(found.locomotion.is_airborne())
                && found.position.now.is_within(blast.radius, blast.centre)
            {
                loss += u64::from(found.creep.through_armour(blast.damage, rules));
            }
        }
        loss * u64::from(rules.foresight) >= 100 * u64::from(found.creep.health)
    }
}

/// Whether a shot reaches its target soon, and before that can get out.
fn will_land(
    shot: &Shot,
    at: Point,
    projectile: &Projectile,
    target: &CreepRef,
    rules: &Rules,
) -> bool {
    let (pace, position) = (rules[target.creep.kind].speed.0, target.position.now);
    let ticks = match projectile.flight {
        // At worst, the creep runs straight away from the shot.
        Flight::Homing { speed } if speed.0 > pace => at.distance(position).0 / (speed.0 - pace).0,
        Flight::Homing { .. } => return false,
        Flight::Lobbed { time } => time.0.saturating_sub(shot.age) as i32,
    };
    if ticks > HORIZON_TICKS {
        return false;
    }
    let run = pace.scaled(ticks, 1);
    let can_miss =
        matches!(projectile.flight, Flight::Lobbed { .. }) && projectile.splash > Fixed::ZERO;
    let is_on_course = !can_miss || position.is_within(projectile.splash + run, shot.aim);
    is_on_course && in_units(run) <= target.to_go()
}
