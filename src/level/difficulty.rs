//! How tough creeps are.

use serde::{Deserialize, Serialize};

use super::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// The health that creeps have, per cent.
    pub fn health(self, rules: &Rules) -> u32 {
        match self {
            Self::Easy => rules.easy,
            Self::Normal => 100,
            Self::Hard => rules.hard,
        }
    }

    /// The share of its price that selling a tower gives back, per cent.
    pub fn refund(self, rules: &Rules) -> u64 {
        if self == Self::Hard {
            rules.refund * u64::from(rules.hard_refund) / 100
        } else {
            rules.refund
        }
    }

    /// How long a rest, or the pause between a creep's powers, lasts if it is `usual` on Normal.
    pub fn pace(self, usual: u32, rules: &Rules) -> u32 {
        if self == Self::Hard { usual * u32::from(rules.hard_pace) / 100 } else { usual }
    }

    /// What the difficulty changes, for the player.
    pub fn about(self, rules: &Rules) -> String {
        let health = format!("Creeps have {}% health", self.health(rules));
        match self {
            Self::Easy | Self::Normal => format!("{health}."),
            Self::Hard => format!(
                "{health} or as much as a level sets, waves and bosses' powers come {}% sooner, and selling gives back {}%.",
                100 - rules.hard_pace,
                self.refund(rules)
            ),
        }
    }
}
