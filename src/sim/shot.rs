//! Shots in flight, and what they do when they land.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::bodies::Sighting;
use super::event::Event;
use super::physics::Arena;
use super::{Creep, CreepId, Position, Standing, Tower, TowerId};
use crate::grid::{Fixed, Point};
use crate::level::{Flight, TowerKind};

/// It carries all that it needs, so it still lands if its tower is sold.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub(super) tower: TowerId,
    /// Which of that tower's shots it is.
    pub(super) number: u64,
    pub kind: TowerKind,
    pub level: u8,
    pub(super) boost: u8,
    pub(super) target: CreepId,
    /// Where it is going.
    pub aim: Point,
    /// Ticks since it was fired.
    pub age: u32,
}

impl Shot {
    pub(super) fn new(tower: &Tower, flight: Flight, target: &Sighting) -> Self {
        let Position { now, before } = *target.position;
        let aim = match flight {
            Flight::Homing { .. } => now,
            Flight::Lobbed { time } => now + (now - before) * time.0 as i32,
        };
        Self {
            tower: tower.id,
            number: tower.shots,
            kind: tower.kind,
            level: tower.level,
            boost: tower.boost,
            target: target.creep.id,
            aim,
            age: 0,
        }
    }

    /// A stable identity, for ordering shots.
    pub(super) const fn id(&self) -> (TowerId, u64) {
        (self.tower, self.number)
    }
}

pub(super) fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Shot, &mut Position), Without<Creep>>,
    mut arena: Arena,
    standing: Res<Standing>,
) {
    let rules = &*arena.setup.rules.clone();
    let mut landed = Vec::new();
    for (entity, mut shot, mut position) in &mut shots {
        let stride = match rules[shot.kind].flight().expect("only guns have shots") {
            Flight::Homing { speed } => {
                if let Some(target) = arena.bodies.by_id(shot.target) {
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
        let weapon = rules[shot.kind].weapon.as_ref().expect("only weapons fire");
        let level = weapon.levels[usize::from(shot.level)].boosted(shot.boost);
        let struck: Vec<Entity> = if level.splash == Fixed::ZERO {
            arena.bodies.roster.entity(shot.target).into_iter().collect()
        } else {
            let around = arena.bodies.within(level.splash, shot.aim);
            around
                .filter(|seen| weapon.hits.reaches(seen.gait.is_airborne()))
                .map(|seen| seen.entity)
                .collect()
        };
        arena.hurt(&struck, level.damage, Some(shot.tower));
        for &entity in struck.iter().filter(|_| level.slow > 0) {
            let (body, _) = arena.bodies.get_mut(entity);
            body.glide.halt(body.creep);
            body.creep.chill(level.slow, level.slow_for, standing.tick, rules);
        }
        arena.events.push(Event::Landed { kind: shot.kind, at: shot.aim, splash: level.splash });
    }
}
