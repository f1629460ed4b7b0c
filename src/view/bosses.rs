//! The bosses that are on the board, for their entrances and their health bars.

use bevy::prelude::*;

use super::{ActiveGame, GameChanged, spot};
use crate::level::CreepKind;
use crate::sim::CreepId;

/// Only this many bosses are followed, the earliest first.
const MAX_BOSSES: usize = 3;

#[derive(Clone, Copy)]
pub struct Boss {
    id: CreepId,
    pub kind: CreepKind,
    pub at: Vec2,
    /// The share of its health that it has left.
    pub health: f32,
}

#[derive(Resource, Default, Deref)]
pub struct Bosses {
    #[deref]
    followed: Vec<Boss>,
    /// The latest boss to have made its entrance.
    latest: Option<CreepId>,
}

/// A boss has just come on to the board.
#[derive(Message, Clone, Copy, Deref)]
pub struct BossArrived(pub Boss);

pub(super) fn follow(
    mut bosses: ResMut<Bosses>,
    mut changes: MessageReader<GameChanged>,
    mut arrivals: MessageWriter<BossArrived>,
    active: Res<ActiveGame>,
) {
    let game = active.game();
    let is_boss = Vec::from_iter(game.rules().creeps.iter().map(|rules| rules.is_boss()));
    let found = game.creeps().filter(|(creep, ..)| is_boss[creep.kind.index()]);
    let mut all = Vec::from_iter(found.map(|(creep, position, _)| Boss {
        id: creep.id,
        kind: creep.kind,
        at: spot(position.now),
        health: creep.health as f32 / creep.full_health as f32,
    }));
    all.sort_unstable_by_key(|boss| boss.id);
    let newest = all.last().copied();
    if changes.read().last().is_some() || active.session.seeking_to().is_some() {
        bosses.latest = newest.map(|boss| boss.id);
    } else if let Some(boss) = newest.filter(|boss| Some(boss.id) > bosses.latest) {
        bosses.latest = Some(boss.id);
        arrivals.write(BossArrived(boss));
    }
    all.truncate(MAX_BOSSES);
    bosses.followed = all;
}
