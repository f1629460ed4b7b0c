//! What a boss, or any creep that the rules say, does of its own accord.

use serde::{Deserialize, Serialize};

use crate::grid::Fixed;
use crate::units::cells;

/// How long a jammed tower stays silent.
pub const JAM_SECONDS: u32 = 3;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    pub does: PowerKind,
    /// The seconds between two uses.
    pub every: u32,
    #[serde(deserialize_with = "cells")]
    pub range: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PowerKind {
    /// Breaks the wall that opens the best short cut.
    Smash,
    /// Silences the weapons around it.
    Jam,
    /// Jumps to the cell that is nearest to the exit.
    Leap,
}

impl PowerKind {
    pub const ALL: [Self; 3] = [Self::Smash, Self::Jam, Self::Leap];
}

impl Power {
    /// A sentence for the player.
    pub fn about(&self) -> String {
        let deed = match self.does {
            PowerKind::Smash => "smashes a wall beside it, but never a weapon".to_owned(),
            PowerKind::Jam => {
                format!("jams the weapons within {} cells for {JAM_SECONDS} s", self.range.cells())
            }
            PowerKind::Leap => format!("leaps up to {} cells, over anything", self.range.cells()),
        };
        format!("Every {} s it {deed}.", self.every)
    }
}
