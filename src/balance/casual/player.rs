//! The built-in players, each of which knows one thing more than the one before.

use crate::level::{Challenge, Level, TowerRules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Player {
    /// Lines the route with towers that shoot, and never lengthens it.
    Liner,
    /// Lengthens the route too, and sells what no longer earns its place. It takes no notice of raiders.
    Mazer,
    /// A mazer that walls up the doors that raiders open, and takes no other notice of them.
    Plugger,
    /// A mazer that also builds along raiders' tours.
    Hunter,
    /// A hunter that also uses machines.
    Engineer,
}

/// The habits that a player varies from one attempt to the next.
#[derive(Clone, Copy)]
pub(in crate::balance) struct Style {
    /// The share of the starting gold, in per cent, that a mazer sets aside for its first maze.
    pub opening: u64,
    /// How many waves are provided for, counting the one under way.
    pub waves_ahead: usize,
    /// A seed, if each kind of purchase is to be liked a little more or less than it deserves.
    pub variation: Option<u64>,
    /// The level's challenge, if the player is to keep to it.
    pub challenge: Option<Challenge>,
    /// About how many states a search for fences may repair, and a number that varies which fences that is spent on.
    pub fence_work: usize,
    pub first_turn: usize,
    /// The length of all routes together, beyond which they are lengthened only with towers that shoot.
    pub longest_walled_routes: f64,
}

impl Style {
    /// The first three attempts are fixed. Later ones vary more, and add random variation to what is bought.
    pub fn of_attempt(number: u32, challenge: Option<Challenge>) -> Self {
        let (opening, waves_ahead, variation) = match number {
            0 => (40, 3, None),
            1 => (20, 2, None),
            2 => (55, 5, None),
            _ => (u64::from(10 + number * 23 % 60), 2 + number as usize % 4, Some(number.into())),
        };
        Self {
            opening,
            waves_ahead,
            variation,
            challenge,
            fence_work: 120_000,
            first_turn: 0,
            longest_walled_routes: f64::INFINITY,
        }
    }
}

impl Player {
    pub const ALL: [Self; 5] =
        [Self::Liner, Self::Mazer, Self::Plugger, Self::Hunter, Self::Engineer];

    /// The players for which this level makes a difference.
    pub fn all_for(level: &Level) -> Vec<Self> {
        let mut players = vec![Self::Liner, Self::Mazer];
        if !level.parties.is_empty()
            && level.script.as_ref().is_some_and(|script| !script.doors.is_empty())
        {
            players.push(Self::Plugger);
        }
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
            Self::Plugger => "plugger",
            Self::Hunter => "hunter",
            Self::Engineer => "engineer",
        }
    }

    pub(in crate::balance) fn mazes(self) -> bool {
        self >= Self::Mazer
    }

    pub(in crate::balance) fn hunts(self) -> bool {
        self >= Self::Hunter
    }

    /// Whether the player would buy such a tower for its weapon.
    pub(in crate::balance) fn buys(self, tower: &TowerRules) -> bool {
        tower.is_armed() && (self == Self::Engineer || !is_machine(tower))
    }
}

fn is_machine(tower: &TowerRules) -> bool {
    tower.is_armed() && tower.flight().is_none()
}
