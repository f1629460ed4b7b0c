//! A rough model of what a tower does to a group of creeps, from the figures that the player is shown.

use bevy::math::Vec2;

use super::threats::{Path, Threat, Threats};
use crate::balance::profile::{Profile, heading, middle};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Rules, TowerKind};
use crate::units::UNIT_MASS;
use crate::weapons::Reach;

/// A tower, real or imagined.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::balance) struct Placement {
    pub kind: TowerKind,
    pub level: u8,
    pub area: Area,
    pub facing: Facing,
    /// The nearest pit that the tower can throw or push creeps into, and how far away it is.
    pub pit: Option<(Cell, f32)>,
}

/// What towers do to one threat.
#[derive(Clone, Copy, Default)]
pub(in crate::balance) struct Effect {
    pub damage: f32,
    /// By how much of itself the creeps' time on the board grows.
    pub delay: f32,
}

impl Effect {
    pub fn plus(self, other: Self, times: f32) -> Self {
        Self { damage: self.damage + times * other.damage, delay: self.delay + times * other.delay }
    }
}

impl Profile {
    /// The length of `path` that is within the reach of a tower.
    pub(in crate::balance) fn cover(&self, post: &Placement, path: &Path) -> f32 {
        let centre = middle(post.area);
        let points = path.points.iter().map(|&point| point - centre);
        let count = match self.reach {
            Reach::Neighbours => 0,
            Reach::Circle { .. } => {
                points.filter(|offset| offset.length_squared() <= self.range * self.range).count()
            }
            Reach::Strip { .. } => {
                let (ahead, half) = (heading(post.facing), post.area.side as f32 / 2.0);
                let is_in = |offset: &Vec2| {
                    (half..half + self.range).contains(&offset.dot(ahead))
                        && offset.perp_dot(ahead).abs() < half
                };
                points.filter(is_in).count()
            }
        };
        count as f32 * path.spacing
    }

    /// What a tower does to a threat, if it covers this much of a path of `length`.
    pub(in crate::balance) fn effect(
        &self,
        post: &Placement,
        threat: &Threat,
        (covered, length): (f32, f32),
        rules: &Rules,
    ) -> Effect {
        let creep = &rules[threat.kind];
        if covered == 0.0 || !self.hits.is_some_and(|hits| hits.reaches(creep.flies)) {
            return Effect::default();
        }
        let speed = creep.speed.cells_per_second();
        let gap = speed * threat.interval;
        let blow = if self.damage > 0.0 {
            (self.damage - creep.armour as f32).max(rules.least_damage as f32)
        } else {
            0.0
        };
        if self.is_beam() {
            let burns = 1.0 + covered / speed / self.reload;
            return Effect { damage: threat.count * (blow * burns).min(threat.health), delay: 0.0 };
        }

        let busy_seconds =
            covered / speed + threat.count * threat.interval * (covered / 16.0).min(1.0) * 0.5;
        let shots = busy_seconds / self.reload;
        let caught = if self.most > 0.0 {
            (1.0 + covered / (2.0 * gap).max(0.2)).min(self.most)
        } else {
            1.0 + self.splash / gap.max(0.5).min(5.0 * gap + 0.02)
        };
        let struck = shots * caught.min(threat.count);
        let mut effect = Effect { damage: struck * blow.min(threat.health), delay: 0.0 };
        if !creep.steady {
            // Slows do not add up, so each is counted at half its worth.
            effect.delay += self.slow * covered / length / 2.0;
        }
        if creep.raids.is_some() {
            return effect;
        }

        let mass = creep.mass as f32 / UNIT_MASS as f32;
        let pace = self.force / mass;
        let slide = pace * pace / (2.0 * rules.physics.friction.cells_per_second().max(0.1));
        let flight = self.throw * (self.lift / mass).min(1.0);
        let moved = if self.throw > 0.0 { shots } else { struck }.min(threat.count);
        match post.pit {
            Some((_, gap)) if slide.max(flight - self.range / 2.0) >= gap => {
                effect.damage += moved * threat.health.min(rules.physics.grip as f32)
            }
            Some(_) => {}
            None => effect.delay += moved / threat.count * (flight + self.hold * speed) / length,
        }
        effect
    }
}

/// How badly towers that have these `effects` fall short of the threats. The weakest showing counts most.
pub(in crate::balance) fn shortfall(
    threats: &Threats,
    promise: &[f32],
    effects: impl Iterator<Item = Effect>,
) -> f32 {
    let lack = |(threat, effect): (&Threat, Effect)| {
        let strength =
            (1.0 + effect.damage.max(0.0)) * promise[threat.way] * (1.0 + effect.delay.min(0.5));
        let excess: f32 = libm::log1pf(threat.health * threat.count / strength);
        threat.weight * (excess * excess)
    };
    threats.list.iter().zip(effects).map(lack).sum()
}

/// For each path, how much its length raises the worth of the towers that are still to be built.
pub(in crate::balance) fn promise(paths: &[Path]) -> Vec<f32> {
    paths.iter().map(|path| libm::powf(path.winding.max(1.0), 0.85)).collect()
}
