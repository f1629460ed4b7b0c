//! Shots in flight, and what they do when they land.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::{Fixed, Point};
use crate::level::{Rules, TowerKind};
use crate::sim::physics::Battlefield;
use crate::sim::state::event::Event;
use crate::sim::{Creep, CreepId, GameStatus, Position, Tower, TowerId};
use crate::weapons::{Boost, Flight, Projectile};

const WAS_FIRED: &str = "a shot comes from a weapon that has a projectile";

/// A shot carries all that it needs, so it still lands if its tower is sold.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub(in crate::sim) tower: TowerId,
    /// The shot's number among those that its tower has fired.
    pub(in crate::sim) number: u64,
    pub kind: TowerKind,
    pub level: u8,
    pub(in crate::sim) boost: u8,
    pub(in crate::sim) target: CreepId,
    /// The point that the shot is flying to.
    pub aim: Point,
    /// Ticks since the shot was fired.
    pub age: u32,
}

impl Shot {
    pub(in crate::sim) fn new(
        tower: &Tower,
        flight: Flight,
        target: CreepId,
        position: &Position,
    ) -> Self {
        let Position { now, before } = *position;
        let aim = match flight {
            Flight::Homing { .. } => now,
            Flight::Lobbed { time } => now + (now - before) * time.0 as i32,
        };
        Self {
            tower: tower.id,
            number: tower.shots + 1,
            kind: tower.kind,
            level: tower.level,
            boost: tower.boost,
            target,
            aim,
            age: 0,
        }
    }

    /// `None` only for a shot from a damaged file.
    pub(in crate::sim) fn projectile(&self, rules: &Rules) -> Option<Projectile> {
        rules.tower(self.kind)?.weapon(self.level)?.projectile(Boost(self.boost))
    }

    /// A stable identity, for ordering shots.
    pub(in crate::sim) const fn id(&self) -> (TowerId, u64) {
        (self.tower, self.number)
    }
}

pub fn fly(
    // With no shots, this comes first and saves fetching the rest.
    mut shots: Populated<(Entity, &mut Shot, &mut Position), Without<Creep>>,
    mut commands: Commands,
    mut battlefield: Battlefield,
    status: Res<GameStatus>,
) {
    let rules = &*battlefield.setup.rules.clone();
    let mut landed = Vec::new();
    for (entity, mut shot, mut position) in shots.iter_mut() {
        let stride = match shot.projectile(rules).expect(WAS_FIRED).flight {
            Flight::Homing { speed } => {
                if let Some(target) = battlefield.bodies.by_id(shot.target) {
                    shot.aim = target.position.now;
                }
                speed.0
            }
            Flight::Lobbed { time } => position
                .now
                .distance(shot.aim)
                .scaled(1, time.0.saturating_sub(shot.age).max(1) as i32),
        };
        position.before = position.now;
        position.now.advance(shot.aim, stride);
        shot.age += 1;
        if position.now == shot.aim {
            landed.push(shot.clone());
            commands.entity(entity).despawn();
        }
    }

    // When two shots finish one creep, the order decides who is credited.
    landed.sort_unstable_by_key(Shot::id);
    for shot in landed {
        let Projectile { hits, damage, splash, slow, slow_for, .. } =
            shot.projectile(rules).expect(WAS_FIRED);
        let struck: Vec<Entity> = if splash == Fixed::ZERO {
            battlefield.bodies.creep_index.entity(shot.target).into_iter().collect()
        } else {
            let around = battlefield.bodies.within(splash, shot.aim);
            around
                .filter(|found| hits.reaches(found.locomotion.is_airborne()))
                .map(|found| found.entity)
                .collect()
        };
        battlefield.hurt(&struck, damage, Some(shot.tower));
        for &entity in struck.iter().filter(|_| slow > 0) {
            battlefield.bodies.get_mut(entity).0.slow(slow, slow_for, status.tick, rules);
        }
        battlefield.events.push(Event::Landed { kind: shot.kind, at: shot.aim, splash });
    }
}
