//! Which towers have nothing in reach.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::prelude::*;

use super::{ActiveGame, GameChanged, GameEvent, Overlays};
use crate::session::Traffic;
use crate::sim::{Event, TowerId};
use crate::units::TICKS_PER_SECOND;

/// A tower that fires at something off the routes, such as a thrown creep, counts as busy for this many ticks.
const BUSY_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;

#[derive(Resource, Default)]
pub struct IdleTowers {
    /// The towers that reach no route, each with the tick until which it counts as busy all the same.
    off_route: BTreeMap<TowerId, u64>,
    idle: BTreeSet<TowerId>,
    /// A hash of all that `off_route` was worked out from.
    basis: u64,
}

impl IdleTowers {
    pub fn contains(&self, tower: TowerId) -> bool {
        self.idle.contains(&tower)
    }
}

pub(super) fn update(
    mut towers: ResMut<IdleTowers>,
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<GameEvent>,
    (active, overlays): (Res<ActiveGame>, Res<Overlays>),
) {
    if changes.read().last().is_some() || !overlays.is_in_play {
        *towers = default();
        return;
    }
    let IdleTowers { off_route, idle, basis } = &mut *towers;
    let (game, routes) = (active.game(), active.route_preview.routes());
    let now = game.status().tick;
    let mut hasher = DefaultHasher::new();
    (active.route_preview.version(), game.waves().begun()).hash(&mut hasher);
    for tower in game.towers().filter(|tower| game.rules()[tower.kind].is_armed()) {
        (tower.id, tower.level, tower.facing as u8).hash(&mut hasher);
    }
    if *basis != hasher.finish() {
        *basis = hasher.finish();
        let traffic = Traffic::of(game, routes);
        let unused = game.towers().filter(|tower| traffic.leaves_idle(tower, game));
        *off_route = unused
            .map(|tower| (tower.id, off_route.get(&tower.id).copied().unwrap_or(0)))
            .collect();
    }
    for event in events.read() {
        if let Event::Fired { tower, .. } = **event
            && let Some(busy_until) = off_route.get_mut(&tower)
        {
            *busy_until = now + BUSY_TICKS;
        }
    }
    *idle = off_route.iter().filter(|(_, until)| **until <= now).map(|(&id, _)| id).collect();
}
