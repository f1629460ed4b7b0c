//! Which creep a tower picks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targeting {
    /// The creep with the least distance to go.
    #[default]
    First,
    Last,
    /// The creep with the most health left.
    Strongest,
    Weakest,
    Closest,
}

impl Targeting {
    pub const ALL: [Self; 5] =
        [Self::First, Self::Last, Self::Strongest, Self::Weakest, Self::Closest];
}
