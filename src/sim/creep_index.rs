//! Indexes for finding creeps without scanning them all. They are not saved, since they can be rebuilt
//! from the creeps themselves.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::creep::CreepRecord;
use super::glide::Glide;
use super::spatial_grid::{Role, SpatialGrid};
use super::{Creep, CreepId, Locomotion, Position};
use crate::grid::Size;
use crate::level::Rules;
use crate::units::TICKS_PER_SECOND;

/// All the components of one creep.
pub(super) type CreepParts = (Creep, Position, Locomotion, Glide, CreepRecord);

#[derive(Resource)]
pub(super) struct CreepIndex {
    pub released: u64,
    pub spatial_grid: SpatialGrid,
    pub tumbling: BTreeMap<CreepId, Entity>,
    /// The creeps that have lost their last health in this tick.
    pub dying: Vec<(CreepId, Entity)>,
    /// Wounded creeps, by the tick in each second at which they can be healed. Some may be despawned.
    patients: Vec<Vec<Entity>>,
    /// This map is never iterated, so its order cannot matter.
    entities: HashMap<CreepId, Entity>,
}

impl CreepIndex {
    pub fn new(map: Size, released: u64) -> Self {
        Self {
            released,
            spatial_grid: SpatialGrid::new(map),
            tumbling: BTreeMap::new(),
            dying: Vec::new(),
            patients: vec![Vec::new(); TICKS_PER_SECOND as usize],
            entities: HashMap::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.entities.len()
    }

    pub fn entity(&self, id: CreepId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub const fn new_id(&mut self) -> CreepId {
        self.released += 1;
        CreepId(self.released)
    }

    /// The wounded creeps that are healed on `turn`, which is a tick or a creep's id.
    pub fn patients(&mut self, turn: u64) -> &mut Vec<Entity> {
        &mut self.patients[(turn % u64::from(TICKS_PER_SECOND)) as usize]
    }

    pub fn spawn(&mut self, commands: &mut Commands, parts: CreepParts, rules: &Rules) {
        let (creep, position, locomotion, ..) = &parts;
        let (id, cell, is_wounded) = (creep.id, position.now.cell(), creep.is_wounded());
        let role = if rules[creep.kind].heals.is_some() { Role::Healer } else { Role::Plain };
        let is_tumbling = matches!(locomotion, Locomotion::Tumbling(_));
        let entity = commands.spawn(parts).id();
        self.entities.insert(id, entity);
        self.spatial_grid.add(entity, cell, role);
        self.tumbling.extend(is_tumbling.then_some((id, entity)));
        self.patients(id.0).extend(is_wounded.then_some(entity));
    }

    pub fn despawn(&mut self, commands: &mut Commands, id: CreepId) {
        if let Some(entity) = self.entities.remove(&id) {
            self.spatial_grid.remove(entity);
            self.tumbling.remove(&id);
            commands.entity(entity).despawn();
        }
    }
}
