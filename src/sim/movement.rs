//! Moving the creeps that walk or fly, and letting out those that arrive.

use bevy::prelude::*;

use super::consequences::{Reactions, is_news};
use super::creep::CreepRecord;
use super::creep_index::CreepIndex;
use super::event::{Event, Events};
use super::glide::Glide;
use super::setup::Setup;
use super::walk::Stride;
use super::{Creep, GameStatus, Locomotion, Position, Raid, Statistics};
use crate::field::{FlowFields, in_units};
use crate::grid::Fixed;
use crate::level::Tile;

/// Creeps are moved this many at a time, so that those whose glide has ended are still in the cache.
const BATCH: usize = 512;

/// The walkers that have stepped onto a ramp in this tick.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct OnRamps(Vec<Entity>);

pub(super) fn move_creeps(
    mut commands: Commands,
    mut movers: Query<(Entity, &mut Creep, &mut Position, &mut Locomotion, &mut Glide)>,
    (mut creep_index, mut status, mut events): (
        ResMut<CreepIndex>,
        ResMut<GameStatus>,
        ResMut<Events>,
    ),
    (mut on_ramps, mut reactions): (ResMut<OnRamps>, ResMut<Reactions>),
    (mut statistics, records): (ResMut<Statistics>, Query<&CreepRecord>),
    fields: Single<&FlowFields>,
    (raid, setup): (Res<Raid>, Res<Setup>),
) {
    creep_index.spatial_grid.clock = status.tick as u8;
    let mut way = Way {
        fields: &fields,
        setup: &setup,
        tick: status.tick,
        events: &mut events,
        reactions: &mut reactions,
    };
    let mut due = [0; BATCH];
    let tables = movers.contiguous_iter_mut().expect("the components are kept in tables");
    for (entities, mut creeps, mut positions, mut locomotions, mut glides) in tables {
        let (creeps, locomotions) =
            (creeps.bypass_change_detection(), locomotions.bypass_change_detection());
        let (positions, glides) =
            (positions.bypass_change_detection(), glides.bypass_change_detection());
        for first in (0..entities.len()).step_by(BATCH) {
            // Which glides end in a tick is unpredictable, so these loops do not branch. Every creep
            // repeats its step, and those whose glide was over are put back.
            for Position { now, before } in positions[first..].iter_mut().take(BATCH) {
                (*now, *before) = (*now + (*now - *before), *now);
            }
            let mut count = 0;
            for (row, glide) in (first..).zip(glides[first..].iter_mut().take(BATCH)) {
                due[count % BATCH] = row;
                count += usize::from(!glide.goes_on());
            }
            // Prefetch: reading a little of each creep first lets their cache misses overlap.
            let glance = |&row: &usize| {
                let cell = positions[row].before.cell();
                let state = locomotions[row]
                    .walk()
                    .map(|walk| (walk.lane, walk.field(&fields).distance(walk.state)));
                (
                    creeps[row].id,
                    creeps[row].kind,
                    state,
                    fields.board().ground(cell),
                    creep_index.spatial_grid.glance(entities[row]),
                )
            };
            for row in due[..count].iter() {
                _ = std::hint::black_box(glance(row));
            }
            for &row in &due[..count] {
                let (creep, position) = (&mut creeps[row], &mut positions[row]);
                position.now = position.before;
                let from = position.now.cell();
                let next = way.step(creep, position, &mut locomotions[row]);
                let to = position.now.cell();
                creep_index.spatial_grid.shift(entities[row], from, to);
                if let Some(glide) = next {
                    glides[row] = glide;
                    on_ramps.extend(
                        (from != to && setup.level.map.tile(to) == Tile::Ramp)
                            .then(|| entities[row]),
                    );
                } else {
                    let (kind, loot) = (creep.kind, raid.loot_of(creep.id));
                    let lives = setup.rules[kind].lives.saturating_add(loot);
                    status.lives = status.lives.saturating_sub(lives);
                    let record = records.get(entities[row]).expect("every creep has one");
                    statistics.note_leak(record.wave, kind, loot);
                    way.events.push(Event::Escaped {
                        creep: creep.id,
                        kind,
                        at: position.now,
                        lives,
                    });
                    creep_index.despawn(&mut commands, creep.id);
                }
            }
        }
    }
}

/// What a creep needs to find its way.
struct Way<'a> {
    fields: &'a FlowFields,
    setup: &'a Setup,
    tick: u64,
    events: &'a mut Events,
    reactions: &'a mut Reactions,
}

impl Way<'_> {
    /// Moves a creep whose glide is over. Returns its next glide, or `None` if the creep has escaped.
    fn step(
        &mut self,
        creep: &mut Creep,
        position: &mut Position,
        locomotion: &mut Locomotion,
    ) -> Option<Glide> {
        let Setup { level, rules } = self.setup;
        if let Locomotion::Raiding { is_out, .. } = locomotion {
            return (!*is_out).then(Glide::default);
        }
        creep.recover(self.tick);
        match locomotion {
            Locomotion::Raiding { .. } | Locomotion::Tumbling(_) => Some(Glide::default()),
            Locomotion::Walking(walk) => {
                let (from, field) = (position.now.cell(), walk.field(self.fields));
                let graph = field.graph();
                let stride = creep.stride(from, walk.heading, (graph, &level.terrain), rules);
                if self.reactions.is_watched
                    && let Some(beyond) = field.distance(walk.state)
                {
                    let found = beyond + in_units(position.now.distance(walk.goal));
                    self.reactions.has_heard |= is_news(creep.to_go, found);
                }
                let heading = walk.heading;
                let progress = walk.advance(position, stride, field, self.events);
                self.reactions.has_heard |= walk.waiting;
                self.reactions.has_turned |= walk.waiting || walk.heading != heading;
                let (gap, beyond) = (position.now.distance(walk.goal), field.distance(walk.state));
                creep.to_go = beyond.map_or(creep.to_go, |beyond| beyond + in_units(gap));
                let ground = graph.ground(from);
                let is_even =
                    ground == graph.ground(position.now.cell()) && !level.terrain.is_belt(ground);
                match progress {
                    Stride::Out => None,
                    Stride::Straight if is_even => {
                        let room = walk.room(position, gap, stride);
                        Some(Glide::begin(
                            creep,
                            position,
                            (stride, room),
                            (self.tick, beyond.is_some()),
                        ))
                    }
                    Stride::Straight | Stride::Other => Some(Glide::default()),
                }
            }
            Locomotion::Flying { goal } => {
                let stride = creep.speed(rules);
                position.now.advance(*goal, stride);
                let gap = position.now.distance(*goal);
                creep.to_go = in_units(gap);
                (position.now != *goal).then(|| {
                    Glide::begin(creep, position, (stride, gap - Fixed(1)), (self.tick, true))
                })
            }
        }
    }
}
