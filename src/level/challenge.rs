//! A level's challenge: a further condition on a win, for a medal.

use std::fmt;

use super::schema::ChallengeFile;
use crate::source::{Checker, counted, path};

pub const MAX_CHALLENGE_WEAPONS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    /// Nothing is sold once the first wave has been sent.
    NoSelling,
    /// No more than this many weapons are in use at once.
    Weapons(u32),
    /// No raider gets out with loot.
    NoTheft,
}

impl Challenge {
    pub(super) fn read(file: ChallengeFile, check: &mut Checker) -> Self {
        match file {
            ChallengeFile::NoSelling => Self::NoSelling,
            ChallengeFile::Weapons(most) => {
                Self::Weapons(check.whole(path!["challenge"], most, 1..=MAX_CHALLENGE_WEAPONS))
            }
            ChallengeFile::NoTheft => Self::NoTheft,
        }
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NoSelling => write!(f, "win without selling anything"),
            Self::Weapons(most) => write!(f, "win with at most {}", counted(most, "weapon")),
            Self::NoTheft => write!(f, "win with nothing stolen"),
        }
    }
}
