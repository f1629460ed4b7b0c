//! What a player can do to a tower that stands.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Facing};
use crate::level::TowerRules;
use crate::sim::creeps::targeting::Targeting;

/// This is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TowerChange {
    Sell,
    /// At a fork, this takes the first form.
    Upgrade,
    Target(Targeting),
    /// Turns a pusher, a laser or a conveyor.
    Turn(Facing),
    /// Gives a catapult a spot to throw at. With `None`, it throws creeps back along their route.
    Aim(Option<Cell>),
    /// Upgrades to the second form of the top level.
    Fork,
}

impl TowerChange {
    /// The upgrade that brings a tower to `level` from the one before.
    pub fn upgrade_to(level: u8, tower: &TowerRules) -> Self {
        if level == tower.rank(level) { Self::Upgrade } else { Self::Fork }
    }

    pub const fn is_upgrade(self) -> bool {
        matches!(self, Self::Upgrade | Self::Fork)
    }
}
