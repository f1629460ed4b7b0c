//! A k-d tree of the healers in one cell, so that a wounded creep need not look at every healer of a pile.

use bevy::prelude::*;

use crate::grid::{Fixed, Point};

/// A box with no more healers than this is not split.
const LEAF_SIZE: usize = 8;

/// A box is split only when a search cannot decide without that, so a pile that is wholly in range or wholly out
/// of it costs one pass.
pub struct HealerTree {
    least: Point,
    greatest: Point,
    healers: Vec<(Entity, Point)>,
    halves: Option<Box<[Self; 2]>>,
}

impl HealerTree {
    /// `healers` must not be empty.
    pub fn new(healers: Vec<(Entity, Point)>) -> Self {
        let (mut least, mut greatest) = (healers[0].1, healers[0].1);
        for &(_, at) in &healers {
            least = Point::new(least.x.min(at.x), least.y.min(at.y));
            greatest = Point::new(greatest.x.max(at.x), greatest.y.max(at.y));
        }
        Self { least, greatest, healers, halves: None }
    }

    /// Whether a healer other than `patient` is within `range` of `at`.
    pub fn reaches(&mut self, patient: Entity, at: Point, range: Fixed) -> bool {
        let (least, greatest) = (self.least, self.greatest);
        let nearest = Point::new(at.x.clamp(least.x, greatest.x), at.y.clamp(least.y, greatest.y));
        if !nearest.is_within(range, at) {
            return false;
        }
        let mut sample = self.healers.iter().take(LEAF_SIZE);
        if sample.any(|&(healer, position)| healer != patient && position.is_within(range, at)) {
            return true;
        }
        if self.healers.len() > LEAF_SIZE {
            self.split();
        }
        self.halves
            .iter_mut()
            .flat_map(|halves| halves.iter_mut())
            .any(|half| half.reaches(patient, at, range))
    }

    fn split(&mut self) {
        let size = self.greatest - self.least;
        let mut lower = std::mem::take(&mut self.healers);
        let middle = lower.len() / 2;
        lower.select_nth_unstable_by_key(
            middle,
            |&(_, at)| if size.x > size.y { at.x } else { at.y },
        );
        let upper = lower.split_off(middle);
        self.halves = Some(Box::new([Self::new(lower), Self::new(upper)]));
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_tree_finds_what_a_look_at_every_healer_finds() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        let mut answers = [0; 2];
        for count in [1, 2, 9, 40, 500] {
            let mut point = |side: i32| {
                Point::new(Fixed(rng.random_range(0..side)), Fixed(rng.random_range(0..side)))
            };
            let entity = |index| Entity::from_raw_u32(index).unwrap();
            let healers = Vec::from_iter((0..count).map(|index| (entity(index), point(1000))));
            let mut tree = HealerTree::new(healers.clone());
            for query in 0..400 {
                let (patient, own) = healers[query % healers.len()];
                let (at, range) = (if query % 2 == 0 { own } else { point(1400) }, point(120).x);
                let expected = healers
                    .iter()
                    .any(|&(healer, position)| healer != patient && position.is_within(range, at));
                assert_eq!(tree.reaches(patient, at, range), expected);
                answers[usize::from(expected)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 200), "{answers:?}");
    }
}
