//! Which creep a tower picks.

use serde::{Deserialize, Serialize};

use super::bodies::Sighting;
use crate::grid::Point;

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

    /// Ties go to the creep that was released first.
    pub(super) fn pick<'a>(
        self,
        from: Point,
        candidates: impl Iterator<Item = Sighting<'a>>,
    ) -> Option<Sighting<'a>> {
        let rank = |seen: &Sighting| match self {
            Self::First => i64::from(seen.to_go()),
            Self::Last => -i64::from(seen.to_go()),
            Self::Strongest => -i64::from(seen.creep.health),
            Self::Weakest => i64::from(seen.creep.health),
            Self::Closest => from.distance_squared(seen.position.now),
        };
        candidates.min_by_key(|seen| (rank(seen), seen.creep.id))
    }
}
