//! Moving the creeps that walk or fly, and letting out those that arrive.
//!
//! A creep's move depends on no other creep. So the crowd is moved in chunks, on any thread, and what the
//! moves lead to is applied in the order of the chunks.

use bevy::prelude::*;

use super::chunk::{CreepChunk, Moves};
use super::stepping::Stepper;
use super::threads::Threads;
use crate::field::FlowFields;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::reactions::Reactions;
use crate::sim::creeps::record::{CreepRecord, Payout};
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::Setup;
use crate::sim::{Contest, Creep, GameStatus, Locomotion, Position, Raid, Statistics};

pub fn has_creeps(world: &World) -> bool {
    world.resource::<CreepIndex>().count() > 0
}

/// `buffers` has an entry for each chunk, which is kept so that a tick allocates nothing.
pub fn move_creeps(
    mut movers: Query<(Entity, &mut Creep, &mut Position, &mut Locomotion, &mut Glide)>,
    (mut creep_index, mut events): (ResMut<CreepIndex>, ResMut<Events>),
    mut reactions: ResMut<Reactions>,
    mut buffers: Local<Vec<Moves>>,
    fields: Single<&FlowFields>,
    (status, setup, threads): (Res<GameStatus>, Res<Setup>, Res<Threads>),
) {
    let CreepIndex { spatial_grid: grid, on_ramps, arrivals, .. } = &mut *creep_index;
    grid.clock = status.tick as u8;
    let (least_to_go, watching, fields) = (grid.least_to_go.clone(), *reactions, *fields);
    let tables = movers.contiguous_iter_mut().expect("the components are kept in tables");
    for (entities, mut creeps, mut positions, mut locomotions, mut glides) in tables {
        let table = CreepChunk {
            entities,
            creeps: creeps.bypass_change_detection(),
            positions: positions.bypass_change_detection(),
            locomotions: locomotions.bypass_change_detection(),
            glides: glides.bypass_change_detection(),
        };
        let chunks = table.split();
        buffers.resize_with(chunks.len(), Moves::default);
        threads.share(
            chunks.zip(&mut buffers),
            |(chunk, moves)| {
                let (tick, events) = (status.tick, Events::default());
                let stepper = Stepper { fields, setup: &setup, tick, events, reactions: watching };
                chunk.advance(stepper, &least_to_go, moves);
                moves
            },
            |moves| {
                grid.apply_crossings(&moves.crossings);
                moves.crossings.clear();
                on_ramps.append(&mut moves.on_ramps);
                arrivals.append(&mut moves.arrivals);
                events.append(&mut moves.events);
                reactions.has_heard |= moves.reactions.has_heard;
                reactions.has_turned |= moves.reactions.has_turned;
            },
        );
    }
}

pub fn has_arrivals(world: &World) -> bool {
    !world.resource::<CreepIndex>().arrivals.is_empty()
}

pub fn let_out(
    mut commands: Commands,
    creeps: Query<(&Creep, &Position, &CreepRecord)>,
    (mut creep_index, mut events): (ResMut<CreepIndex>, ResMut<Events>),
    (mut status, mut statistics): (ResMut<GameStatus>, ResMut<Statistics>),
    (raid, setup, contest): (Res<Raid>, Res<Setup>, Option<Res<Contest>>),
) {
    let arrivals: Vec<Entity> = std::mem::take(&mut creep_index.arrivals);
    for (creep, position, record) in creeps.iter_many(arrivals) {
        let Creep { id, kind, .. } = *creep;
        let loot = raid.loot_of(id);
        let lives = setup.rules[kind].lives.saturating_add(loot);
        status.lives = status.lives.saturating_sub(lives);
        let payout: Payout = creep_index.payouts.get(record.payout);
        statistics.note_leak(payout.wave, kind, loot);
        if let Some(contest) = contest.as_ref().filter(|_| payout.is_sent) {
            events.push(Event::GotThrough { sender: contest.side.other(), kind, lives });
        }
        let health = (100 * u64::from(creep.health) / u64::from(creep.full_health)) as u8;
        events.push(Event::Escaped { creep: id, kind, at: position.now, lives, health });
        creep_index.despawn(&mut commands, id);
    }
}
