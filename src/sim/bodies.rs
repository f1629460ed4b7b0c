//! Looking at the creeps around a point.

use bevy::ecs::entity::Entities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::glide::Glide;
use super::roster::Roster;
use super::{Creep, CreepId, Gait, Position};
use crate::grid::{Cell, Fixed, Point};

const HALF: Point = Point::new(Fixed::ratio(1, 2), Fixed::ratio(1, 2));
const STILL_THERE: &str = "creeps are removed only later in the tick";

#[derive(Clone, Copy)]
pub(super) struct Sighting<'a> {
    pub entity: Entity,
    pub creep: &'a Creep,
    pub position: &'a Position,
    pub gait: &'a Gait,
    glide: &'a Glide,
}

impl Sighting<'_> {
    pub fn to_go(self) -> u32 {
        self.glide.to_go(self.creep)
    }

    pub fn is_grounded(&self) -> bool {
        !self.gait.is_airborne()
    }
}

pub(super) struct Body<'a> {
    pub creep: &'a mut Creep,
    pub position: &'a mut Position,
    pub gait: &'a mut Gait,
    pub glide: &'a mut Glide,
}

type Parts = (&'static mut Creep, &'static mut Position, &'static mut Gait, &'static mut Glide);

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    query: Query<'w, 's, Parts>,
    entities: &'w Entities,
    pub roster: ResMut<'w, Roster>,
}

impl Bodies<'_, '_> {
    /// [`Self::get`] for many. All creeps are in one table, so its columns are found once and not for each.
    pub fn viewer<'a>(&'a self) -> impl Fn(Entity) -> Sighting<'a> + Copy {
        let table = self.query.contiguous_iter().ok().and_then(|mut tables| tables.next());
        let (creeps, positions, gaits, glides) = table.unwrap_or_default();
        #[inline(always)]
        move |entity| {
            let row = self.entities.get_spawned(entity).expect(STILL_THERE).table_row.index();
            Sighting {
                entity,
                creep: &creeps[row],
                position: &positions[row],
                gait: &gaits[row],
                glide: &glides[row],
            }
        }
    }

    #[inline(always)]
    pub fn find(&self, entity: Entity) -> Option<Sighting<'_>> {
        let (creep, position, gait, glide) = self.query.get(entity).ok()?;
        Some(Sighting { entity, creep, position, gait, glide })
    }

    pub fn by_id(&self, id: CreepId) -> Option<Sighting<'_>> {
        self.find(self.roster.entity(id)?)
    }

    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Sighting<'_> {
        self.find(entity).expect(STILL_THERE)
    }

    /// Whoever moves it must tell the roster.
    pub fn get_mut(&mut self, entity: Entity) -> (Body<'_>, &mut Roster) {
        let (creep, position, gait, glide) = self.query.get_mut(entity).expect(STILL_THERE);
        let body = Body {
            creep: creep.into_inner(),
            position: position.into_inner(),
            gait: gait.into_inner(),
            glide: glide.into_inner(),
        };
        (body, &mut self.roster)
    }

    /// The living in a rectangle of cells, in no particular order.
    pub fn among(&self, (first, last): (Cell, Cell)) -> impl Iterator<Item = Sighting<'_>> {
        let all = self.roster.crowd.among(first, last).map(self.viewer());
        all.filter(|seen| seen.creep.health > 0)
    }

    /// The living in a circle, in no particular order.
    pub fn within(&self, radius: Fixed, centre: Point) -> impl Iterator<Item = Sighting<'_>> {
        let (first, last) = square(radius, centre);
        let all = self.roster.crowd.among(first, last).map(self.viewer());
        all.filter(move |seen| seen.position.now.is_within(radius, centre) && seen.creep.health > 0)
    }

    /// The nearest `most` of those that `wanted` accepts, nearest first.
    pub fn nearest(
        &self,
        (radius, centre): (Fixed, Point),
        most: usize,
        wanted: impl Fn(&Sighting) -> bool,
    ) -> Vec<Entity> {
        let (first, last) = square(radius, centre);
        let least = |cell: Cell| {
            let (corner, far) = (Point::centre(cell) - HALF, Point::centre(cell) + HALF);
            let gap = Point::new(centre.x.clamp(corner.x, far.x), centre.y.clamp(corner.y, far.y));
            (gap.distance_squared(centre), cell)
        };
        let mut cells = Vec::from_iter(self.roster.crowd.occupied(first, last).map(least));
        cells.sort_unstable_by_key(|&(least, _)| least);

        let (view, mut limit) = (self.viewer(), radius.squared());
        let mut found: Vec<(i64, CreepId, Entity)> = Vec::new();
        // In a crowd, the first cell or two settle it.
        for (least, cell) in cells {
            if least > limit {
                break;
            }
            self.roster.crowd.among(cell, cell).map(view).for_each(|seen| {
                let distance = seen.position.now.distance_squared(centre);
                if distance <= limit && seen.creep.health > 0 && wanted(&seen) {
                    let rank = (distance, seen.creep.id, seen.entity);
                    found.insert(found.partition_point(|nearer| *nearer < rank), rank);
                    found.truncate(most);
                    limit =
                        found.last().filter(|_| found.len() == most).map_or(limit, |last| last.0);
                }
            });
        }
        found.into_iter().map(|(.., entity)| entity).collect()
    }
}

/// The first and last cells of the square round a circle.
pub(super) fn square(radius: Fixed, centre: Point) -> (Cell, Cell) {
    let reach = Point::new(radius, radius);
    ((centre - reach).cell(), (centre + reach).cell())
}
