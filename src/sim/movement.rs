//! Moving the creeps that walk or fly, and letting out those that arrive.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::creep::Creeps;
use super::event::{Event, Events};
use super::setup::Setup;
use super::{Creep, Gait, Position, Standing};
use crate::field::{FlowField, in_units};
use crate::grid::{Cell, Point};
use crate::level::Map;

/// The exit that flyers from `spawn` make for: the nearest, and of equals the first in reading order.
pub fn flight_goal(spawn: Cell, map: &Map) -> Cell {
    let distance = |exit: &Cell| Point::centre(*exit).distance_squared(Point::centre(spawn));
    map.exits().iter().copied().min_by_key(distance).expect("a level has an exit")
}

/// Remembers [`flight_goal`] for each spawn.
#[derive(Default)]
pub(super) struct SkyRoutes(BTreeMap<(i32, i32), Cell>);

impl SkyRoutes {
    pub fn exit_for(&mut self, spawn: Cell, map: &Map) -> Cell {
        *self.0.entry(spawn.into()).or_insert_with(|| flight_goal(spawn, map))
    }
}

pub(super) fn move_creeps(
    mut commands: Commands,
    mut movers: Query<(&mut Creep, &mut Position, &mut Gait)>,
    (mut creeps, mut standing, mut events): (ResMut<Creeps>, ResMut<Standing>, ResMut<Events>),
    field: Single<&FlowField>,
    setup: Res<Setup>,
) {
    for (mut creep, mut position, mut gait) in &mut movers {
        let escaped = match &mut *gait {
            Gait::Raiding { is_out, .. } => *is_out,
            Gait::Tumbling(_) => {
                position.before = position.now;
                false
            }
            Gait::Walking(walk) => {
                position.before = position.now;
                let stride = creep.stride(
                    position.now.cell(),
                    walk.heading,
                    (field.graph(), &setup.level.terrain),
                    &setup.rules,
                );
                let escaped = walk.advance(&mut position, stride, &field, &mut events);
                if let Some(beyond) = field.distance(walk.state) {
                    creep.to_go = beyond + in_units(position.now.distance(walk.goal));
                }
                escaped
            }
            Gait::Flying { goal } => {
                position.before = position.now;
                position.now.advance(*goal, creep.speed(&setup.rules));
                creep.to_go = in_units(position.now.distance(*goal));
                position.now == *goal
            }
        };
        if escaped {
            let lives = setup.rules[creep.kind].lives;
            standing.lives = standing.lives.saturating_sub(lives);
            events.push(Event::Escaped { creep: creep.id, at: position.now, lives });
            creeps.despawn(&mut commands, creep.id);
        }
    }
}
