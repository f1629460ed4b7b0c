//! Indexes for finding creeps without scanning them all. They are not saved, since they can be rebuilt
//! from the creeps themselves.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::glide::Glide;
use super::id_map::IdMap;
use super::record::{CreepRecord, Payout, Payouts};
use super::spatial_grid::{Role, SpatialGrid};
use super::wounded::WoundedIndex;
use crate::grid::{Fixed, Size};
use crate::level::Rules;
use crate::sim::{Creep, CreepId, Locomotion, Position};

/// All that there is of one creep, apart from any game.
pub type CreepParts = (Creep, Position, Locomotion, Glide, CreepRecord<Payout>);
/// The same on the board.
pub type CreepBundle = (Creep, Position, Locomotion, Glide, CreepRecord);

#[derive(Resource)]
pub struct CreepIndex {
    pub released: u64,
    pub spatial_grid: SpatialGrid,
    pub tumbling: BTreeMap<CreepId, Entity>,
    pub with_power: BTreeMap<CreepId, Entity>,
    /// The farthest that a kind of creep that has been on the board goes in a tick. A figure that is too high costs
    /// a search time, and does not change what it finds.
    pub top_speed: Fixed,
    /// The walkers that have stepped onto a ramp in this tick.
    pub on_ramps: Vec<Entity>,
    /// The creeps that have reached an exit in this tick.
    pub arrivals: Vec<Entity>,
    /// The creeps that have lost their last health in this tick.
    pub dying: Vec<(CreepId, Entity)>,
    pub wounded: WoundedIndex,
    pub payouts: Payouts,
    entities: IdMap,
}

impl CreepIndex {
    pub fn new(map: Size, released: u64) -> Self {
        Self {
            released,
            spatial_grid: SpatialGrid::new(map),
            tumbling: BTreeMap::new(),
            with_power: BTreeMap::new(),
            top_speed: Fixed::ZERO,
            on_ramps: Vec::new(),
            arrivals: Vec::new(),
            dying: Vec::new(),
            wounded: WoundedIndex::default(),
            payouts: Payouts::default(),
            entities: IdMap::default(),
        }
    }

    pub const fn count(&self) -> usize {
        self.entities.count()
    }

    pub fn entity(&self, id: CreepId) -> Option<Entity> {
        self.entities.get(id)
    }

    pub const fn new_id(&mut self) -> CreepId {
        self.released += 1;
        CreepId(self.released)
    }

    pub fn spawn(&mut self, commands: &mut Commands, parts: CreepParts, rules: &Rules) {
        let (creep, position, locomotion, glide, record) = parts;
        if self.count() == 0 {
            self.payouts.clear();
        }
        let record: CreepRecord = record.with_payout(self.payouts.id_of(record.payout));
        let bundle: CreepBundle = (creep.clone(), position, locomotion.clone(), glide, record);
        self.enter(commands.spawn(bundle).id(), (&creep, &position, &locomotion), rules);
    }

    pub fn despawn(&mut self, commands: &mut Commands, id: CreepId) {
        if let Some(entity) = self.entities.remove(id) {
            self.vacate(entity);
            self.tumbling.remove(&id);
            self.with_power.remove(&id);
            commands.entity(entity).despawn();
        }
    }

    /// Notes that `entity` holds this creep, which may have been in another that has been vacated.
    pub fn enter(
        &mut self,
        entity: Entity,
        (creep, position, locomotion): (&Creep, &Position, &Locomotion),
        rules: &Rules,
    ) {
        let role = if rules[creep.kind].heals.is_some() { Role::Healer } else { Role::Plain };
        self.entities.insert(creep.id, entity);
        self.spatial_grid.add(entity, position.now.cell(), role, creep.to_go);
        if locomotion.is_airborne() {
            self.spatial_grid.set_airborne(entity, true);
        }
        if matches!(locomotion, Locomotion::Tumbling(_)) {
            self.tumbling.insert(creep.id, entity);
        }
        if rules[creep.kind].power.is_some() {
            self.with_power.insert(creep.id, entity);
        }
        self.top_speed = self.top_speed.max(rules[creep.kind].speed.0);
        if creep.is_wounded() {
            self.wounded.insert(entity, creep.id);
        }
    }

    /// Notes that `entity` no longer holds its creep.
    pub fn vacate(&mut self, entity: Entity) {
        self.spatial_grid.remove(entity);
        self.wounded.remove(entity);
    }
}
