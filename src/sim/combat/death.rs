//! Dying and splitting.

use bevy::prelude::*;

use crate::level::Tile;
use crate::sim::creeps::bodies::Bodies;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::record::{CreepRecord, Payout};
use crate::sim::state::event::{Event, Events};
use crate::sim::state::setup::{Setup, SimRng};
use crate::sim::{Bonus, Creep, GameStatus, MAX_LIVING_CREEPS};

/// Splitting can take the number of creeps past [`MAX_LIVING_CREEPS`], but never past this.
pub const MAX_CREEPS_WITH_YOUNG: usize = 3 * MAX_LIVING_CREEPS;

pub fn has_dead(world: &World) -> bool {
    !world.resource::<CreepIndex>().dying.is_empty()
}

pub fn remove_dead(
    mut commands: Commands,
    mut bodies: Bodies,
    records: Query<&CreepRecord>,
    (mut status, mut rng): (ResMut<GameStatus>, ResMut<SimRng>),
    mut events: ResMut<Events>,
    setup: Res<Setup>,
) {
    // The dead are sorted, because a creep that splits takes new ids and draws random numbers.
    let mut dead = std::mem::take(&mut bodies.creep_index.dying);
    dead.sort_unstable();
    for (_, entity) in dead {
        let to_go = bodies.get(entity).to_go();
        let (body, creep_index) = bodies.get_mut(entity);
        let (creep, position, locomotion) = (&*body.creep, &*body.position, &*body.locomotion);
        let rules = &setup.rules[creep.kind];
        let record = *records.get(entity).expect("every creep has one");
        let payout: Payout = creep_index.payouts.get(record.payout);
        let bounty = status.earn_bounty(rules.bounty, payout.bounty) + payout.bonus.gold;
        status.earn(payout.bonus.gold as i64);
        status.score = status.score.saturating_add(rules.score + payout.bonus.score);
        status.kills += 1;
        let fell =
            !locomotion.is_airborne() && setup.level.map.tile(position.now.cell()) == Tile::Pit;
        events.push(Event::Died {
            creep: creep.id,
            kind: creep.kind,
            at: position.now,
            bounty,
            fell,
        });
        creep_index.despawn(&mut commands, creep.id);

        let Some(brood) = rules.splits.as_ref().filter(|_| !fell) else { continue };
        let kind = setup.rules.creep_named(&brood.into).expect("the rules were checked");
        // The wave's factor on health carries over, and so does resistance to machines.
        let health = u64::from(setup.rules[kind].health) * u64::from(creep.full_health)
            / u64::from(rules.health);
        let room = MAX_CREEPS_WITH_YOUNG.saturating_sub(creep_index.count());
        for _ in 0..room.min(brood.count as usize) {
            let mut young =
                Creep::new(creep_index.new_id(), kind, health.clamp(1, u32::MAX.into()) as u32);
            young.hindered = creep.hindered;
            young.to_go = to_go;
            let record = record.with_payout(Payout { bonus: Bonus::default(), ..payout });
            let parts =
                (young, *position, locomotion.in_another_lane(&mut rng), Glide::default(), record);
            creep_index.spawn(&mut commands, parts, &setup.rules);
        }
    }
}
