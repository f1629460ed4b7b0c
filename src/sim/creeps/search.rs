//! Finding the creeps around a point.

use bevy::ecs::entity::Entity;
use smallvec::SmallVec;

use super::bodies::{Bodies, CreepRef};
use crate::grid::{Cell, Fixed, Point};
use crate::sim::{CreepId, Targeting};
use crate::weapons::Hits;

/// A search lists this many cells without allocating.
const USUAL_CELLS: usize = 16;

type Cells = SmallVec<[(i64, Cell); USUAL_CELLS]>;

impl Bodies<'_, '_> {
    /// The living creeps in a rectangle of cells, in no particular order.
    pub fn among(&self, (first, last): (Cell, Cell)) -> impl Iterator<Item = CreepRef<'_>> {
        let all = self.creep_index.spatial_grid.among(first, last).map(self.viewer());
        all.filter(|candidate| candidate.creep.health > 0)
    }

    /// The living creeps in a rectangle that entered their cell in this tick, and sometimes a few others.
    pub fn newcomers_among(
        &self,
        (first, last): (Cell, Cell),
    ) -> impl Iterator<Item = CreepRef<'_>> {
        let all = self.creep_index.spatial_grid.newcomers_among(first, last).map(self.viewer());
        all.filter(|candidate| candidate.creep.health > 0)
    }

    /// The living creeps in a circle, in no particular order.
    pub fn within(&self, radius: Fixed, centre: Point) -> impl Iterator<Item = CreepRef<'_>> {
        let (first, last) = square(radius, centre);
        let all = self.creep_index.spatial_grid.among(first, last).map(self.viewer());
        all.filter(move |candidate| {
            candidate.position.now.is_within(radius, centre) && candidate.creep.health > 0
        })
    }

    /// The creep that `targeting` prefers, of those alive in a circle that `hits` reaches and `wanted` accepts.
    /// Ties go to the creep that was released first.
    pub fn pick(
        &self,
        targeting: Targeting,
        centre: Point,
        radius: Fixed,
        hits: Hits,
        wanted: impl Fn(&CreepRef) -> bool,
    ) -> Option<CreepRef<'_>> {
        let grid = &self.creep_index.spatial_grid;
        let cells = self.cells_near(centre, radius, hits, |distance, cell| match targeting {
            Targeting::First => grid.least_to_go.get(cell).into(),
            Targeting::Closest => distance,
            Targeting::Last | Targeting::Strongest | Targeting::Weakest => i64::MIN,
        });
        if cells.is_empty() {
            return None;
        }
        let wanted = |found: &CreepRef| {
            found.position.now.is_within(radius, centre)
                && found.creep.health > 0
                && hits.reaches(found.locomotion.is_airborne())
                && wanted(found)
        };
        match targeting {
            Targeting::First => self.lowest(&cells, wanted, |found| found.to_go().into()),
            Targeting::Last => self.lowest(&cells, wanted, |found| -i64::from(found.to_go())),
            Targeting::Strongest => {
                self.lowest(&cells, wanted, |found| -i64::from(found.creep.health))
            }
            Targeting::Weakest => self.lowest(&cells, wanted, |found| found.creep.health.into()),
            Targeting::Closest => {
                self.lowest(&cells, wanted, |found| centre.distance_squared(found.position.now))
            }
        }
    }

    /// Each `rank` gets a loop of its own, which keeps the choice of targeting out of that loop.
    #[inline(never)]
    fn lowest(
        &self,
        cells: &[(i64, Cell)],
        wanted: impl Fn(&CreepRef) -> bool,
        rank: impl Fn(&CreepRef) -> i64,
    ) -> Option<CreepRef<'_>> {
        let (view, mut least, mut best) = (self.viewer(), (i64::MAX, CreepId(u64::MAX)), None);
        let grid = &self.creep_index.spatial_grid;
        for &(floor, cell) in cells {
            if floor > least.0 {
                break;
            }
            let mut least_to_go = u32::MAX;
            grid.visit_cell(cell, |entity| {
                let candidate = view(entity);
                // Rank is tested first, since in a crowd it rules out most creeps without reading more of them.
                let rank = (rank(&candidate), candidate.creep.id);
                if rank < least && wanted(&candidate) {
                    least = rank;
                    best = Some(candidate.entity);
                }
                least_to_go = least_to_go.min(candidate.creep.to_go);
            });
            grid.least_to_go.set(cell, least_to_go);
        }
        best.map(view)
    }

    /// The nearest `most` living creeps in a circle that `wanted` accepts. The very nearest comes first, and the
    /// rest in no particular order.
    pub fn nearest(
        &self,
        centre: Point,
        radius: Fixed,
        most: usize,
        wanted: impl Fn(&CreepRef) -> bool,
    ) -> Vec<Entity> {
        let (view, mut limit) = (self.viewer(), radius.squared());
        let mut found: Vec<(i64, CreepId, Entity)> = Vec::new();
        if most == 0 {
            return Vec::new();
        }
        for (floor, cell) in self.cells_near(centre, radius, Hits::Both, |distance, _| distance) {
            if floor > limit {
                break;
            }
            self.creep_index.spatial_grid.visit_cell(cell, |entity| {
                let candidate = view(entity);
                let distance = candidate.position.now.distance_squared(centre);
                if distance <= limit && candidate.creep.health > 0 && wanted(&candidate) {
                    found.push((distance, candidate.creep.id, candidate.entity));
                }
                // Trimming only at twice the length keeps the cost of each creep constant.
                if found.len() == 2 * most {
                    limit = found.select_nth_unstable(most - 1).1.0;
                    found.truncate(most);
                }
            });
        }
        if found.len() > most {
            found.select_nth_unstable(most - 1);
            found.truncate(most);
        }
        if !found.is_empty() {
            found.select_nth_unstable(0);
        }
        found.into_iter().map(|(.., entity)| entity).collect()
    }

    /// Whether a circle touches any cell that has a creep which `hits` reaches.
    pub fn is_any_near(&self, centre: Point, radius: Fixed, hits: Hits) -> bool {
        let ((first, last), grid) = (square(radius, centre), &self.creep_index.spatial_grid);
        grid.occupancy.among(first, last).any(|cell| {
            centre.nearest_in(cell).is_within(radius, centre) && grid.has_target(cell, hits)
        })
    }

    /// Those cells, in the order of their floors. A floor is the least that any of a cell's creeps can rank, so in a
    /// crowd a search ends after a few cells. `floor` is given the square of the distance to the cell.
    fn cells_near(
        &self,
        centre: Point,
        radius: Fixed,
        hits: Hits,
        floor: impl Fn(i64, Cell) -> i64,
    ) -> Cells {
        let ((first, last), mut near) = (square(radius, centre), Cells::new());
        let grid = &self.creep_index.spatial_grid;
        grid.occupancy.among(first, last).for_each(|cell| {
            let distance = centre.nearest_in(cell).distance_squared(centre);
            if distance <= radius.squared() && grid.has_target(cell, hits) {
                near.push((floor(distance, cell), cell));
            }
        });
        near.sort_unstable_by_key(|&(floor, _)| floor);
        near
    }
}

/// The first and last cells of the square round a circle.
pub fn square(radius: Fixed, centre: Point) -> (Cell, Cell) {
    let reach = Point::new(radius, radius);
    ((centre - reach).cell(), (centre + reach).cell())
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::SystemState;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::sim::{Order, Simulation};

    /// Builds and sales make routes longer and shorter, and machines move creeps off them.
    #[test]
    fn a_search_finds_what_a_look_at_every_creep_finds() {
        let (mut game, mut found) = (Simulation::with_streams(150), 0);
        let mut state = SystemState::<Bodies>::new(game.world_mut());
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        for _ in 0..900 {
            let at = Cell::new(rng.random_range(1..39), rng.random_range(0..48));
            let tower = ["wall", "frost", "catapult", "tractor", "pusher"].choose(rng).unwrap();
            let sale = game.change_at(at, crate::sim::TowerChange::Sell);
            game.order(0, &sale.unwrap_or_else(|| Order::place(tower, at))).ok();
            game.tick();

            let ids = Vec::from_iter(game.creeps().map(|(creep, ..)| creep.id));
            let bodies = state.get_mut(game.world_mut()).unwrap();
            let all = Vec::from_iter(ids.iter().filter_map(|&id| bodies.by_id(id)));
            let places = Vec::from_iter(
                all.iter().map(|found| (found.position.now.cell(), !found.is_grounded())),
            );
            for (cell, is_airborne) in
                places.iter().flat_map(|&(cell, _)| [(cell, false), (cell, true)])
            {
                assert_eq!(
                    bodies
                        .creep_index
                        .spatial_grid
                        .has_target(cell, if is_airborne { Hits::Air } else { Hits::Ground }),
                    places.contains(&(cell, is_airborne))
                );
            }
            let Some(middle) = all.choose(rng) else { continue };
            let centre = Point::centre(middle.position.now.cell().offset(1, 1));
            let (radius, shunned) = (
                Fixed::ratio(rng.random_range(5..70), *[10, 10, 1].choose(rng).unwrap()),
                rng.random_range(0..4),
            );
            let wanted = |found: &CreepRef| found.creep.id.0 % 3 != shunned;
            let mut near = all.clone();
            near.retain(|found| wanted(found) && found.position.now.is_within(radius, centre));
            let hits = *[Hits::Air, Hits::Ground, Hits::Both].choose(rng).unwrap();
            for targeting in Targeting::ALL {
                near.sort_by_key(|found| {
                    let rank = match targeting {
                        Targeting::First => found.to_go().into(),
                        Targeting::Last => -i64::from(found.to_go()),
                        Targeting::Strongest => -i64::from(found.creep.health),
                        Targeting::Weakest => found.creep.health.into(),
                        Targeting::Closest => found.position.now.distance_squared(centre),
                    };
                    (rank, found.creep.id)
                });
                let picked = bodies.pick(targeting, centre, radius, hits, wanted);
                let first = near.iter().find(|found| hits.reaches(found.locomotion.is_airborne()));
                assert_eq!(picked.map(|found| found.entity), first.map(|found| found.entity));
            }
            let mut expected = Vec::from_iter(near.iter().take(5).map(|found| found.entity));
            let mut nearest = bodies.nearest(centre, radius, 5, wanted);
            assert_eq!(nearest.first(), expected.first());
            expected.sort();
            nearest.sort();
            assert_eq!(nearest, expected);
            found += near.len();
        }
        assert!(found > 5000, "{found}");
    }
}
