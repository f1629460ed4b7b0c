//! Why no juggling of walls or belts can hold a creep for ever.
//!
//! Each creep adds up how far it would have walked. In a maze that stays as it is, that comes to the length
//! of its route. Once it is past twice the most that the creep has had to go, by the rules' `restless`
//! seconds and whatever machines have cost, the creep loses patience: a walker flies straight to its exit,
//! and a raider slips away on the spot.

use bevy::prelude::*;

use crate::field::in_units;
use crate::grid::{Fixed, Point};
use crate::level::CellTree;
use crate::sim::creeps::creep::MAX_KNOWN_DISTANCE;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::record::CreepRecord;
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Creep, GameStatus, Locomotion, Position};
use crate::units::TICKS_PER_SECOND;

/// A creep shows that it is restless this many seconds before it loses patience.
const WARNING_SECONDS: u64 = 10;
type Parts<'a> =
    (Entity, &'a mut Creep, &'a Position, &'a mut Locomotion, &'a mut Glide, &'a mut CreepRecord);

/// Creeps age once a second.
pub fn is_due(world: &World) -> bool {
    world.resource::<GameStatus>().tick.is_multiple_of(TICKS_PER_SECOND.into())
}
pub fn age_creeps(
    mut creeps: Query<Parts>,
    mut creep_index: ResMut<CreepIndex>,
    mut events: ResMut<Events>,
    setup: Res<Setup>,
) {
    let Setup { level, rules } = &*setup;
    for (entity, mut creep, position, mut locomotion, mut glide, mut record) in &mut creeps {
        record.age = record.age.saturating_add(1);
        let kind = &rules[creep.kind];
        if !matches!(*locomotion, Locomotion::Walking(_) | Locomotion::Raiding { .. })
            || creep.stun > 0
        {
            continue;
        }
        if creep.to_go < MAX_KNOWN_DISTANCE {
            record.farthest = record.farthest.max(creep.to_go);
        }
        let before = u64::from(record.walked);
        record.walked = record.walked.saturating_add(in_a_second(creep.speed(rules)));

        let pace = u64::from(in_a_second(kind.speed.0));
        let spare_ticks = u64::from(rules.restless.0 + creep.ticks_hindered());
        let limit =
            2 * u64::from(record.farthest) + spare_ticks * pace / u64::from(TICKS_PER_SECOND);
        let (walked, at) = (u64::from(record.walked), position.now);
        if walked > limit {
            glide.halt(&mut creep);
            *locomotion = shortest_way_out(&locomotion, at, &level.exit_trees);
            creep_index.spatial_grid.set_airborne(entity, locomotion.is_flying());
            events.push(Event::LostPatience { at });
        } else if (before..walked).contains(&limit.saturating_sub(WARNING_SECONDS * pace)) {
            events.push(Event::Restless { at });
        }
    }
}

/// The distance covered at `speed`, in the field's units.
fn in_a_second(speed: Fixed) -> u32 {
    in_units(speed.scaled(TICKS_PER_SECOND as i32, 1)).max(1)
}

fn shortest_way_out(locomotion: &Locomotion, at: Point, exit_trees: &[CellTree]) -> Locomotion {
    match locomotion {
        Locomotion::Walking(walk) => {
            let exit = exit_trees[walk.destination.index()].nearest(at);
            Locomotion::Flying { goal: Point::centre(exit.expect("a destination has an exit")) }
        }
        &Locomotion::Raiding { to, .. } => Locomotion::Raiding { to, is_out: true },
        Locomotion::Flying { .. } | Locomotion::Tumbling(_) => locomotion.clone(),
    }
}
