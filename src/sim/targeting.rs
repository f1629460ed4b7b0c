//! Which creep a tower picks.

use serde::{Deserialize, Serialize};

use super::CreepId;
use super::bodies::{Bodies, Sighting, square};
use crate::grid::{Fixed, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targeting {
    /// The one with the least way to go.
    #[default]
    First,
    Last,
    /// The one with the most health left.
    Strongest,
    Weakest,
    Closest,
}

impl Targeting {
    pub const ALL: [Self; 5] =
        [Self::First, Self::Last, Self::Strongest, Self::Weakest, Self::Closest];

    /// One of the living in a circle that `wanted` accepts. Ties go to the creep that was released first.
    pub(super) fn pick<'a>(
        self,
        bodies: &'a Bodies,
        (range, from): (Fixed, Point),
        wanted: impl Fn(&Sighting) -> bool,
    ) -> Option<Sighting<'a>> {
        let rank = |seen: &Sighting| match self {
            Self::First => i64::from(seen.to_go()),
            Self::Last => -i64::from(seen.to_go()),
            Self::Strongest => -i64::from(seen.creep.health),
            Self::Weakest => i64::from(seen.creep.health),
            Self::Closest => from.distance_squared(seen.position.now),
        };
        // Rank comes first, since in a crowd it rules out nearly all without a look at the rest of them.
        let (mut least, mut best) = ((i64::MAX, CreepId(u64::MAX)), None);
        for seen in bodies.among(square(range, from)) {
            let rank = (rank(&seen), seen.creep.id);
            if rank < least && seen.position.now.is_within(range, from) && wanted(&seen) {
                (least, best) = (rank, Some(seen));
            }
        }
        best
    }
}
