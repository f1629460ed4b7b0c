//! Reading and changing a creep, given its entity.

use bevy::ecs::entity::{Entities, EntityLocation};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::creep_index::CreepIndex;
use super::glide::Glide;
use crate::field::Graph;
use crate::grid::{Area, Point};
use crate::level::Rules;
use crate::sim::{Creep, CreepId, Locomotion, Position, Tumble};
use crate::units::Ticks;

const STILL_THERE: &str = "creeps are removed only later in the tick";

#[derive(Clone, Copy)]
pub struct CreepRef<'a> {
    pub entity: Entity,
    pub creep: &'a Creep,
    pub position: &'a Position,
    pub locomotion: &'a Locomotion,
    glide: &'a Glide,
}

impl CreepRef<'_> {
    pub fn to_go(self) -> u32 {
        self.glide.to_go(self.creep)
    }

    pub fn is_grounded(&self) -> bool {
        !self.locomotion.is_airborne()
    }
}

/// Mutable access to a creep. Any change to a walker's speed or course must end its glide, so such
/// changes go through the methods here, and the glide is private.
pub struct Body<'a> {
    pub creep: &'a mut Creep,
    pub position: &'a mut Position,
    pub locomotion: &'a mut Locomotion,
    glide: &'a mut Glide,
}

impl Body<'_> {
    /// Slows do not stack: the strongest applies, and a weaker one does not renew it.
    pub fn slow(&mut self, per_cent: u8, duration: Ticks, tick: u64, rules: &Rules) {
        self.end_glide();
        if per_cent >= self.creep.slow && !rules[self.creep.kind].steady {
            self.creep.slow = per_cent;
            self.creep.slowed_until = (tick as u32).saturating_add(duration.0);
        }
    }

    pub fn stun(&mut self, ticks: u32) {
        self.end_glide();
        self.creep.stun = self.creep.stun.max(ticks.try_into().unwrap_or(u16::MAX));
    }

    /// Makes a walking creep tumble. Returns false, and does nothing, if the creep was not walking.
    pub fn knock_over(&mut self, graph: &Graph) -> bool {
        let Locomotion::Walking(walk) = &*self.locomotion else { return false };
        let mut walk = walk.clone();
        walk.state = walk.state_at(self.position.now.cell(), graph);
        self.end_glide();
        *self.locomotion = Locomotion::Tumbling(Box::new(Tumble {
            walk,
            velocity: Point::default(),
            air: None,
            credit: None,
        }));
        true
    }

    /// Makes the creep work out its next step afresh, and brings its `to_go` up to date.
    pub fn end_glide(&mut self) {
        self.glide.halt(self.creep);
    }
}

/// Ends the glides of the creeps on and around `area`, whose ground has changed.
pub fn notice_new_ground(world: &mut World, area: Area) {
    let (first, last) = (area.corner.offset(-1, -1), area.corner.offset(area.side, area.side));
    for entity in Vec::from_iter(world.resource::<CreepIndex>().spatial_grid.among(first, last)) {
        let mut entity = world.entity_mut(entity);
        if let Ok((mut creep, mut glide)) = entity.get_components_mut::<(&mut Creep, &mut Glide)>()
        {
            glide.halt(&mut creep);
        }
    }
}

type Parts = (
    Entity,
    &'static mut Creep,
    &'static mut Position,
    &'static mut Locomotion,
    &'static mut Glide,
);

#[derive(SystemParam)]
pub struct Bodies<'w, 's> {
    query: Query<'w, 's, Parts>,
    entities: &'w Entities,
    pub creep_index: ResMut<'w, CreepIndex>,
}

impl Bodies<'_, '_> {
    /// A faster [`Self::get`] for many creeps: the columns of the first table of creeps are found only
    /// once. A creep that has an extra component is in another table, and is looked up as usual.
    #[inline(always)]
    pub fn viewer<'a>(&'a self) -> impl Fn(Entity) -> CreepRef<'a> + Copy {
        let first = self.query.contiguous_iter().ok().and_then(|mut tables| tables.next());
        let (entities, creeps, positions, locomotions, glides) = first.unwrap_or_default();
        let table = entities.first().map(|&entity| self.location(entity).table_id);
        #[inline(always)]
        move |entity| {
            let location = self.location(entity);
            if Some(location.table_id) != table {
                return self.get_from_another_table(entity);
            }
            let row = location.table_row.index();
            CreepRef {
                entity,
                creep: &creeps[row],
                position: &positions[row],
                locomotion: &locomotions[row],
                glide: &glides[row],
            }
        }
    }

    #[inline(always)]
    fn location(&self, entity: Entity) -> EntityLocation {
        self.entities.get_spawned(entity).expect(STILL_THERE)
    }

    #[cold]
    fn get_from_another_table(&self, entity: Entity) -> CreepRef<'_> {
        self.get(entity)
    }

    #[inline(always)]
    pub fn find(&self, entity: Entity) -> Option<CreepRef<'_>> {
        let (_, creep, position, locomotion, glide) = self.query.get(entity).ok()?;
        Some(CreepRef { entity, creep, position, locomotion, glide })
    }

    pub fn by_id(&self, id: CreepId) -> Option<CreepRef<'_>> {
        self.find(self.creep_index.entity(id)?)
    }

    #[inline(always)]
    pub fn get(&self, entity: Entity) -> CreepRef<'_> {
        self.find(entity).expect(STILL_THERE)
    }

    /// A caller that moves the creep must update the [`CreepIndex`].
    pub fn get_mut(&mut self, entity: Entity) -> (Body<'_>, &mut CreepIndex) {
        let (_, creep, position, locomotion, glide) =
            self.query.get_mut(entity).expect(STILL_THERE);
        let body = Body {
            creep: creep.into_inner(),
            position: position.into_inner(),
            locomotion: locomotion.into_inner(),
            glide: glide.into_inner(),
        };
        (body, &mut self.creep_index)
    }
}
