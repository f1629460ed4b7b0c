//! The built-in players, each of which knows one thing more than the one before.

use crate::level::{Level, TowerRules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    /// Lines the route with towers that shoot, and never lengthens it.
    Liner,
    /// Lengthens the route too, and sells what no longer earns its place. It takes no notice of raiders.
    Mazer,
    /// A mazer that also builds along raiders' tours.
    Hunter,
    /// A hunter that also uses machines.
    Engineer,
}

/// The habits that a player varies from one attempt to the next.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The share of the starting gold, in per cent, that a mazer sets aside for its first maze.
    pub opening: u64,
    /// How many waves are provided for, counting the one under way.
    pub waves_ahead: usize,
}

pub(super) const STYLES: [Style; 3] = [
    Style { opening: 40, waves_ahead: 3 },
    Style { opening: 20, waves_ahead: 2 },
    Style { opening: 55, waves_ahead: 5 },
];

impl Player {
    /// The players for which this level makes a difference.
    pub fn all_for(level: &Level) -> Vec<Self> {
        let mut players = vec![Self::Liner, Self::Mazer];
        if !level.parties.is_empty() {
            players.push(Self::Hunter);
        }
        if level.towers.iter().any(|&kind| is_machine(&level.rules[kind])) {
            players.push(Self::Engineer);
        }
        players
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Liner => "liner",
            Self::Mazer => "mazer",
            Self::Hunter => "hunter",
            Self::Engineer => "engineer",
        }
    }

    pub(super) fn mazes(self) -> bool {
        self >= Self::Mazer
    }

    pub(super) fn hunts(self) -> bool {
        self >= Self::Hunter
    }

    /// Whether the player would buy such a tower for its weapon.
    pub(super) fn buys(self, tower: &TowerRules) -> bool {
        tower.is_armed() && (self == Self::Engineer || !is_machine(tower))
    }
}

fn is_machine(tower: &TowerRules) -> bool {
    tower.is_armed() && tower.flight().is_none()
}
