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
            Self::Easy => rules.easy.into(),
            Self::Normal => 100,
            Self::Hard => rules.hard.into(),
        }
    }
}
