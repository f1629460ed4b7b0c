//! The looks that a board can have. They change nothing in play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Night,
    Moss,
    Cloud,
    Stone,
    Clover,
    Fog,
    Ember,
    Copper,
    Lantern,
    Salt,
    Stars,
    Storm,
}

impl Theme {
    pub const ALL: [Self; 12] = [
        Self::Night,
        Self::Moss,
        Self::Cloud,
        Self::Stone,
        Self::Clover,
        Self::Fog,
        Self::Ember,
        Self::Copper,
        Self::Lantern,
        Self::Salt,
        Self::Stars,
        Self::Storm,
    ];
}
