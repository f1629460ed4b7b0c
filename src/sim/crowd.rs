//! A spatial index of the creeps, rebuilt each tick at a cost that does not depend on the map's size.

use bevy::prelude::*;

use super::{Creep, CreepId, Gait, Position};
use crate::grid::{Cell, Fixed, Point, Size};
use crate::level::CreepKind;

/// The side of a bucket, in cells.
const BUCKET: i32 = 4;
const END: u32 = u32::MAX;

/// What towers can see of a creep.
pub(super) struct Sighting {
    pub entity: Entity,
    pub id: CreepId,
    pub kind: CreepKind,
    pub position: Position,
    pub health: u32,
    pub to_go: u32,
    pub airborne: bool,
    /// The next sighting in the same bucket.
    next: u32,
}

/// Sightings come back in no particular order, so callers must not let the order matter.
#[derive(Resource)]
pub(super) struct Crowd {
    buckets: Size,
    /// Each bucket's first sighting.
    heads: Vec<u32>,
    sightings: Vec<Sighting>,
}

impl Crowd {
    pub fn new(map: Size) -> Self {
        let buckets = Size::new(map.width / BUCKET + 1, map.height / BUCKET + 1);
        Self { buckets, heads: vec![END; buckets.count()], sightings: Vec::new() }
    }

    pub fn within(&self, radius: Fixed, centre: Point) -> impl Iterator<Item = &Sighting> {
        let reach = Point::new(radius, radius);
        let (first, last) = (bucket(centre - reach), bucket(centre + reach));
        let sighting = |index: u32| self.sightings.get(index as usize);
        (first.y..=last.y)
            .flat_map(move |y| {
                (first.x..=last.x).filter_map(move |x| self.buckets.index(Cell::new(x, y)))
            })
            .flat_map(move |index| {
                std::iter::successors(sighting(self.heads[index]), move |seen| sighting(seen.next))
            })
            .filter(move |seen| seen.position.now.is_within(radius, centre))
    }
}

fn bucket(point: Point) -> Cell {
    let cell = point.cell();
    Cell::new(cell.x.div_euclid(BUCKET), cell.y.div_euclid(BUCKET))
}

pub(super) fn index_creeps(
    mut crowd: ResMut<Crowd>,
    creeps: Query<(Entity, &Creep, &Position, &Gait)>,
) {
    let Crowd { buckets, heads, sightings } = &mut *crowd;
    let slot = |position: &Position| {
        buckets.index(bucket(position.now)).expect("creeps stay on the board")
    };
    for seen in sightings.drain(..) {
        heads[slot(&seen.position)] = END;
    }
    for (entity, creep, &position, gait) in &creeps {
        let next = std::mem::replace(&mut heads[slot(&position)], sightings.len() as u32);
        sightings.push(Sighting {
            entity,
            id: creep.id,
            kind: creep.kind,
            position,
            health: creep.health,
            to_go: creep.to_go,
            airborne: gait.is_airborne(),
            next,
        });
    }
}
