//! Putting each wave's creeps on the board.

use std::cell::LazyCell;

use bevy::prelude::*;

use crate::field::FlowFields;
use crate::grid::Point;
use crate::level::Lane;
use crate::sim::creeps::creep_index::CreepIndex;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::record::{CreepRecord, Payout};
use crate::sim::state::setup::{Setup, SimRng};
use crate::sim::state::waves::WaveIndex;
use crate::sim::{
    Creep, CreepId, GameStatus, Locomotion, MAX_LIVING_CREEPS, Position, Raid, Waves,
};

/// Whether a wave starts in this tick, or a creep sets out.
pub fn is_due(world: &World) -> bool {
    let (waves, now): (&Waves, u64) = (world.resource(), world.resource::<GameStatus>().tick);
    let level = LazyCell::new(|| &world.resource::<Setup>().level);
    waves.is_due(now) || waves.releases.iter().any(|release| release.is_due(now, &level))
}

pub fn release_creeps(
    mut commands: Commands,
    (mut waves, mut creep_index, mut rng): (ResMut<Waves>, ResMut<CreepIndex>, ResMut<SimRng>),
    mut raid: ResMut<Raid>,
    fields: Single<&FlowFields>,
    status: Res<GameStatus>,
    setup: Res<Setup>,
) {
    let Setup { level, rules } = &*setup;
    let mut is_backed_up = false;
    let begun = waves.begun;
    waves.releases.retain_mut(|release| {
        let group = release.group(level);
        let is_sent: bool = matches!(release.wave, WaveIndex::Sent(_));
        let mut health: Option<u32> = None;
        while release.sent < group.count && release.is_due(status.tick, level) {
            if creep_index.count() >= MAX_LIVING_CREEPS {
                is_backed_up = true;
                break;
            }
            let id: CreepId = creep_index.new_id();
            // A send has few creeps, so it would always begin at the first spawn.
            let turn: u32 = if is_sent { id.0 as u32 } else { release.sent };
            let lane: Lane = group.lane(turn, &level.map);
            let (spawn, board) = (lane.spawn, fields.board());
            let (start, locomotion) = if rules[group.creep].raids.is_some()
                && raid.enlist(id, group.creep, lane, board)
            {
                (Point::centre(spawn), Locomotion::Raiding { to: lane.start(board), is_out: false })
            } else if rules[group.creep].flies {
                Locomotion::flying(spawn, group.flight_goal(spawn, &level.map), &mut rng)
            } else {
                Locomotion::walking(lane, board, &mut rng)
            };
            let health = *health.get_or_insert_with(|| release.health(level, status.difficulty));
            let creep = Creep::new(id, group.creep, health);
            let opening_route = level.fields[lane.destination.index()].distance(lane.start(board));
            let payout = Payout {
                wave: if let WaveIndex::Listed(index) = release.wave {
                    index as u32 + 1
                } else {
                    begun
                },
                bounty: group.bounty,
                bonus: release.share_of_bonus(level),
                is_sent,
            };
            let record =
                CreepRecord { payout, age: 0, walked: 0, farthest: opening_route.unwrap_or(0) };
            creep_index.spawn(
                &mut commands,
                (creep, Position::new(start), locomotion, Glide::default(), record),
                rules,
            );
            release.sent += 1;
        }
        release.sent < group.count
    });
    waves.is_backed_up = is_backed_up;
}
