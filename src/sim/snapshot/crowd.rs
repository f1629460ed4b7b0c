//! A copy of every creep. It is taken a column at a time, and put in order only as it is read.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy::prelude::*;

use crate::sim::creeps::creep_index::{CreepIndex, CreepParts};
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::record::{CreepRecord, Payouts};
use crate::sim::{Creep, Locomotion, Position};

/// The creeps are in no particular order.
#[derive(Default)]
pub(in crate::sim) struct Crowd {
    creeps: Vec<Creep>,
    positions: Vec<Position>,
    locomotions: Vec<Locomotion>,
    glides: Vec<Glide>,
    records: Vec<CreepRecord>,
    payouts: Payouts,
}

impl Crowd {
    pub fn of(world: &World) -> Self {
        let mut crowd =
            Self { payouts: world.resource::<CreepIndex>().payouts.clone(), ..default() };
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

    /// The creeps in the order of their ids. A heap spreads the sorting over the reading, so that a reader
    /// who must yield often is never held up for long.
    pub fn in_order(&self) -> impl ExactSizeIterator<Item = CreepParts> {
        let ids = self.creeps.iter().map(|creep| creep.id);
        let mut heap = BinaryHeap::from_iter(ids.zip(0..).map(Reverse));
        (0..self.creeps.len()).map(move |_| {
            let Reverse((_, row)) = heap.pop().expect("it holds each creep");
            self.parts(row)
        })
    }

    fn parts(&self, row: usize) -> CreepParts {
        let (creep, locomotion) = (self.creeps[row].clone(), self.locomotions[row].clone());
        let record: CreepRecord = self.records[row];
        let record = record.with_payout(self.payouts.get(record.payout));
        (creep, self.positions[row], locomotion, self.glides[row], record)
    }
}
