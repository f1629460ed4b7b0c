//! Which creeps are wounded, and on which tick of each second they can be healed.

use bevy::ecs::entity::{Entity, EntityIndex};

use crate::sim::CreepId;
use crate::units::TICKS_PER_SECOND;

const WELL: u8 = u8::MAX;
/// This many creeps are passed over at once if none of them is due.
const BLOCK: usize = 16;

/// Each creep's turn, by the index of its entity. So the creeps of a turn come in the order of memory.
#[derive(Default)]
pub struct WoundedIndex(Vec<[u8; BLOCK]>);

impl WoundedIndex {
    pub fn insert(&mut self, entity: Entity, id: CreepId) {
        let index = entity.index_u32() as usize;
        self.0.resize(self.0.len().max(index / BLOCK + 1), [WELL; BLOCK]);
        self.0.as_flattened_mut()[index] = turn(id.0);
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(turn) = self.0.as_flattened_mut().get_mut(entity.index_u32() as usize) {
            *turn = WELL;
        }
    }

    pub fn due(&self, tick: u64) -> Vec<EntityIndex> {
        let (now, mut due) = (turn(tick), Vec::new());
        for (first, block) in (0..).step_by(BLOCK).zip(&self.0) {
            if block.iter().fold(false, |any, &turn| any | (turn == now)) {
                let indices = (first..).zip(block).filter(|&(_, &turn)| turn == now);
                due.extend(indices.filter_map(|(index, _)| EntityIndex::from_raw_u32(index)));
            }
        }
        due
    }
}

const fn turn(number: u64) -> u8 {
    (number % TICKS_PER_SECOND as u64) as u8
}
