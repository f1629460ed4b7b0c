//! A copy of every creep. It is taken a column at a time, which is the quickest that a game can be copied.

use bevy::prelude::*;

use crate::sim::creep::CreepRecord;
use crate::sim::creep_index::CreepParts;
use crate::sim::glide::Glide;
use crate::sim::{Creep, Locomotion, Position};

/// The creeps are in no particular order.
#[derive(Default)]
pub(in crate::sim) struct Crowd {
    pub creeps: Vec<Creep>,
    positions: Vec<Position>,
    locomotions: Vec<Locomotion>,
    glides: Vec<Glide>,
    records: Vec<CreepRecord>,
}

impl Crowd {
    pub fn of(world: &World) -> Self {
        let mut crowd = Self::default();
        let query = world.try_query::<(&Creep, &Position, &Locomotion, &Glide, &CreepRecord)>();
        let Some(mut query) = query else { return crowd };
        let tables = query.contiguous_iter(world).expect("the components are kept in tables");
        for (creeps, positions, locomotions, glides, records) in tables {
            crowd.creeps.extend_from_slice(creeps);
            crowd.positions.extend_from_slice(positions);
            crowd.locomotions.extend_from_slice(locomotions);
            crowd.glides.extend_from_slice(glides);
            crowd.records.extend_from_slice(records);
        }
        crowd
    }

    pub fn parts(&self, row: usize) -> CreepParts {
        let (creep, locomotion) = (self.creeps[row].clone(), self.locomotions[row].clone());
        (creep, self.positions[row], locomotion, self.glides[row], self.records[row])
    }
}
