//! What a built-in player is up against, apart from the level.

use crate::level::{Challenge, Difficulty};

#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub difficulty: Difficulty,
    /// The player does nothing that would miss this, and tries again if it does.
    pub challenge: Option<Challenge>,
    /// How many games a casual player may play to get a win.
    pub tries: u32,
}

impl Terms {
    pub const USUAL_TRIES: u32 = 3;
}

impl From<Difficulty> for Terms {
    fn from(difficulty: Difficulty) -> Self {
        Self { difficulty, challenge: None, tries: Self::USUAL_TRIES }
    }
}
