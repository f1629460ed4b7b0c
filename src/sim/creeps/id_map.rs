//! Finding a creep's entity by its id.

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use crate::sim::CreepId;

const PAGE: usize = 8;

/// Creeps that set out together mostly leave together, so their ids share a key. That takes half the memory of a plain
/// map. It is never iterated, so its order cannot matter.
#[derive(Default)]
pub struct IdMap {
    pages: FxHashMap<u64, [Option<Entity>; PAGE]>,
    count: usize,
}

impl IdMap {
    pub const fn count(&self) -> usize {
        self.count
    }

    pub fn get(&self, id: CreepId) -> Option<Entity> {
        self.pages.get(&page_of(id))?[slot_of(id)]
    }

    pub fn insert(&mut self, id: CreepId, entity: Entity) {
        let old: Option<Entity> =
            self.pages.entry(page_of(id)).or_default()[slot_of(id)].replace(entity);
        self.count += usize::from(old.is_none());
    }

    pub fn remove(&mut self, id: CreepId) -> Option<Entity> {
        let page = self.pages.get_mut(&page_of(id))?;
        let entity: Entity = page[slot_of(id)].take()?;
        self.count -= 1;
        if page.iter().all(Option::is_none) {
            self.pages.remove(&page_of(id));
        }
        Some(entity)
    }
}

const fn page_of(id: CreepId) -> u64 {
    id.0 / PAGE as u64
}

const fn slot_of(id: CreepId) -> usize {
    (id.0 % PAGE as u64) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_agrees_with_a_plain_map_and_keeps_no_empty_page() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        let (mut map, mut plain) = (IdMap::default(), BTreeMap::new());
        for step in 0..5000 {
            let id = CreepId(rng.random_range(0..60) + (rng.random_range(0..2) << 40));
            assert_eq!(map.get(id), plain.get(&id).copied());
            if rng.random_ratio(1, 3) {
                let entity = Entity::from_raw_u32(step).unwrap();
                map.insert(id, entity);
                plain.insert(id, entity);
            } else {
                assert_eq!(map.remove(id), plain.remove(&id));
            }
            assert_eq!(map.count(), plain.len());
            assert!(map.pages.values().all(|page| page.iter().any(Option::is_some)));
        }
    }
}
