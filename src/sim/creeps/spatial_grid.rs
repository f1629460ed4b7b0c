//! Which creeps are in each cell. The grid is updated as a creep crosses from one cell to the next, so its
//! cost depends neither on the size of the map nor on the creeps that stay where they are.

use bevy::ecs::entity::{Entity, EntityGeneration, EntityIndex};
use prefetch_index::prefetch_index;

use super::least_to_go::LeastToGo;
use super::occupancy::Occupancy;
use crate::grid::{Cell, Size};
use crate::level::MAX_SIDE;
use crate::weapons::Hits;

/// One more than an entity's index, so that a table of empty cells needs no filling in.
type Link = u32;
const NONE: Link = 0;
/// The bits of [`Node::list`] that hold the list's index: enough for the largest map.
const INDEX_MASK: u32 = AIRBORNE_MASK - 1;
const _: () = assert!(2 * (MAX_SIDE as u32).pow(2) <= AIRBORNE_MASK);
/// The bit above those, which is set if the creep is in the air.
const AIRBORNE_MASK: u32 = 1 << 23;
/// Where the tick begins, above that.
const CLOCK_SHIFT: u32 = 24;
/// How many lists a search follows at once.
const ABREAST: usize = 8;
/// How many crossings before its own a creep's neighbours in the lists are fetched into the cache. Its node is
/// fetched twice as early, since it says who they are.
const PREFETCH_DISTANCE: usize = 8;

/// Each cell has one list for each role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Healer,
}

/// A creep's place in a doubly linked list.
#[derive(Clone, Copy)]
struct Node {
    generation: EntityGeneration,
    /// The index of the creep's list, then [`AIRBORNE_MASK`], and then the low bits of the tick at which it joined.
    list: u32,
    previous: Link,
    next: Link,
}

/// A creep's move into another cell, to be applied later.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub entity: Entity,
    pub to: Cell,
    pub to_go: u32,
}

/// Creeps come back in no particular order, so callers must not let the order matter.
pub struct SpatialGrid {
    size: Size,
    heads: Vec<Link>,
    pub occupancy: Occupancy,
    pub least_to_go: LeastToGo,
    /// For each cell, how many of its creeps are on the ground, and how many in the air.
    counts: Vec<[u32; 2]>,
    /// Each creep's node, by the index of its entity.
    nodes: Vec<Node>,
    healers: usize,
    /// The low bits of the present tick.
    pub clock: u8,
}

impl SpatialGrid {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            heads: vec![NONE; 2 * size.count()],
            occupancy: Occupancy::new(size),
            least_to_go: LeastToGo::new(size),
            counts: vec![[0; 2]; size.count()],
            nodes: Vec::new(),
            healers: 0,
            clock: 0,
        }
    }

    pub const fn has_healers(&self) -> bool {
        self.healers > 0
    }

    pub fn add(&mut self, entity: Entity, cell: Cell, role: Role, to_go: u32) {
        let node = Node { generation: entity.generation(), list: 0, previous: NONE, next: NONE };
        let index = entity.index_u32() as usize;
        self.nodes.resize(self.nodes.len().max(index + 1), node);
        self.nodes[index] = node;
        self.healers += role as usize;
        self.link(entity, cell, role as u32, to_go);
    }

    pub fn remove(&mut self, entity: Entity) {
        self.healers -= self.unlink(entity) as usize % 2;
    }

    /// Records whether a creep is in the air, flying or thrown.
    pub fn set_airborne(&mut self, entity: Entity, is_airborne: bool) {
        let list = &mut self.nodes[entity.index_u32() as usize].list;
        let counts = &mut self.counts[(*list & INDEX_MASK) as usize / 2];
        counts[usize::from(*list & AIRBORNE_MASK != 0)] -= 1;
        counts[usize::from(is_airborne)] += 1;
        *list = if is_airborne { *list | AIRBORNE_MASK } else { *list & !AIRBORNE_MASK };
    }

    /// Whether `cell`, which must be on the board, holds a creep that such a weapon can hit.
    pub fn has_target(&self, cell: Cell, hits: Hits) -> bool {
        let [grounded, airborne] = self.counts[self.list(cell) as usize / 2];
        hits.reaches(false) && grounded > 0 || hits.reaches(true) && airborne > 0
    }

    /// Records where a creep now is, and how far it has to go.
    #[inline(always)]
    pub fn update(&mut self, entity: Entity, cell: Cell, to_go: u32) {
        let old = self.nodes[entity.index_u32() as usize].list & INDEX_MASK;
        if self.list(cell) + old % 2 == old {
            self.least_to_go.lower(cell, to_go);
        } else {
            self.unlink(entity);
            self.link(entity, cell, old % 2, to_go);
        }
    }

    /// Like [`Self::update`] for each, but what each will touch is fetched into the cache beforehand.
    pub fn apply_crossings(&mut self, crossings: &[Crossing]) {
        for (index, &Crossing { entity, to, to_go }) in crossings.iter().enumerate() {
            if let Some(far) = crossings.get(index + 2 * PREFETCH_DISTANCE) {
                prefetch_index(&self.nodes, far.entity.index_u32() as usize);
                prefetch_index(&self.heads, self.list(far.to) as usize);
                prefetch_index(&self.counts, self.list(far.to) as usize / 2);
                self.least_to_go.prefetch(far.to);

                let near = &crossings[index + PREFETCH_DISTANCE];
                let node = self.nodes[near.entity.index_u32() as usize];
                for link in [node.previous, node.next, self.heads[self.list(near.to) as usize]] {
                    prefetch_index(&self.nodes, link.saturating_sub(1) as usize);
                }
                prefetch_index(&self.heads, (node.list & INDEX_MASK) as usize);
                prefetch_index(&self.counts, (node.list & INDEX_MASK) as usize / 2);
            }
            self.update(entity, to, to_go);
        }
    }

    /// Passes on the creeps in `cell`, which must be on the board.
    #[inline(always)]
    pub fn visit_cell(&self, cell: Cell, mut visit: impl FnMut(Entity)) {
        for head in self.heads_of(cell) {
            for entity in self.members(head) {
                visit(entity);
            }
        }
    }

    /// The creeps in the rectangle from `first` to `last`, which may reach beyond the board.
    pub fn among(&self, first: Cell, last: Cell) -> impl Iterator<Item = Entity> {
        // Following several lists by turns lets their cache misses overlap.
        let heads = self.occupancy.among(first, last).flat_map(|cell| self.heads_of(cell));
        let mut heads = heads.filter(|&head| head != NONE).fuse();
        let (mut links, mut live, mut turn) = ([NONE; ABREAST], 0, 0);
        for (link, head) in links.iter_mut().zip(&mut heads) {
            *link = head;
            live += 1;
        }
        std::iter::from_fn(move || {
            let (entity, next) = self.member(links[turn])?;
            links[turn] = next;
            if next == NONE {
                links[turn] = heads.next().unwrap_or_else(|| {
                    live -= 1;
                    std::mem::take(&mut links[live])
                });
            }
            turn = if turn + 1 < live { turn + 1 } else { 0 };
            Some(entity)
        })
    }

    /// The creeps in a rectangle that entered their cell in this tick, and sometimes a few others.
    pub fn newcomers_among(&self, first: Cell, last: Cell) -> impl Iterator<Item = Entity> {
        let is_new = |entity: &Entity| {
            self.nodes[entity.index_u32() as usize].list >> CLOCK_SHIFT == u32::from(self.clock)
        };
        let heads = self.occupancy.among(first, last).flat_map(|cell| self.heads_of(cell));
        heads.flat_map(move |head| self.members(head).take_while(is_new))
    }

    /// For each cell of a rectangle that has any healers, the cell and those healers.
    pub fn healers_among(
        &self,
        first: Cell,
        last: Cell,
    ) -> impl Iterator<Item = (Cell, impl Iterator<Item = Entity>)> {
        self.occupancy.among(first, last).filter_map(|cell| {
            let head: Link = self.heads_of(cell)[Role::Healer as usize];
            (head != NONE).then(|| (cell, self.members(head)))
        })
    }

    #[inline]
    fn heads_of(&self, cell: Cell) -> [Link; 2] {
        let first: usize = self.list(cell) as usize;
        [self.heads[first], self.heads[first + 1]]
    }

    fn members(&self, mut link: Link) -> impl Iterator<Item = Entity> {
        std::iter::from_fn(move || {
            let (entity, next) = self.member(link)?;
            link = next;
            Some(entity)
        })
    }

    /// The creep that a link leads to, and the link after it.
    #[inline]
    fn member(&self, link: Link) -> Option<(Entity, Link)> {
        let index = link.checked_sub(1)?;
        let Node { generation, next, .. } = self.nodes[index as usize];
        let index = EntityIndex::from_raw_u32(index)?;
        Some((Entity::from_index_and_generation(index, generation), next))
    }

    /// The first of a cell's lists.
    #[inline]
    fn list(&self, cell: Cell) -> u32 {
        2 * self.size.index(cell).expect("creeps stay on the board") as u32
    }

    fn node(&mut self, link: Link) -> &mut Node {
        &mut self.nodes[link as usize - 1]
    }

    #[inline(always)]
    fn link(&mut self, entity: Entity, cell: Cell, role: u32, to_go: u32) {
        let first = self.list(cell);
        if self.heads_of(cell) == [NONE; 2] {
            self.occupancy.insert(cell);
            self.least_to_go.set(cell, to_go);
        }
        self.least_to_go.lower(cell, to_go);
        let list = first + role;
        let (link, stamp) = (entity.index_u32() + 1, u32::from(self.clock) << CLOCK_SHIFT);
        let next = std::mem::replace(&mut self.heads[list as usize], link);
        let node = self.node(link);
        let airborne = node.list & AIRBORNE_MASK;
        node.list = list | airborne | stamp;
        node.previous = NONE;
        node.next = next;
        if next != NONE {
            self.node(next).previous = link;
        }
        self.counts[list as usize / 2][usize::from(airborne != 0)] += 1;
    }

    /// Takes a creep out of its list, and returns the index of that list.
    #[inline(always)]
    fn unlink(&mut self, entity: Entity) -> u32 {
        let Node { list, previous, next, .. } = *self.node(entity.index_u32() + 1);
        let (list, airborne) = (list & INDEX_MASK, list & AIRBORNE_MASK);
        let counts: &mut [u32; 2] = &mut self.counts[list as usize / 2];
        counts[usize::from(airborne != 0)] -= 1;
        if *counts == [0; 2] {
            let (index, width) = (list / 2, self.size.width as u32);
            self.occupancy.remove(Cell::new((index % width) as i32, (index / width) as i32));
        }
        match previous {
            NONE => self.heads[list as usize] = next,
            _ => self.node(previous).next = next,
        }
        if next != NONE {
            self.node(next).previous = previous;
        }
        list
    }
}
