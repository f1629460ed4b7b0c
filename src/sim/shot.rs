//! Shots in flight, and what they do when they land.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::creep::Creeps;
use super::crowd::{Crowd, Sighting};
use super::event::{Event, Events};
use super::setup::Setup;
use super::tower::Towers;
use super::{Creep, CreepId, Position, Tower, TowerId};
use crate::grid::{Fixed, Point};
use crate::level::{Flight, TowerKind};

/// It carries all that it needs, so it still lands if its tower is sold.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    tower: TowerId,
    /// Which of that tower's shots it is.
    number: u64,
    pub kind: TowerKind,
    pub level: u8,
    boost: u8,
    target: CreepId,
    /// Where it is going.
    pub aim: Point,
    /// Ticks since it was fired.
    pub age: u32,
}

impl Shot {
    pub(super) fn new(tower: &Tower, flight: Flight, target: &Sighting) -> Self {
        let Position { now, before } = target.position;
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
            target: target.id,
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
    mut victims: Query<(&mut Creep, &Position)>,
    mut shooters: Query<&mut Tower>,
    (creeps, towers, crowd): (Res<Creeps>, Res<Towers>, Res<Crowd>),
    mut events: ResMut<Events>,
    setup: Res<Setup>,
) {
    let rules = &setup.rules;
    let mut landed = Vec::new();
    for (entity, mut shot, mut position) in &mut shots {
        let stride = match rules[shot.kind].flight().expect("only guns have shots") {
            Flight::Homing { speed } => {
                if let Some((_, target)) =
                    creeps.entity(shot.target).and_then(|target| victims.get(target).ok())
                {
                    shot.aim = target.now;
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
            creeps.entity(shot.target).into_iter().collect()
        } else {
            crowd
                .within(level.splash, shot.aim)
                .filter(|seen| weapon.hits.reaches(seen.airborne))
                .map(|seen| seen.entity)
                .collect()
        };
        let mut shooter = towers.entity(shot.tower).and_then(|tower| shooters.get_mut(tower).ok());
        for entity in struck {
            let Ok((mut creep, _)) = victims.get_mut(entity) else { continue };
            let lost = creep.wound(level.damage, rules);
            creep.chill(level.slow, level.slow_for, rules);
            if let Some(shooter) = &mut shooter {
                shooter.credit(lost, &creep);
            }
        }
        events.push(Event::Landed { kind: shot.kind, at: shot.aim, splash: level.splash });
    }
}
