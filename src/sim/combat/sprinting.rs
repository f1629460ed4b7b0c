//! Creeps that are so fast that they could cross a beam or a range between two looks. A weapon sees such a
//! sprinter anywhere along its last step.

use crate::grid::{Cell, Fixed, Point};
use crate::level::Rules;
use crate::sim::Position;
use crate::sim::creeps::bodies::{Bodies, CreepRef};

/// A kind that goes further than this in a tick is a sprinter: 15 cells a second.
const SPRINT: Fixed = Fixed::ratio(1, 4);

pub fn is_sprinter(found: &CreepRef, rules: &Rules) -> bool {
    rules[found.creep.kind].speed.0 > SPRINT
}

/// Whether any kind of creep is a sprinter.
pub fn has_sprinters(rules: &Rules) -> bool {
    rules.creeps.iter().any(|creep| creep.speed.0 > SPRINT)
}

/// Whether a creep's last step has led through a place, tested every quarter of a cell.
pub fn has_passed(position: &Position, is_there: impl Fn(Point) -> bool) -> bool {
    let step = position.now - position.before;
    let parts = step.length().0 / SPRINT.0 + 1;
    (1..=parts).any(|part| is_there(position.before + step.scaled(part, parts)))
}

impl Bodies<'_, '_> {
    pub fn has_had_sprinters(&self) -> bool {
        self.creep_index.top_speed > SPRINT
    }

    /// The living sprinters whose last step has led through a place and out of it again, in the order of their
    /// ids. The place lies in the rectangle from `first` to `last`.
    pub fn sprinters_past(
        &self,
        (first, last): (Cell, Cell),
        is_there: impl Fn(Point) -> bool,
        rules: &Rules,
    ) -> Vec<CreepRef<'_>> {
        if !self.has_had_sprinters() {
            return Vec::new();
        }
        // A conveyor can double a creep's speed. A longer step is a throw's, and does not count.
        let reach = 2 * self.creep_index.top_speed.0 / Fixed::ONE.0 + 1;
        let around = self.among((first.offset(-reach, -reach), last.offset(reach, reach)));
        let mut found = Vec::from_iter(around.filter(|found| {
            let Position { now, before } = *found.position;
            is_sprinter(found, rules)
                && now.is_within(rules[found.creep.kind].speed.0.scaled(2, 1), before)
                && !is_there(now)
                && has_passed(found.position, &is_there)
        }));
        found.sort_unstable_by_key(|found| found.creep.id);
        found
    }
}
