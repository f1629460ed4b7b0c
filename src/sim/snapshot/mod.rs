//! All of a game's state as plain data: its board or, in a match, both.

mod board;
mod crowd;
mod describe;
pub(super) mod description;
mod rebuild;
mod validate;
mod validate_creeps;

use bevy::ecs::world::World;
use serde::{Deserialize, Serialize};

use self::board::BoardCapture;
pub(super) use self::board::{BoardSnapshot, copy_board};
use self::crowd::Crowd;
pub use self::description::Description;
use super::creeps::creep_index::CreepParts;
use super::state::validation::require;
use super::{Outcome, Side};
use crate::level::Level;

/// With the level and the rules, a snapshot is all that is needed to continue a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) first: BoardSnapshot,
    /// The second side's board, in a match.
    pub(super) second: Option<Box<BoardSnapshot>>,
}

impl Snapshot {
    pub(super) fn opening(level: &Level, seed: u64) -> Self {
        let board = |side: Side| BoardSnapshot::opening(level, seed, side);
        Self {
            first: board(Side::First),
            second: level.is_arena().then(|| board(Side::Second).into()),
        }
    }

    pub const fn tick(&self) -> u64 {
        self.first.status.tick
    }

    /// The hash is the same on every platform: `postcard` writes nothing whose width depends on the machine.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&postcard::to_allocvec(self).expect("plain data serialises"))
    }

    pub fn describe(&self, level: &Level) -> Description {
        let second_board = self.second.as_ref().map(|board| board.describe(level).into());
        Description { second_board, ..self.first.describe(level) }
    }

    /// The field is fully repaired, and each raider has a tour that the planner will go on to shorten.
    /// The result is [validated](Self::validate), and the error says what is wrong.
    pub fn rebuild(game: &Description, level: &Level) -> Result<Self, String> {
        let second = match &game.second_board {
            Some(board) => Some(BoardSnapshot::rebuild(board, level, Side::Second)?.into()),
            None => None,
        };
        let snapshot = Self { first: BoardSnapshot::rebuild(game, level, Side::First)?, second };
        snapshot.validate(level)?;
        Ok(snapshot)
    }

    /// Checks a snapshot that came from outside. The error says what is wrong.
    pub fn validate(&self, level: &Level) -> Result<(), String> {
        require(self.second.is_some() == level.is_arena(), "its boards do not fit its level")?;
        self.first.validate(level, Side::First)?;
        let Some(second) = &self.second else { return Ok(()) };
        second
            .validate(level, Side::Second)
            .map_err(|cause| format!("the second board: {cause}"))?;
        let is_over = |board: &BoardSnapshot| board.status.outcome != Outcome::Running;
        let is_in_step =
            second.status.tick == self.tick() && is_over(second) == is_over(&self.first);
        Ok(require(is_in_step, "its boards are not in step")?)
    }

    /// The other half of [`Capture::into_rest_and_crowd`]. `creeps` must be in the order of their ids.
    pub(super) fn with_crowd(mut self, creeps: Vec<CreepParts>) -> Self {
        self.first.creeps = creeps;
        self
    }
}

/// A snapshot whose lists have yet to be put in order.
pub struct Capture {
    first: BoardCapture,
    second: Option<BoardCapture>,
}

impl Capture {
    pub(super) fn take(first: &World, second: Option<&World>) -> Self {
        Self { first: BoardCapture::take(first), second: second.map(BoardCapture::take) }
    }

    /// A snapshot that lacks the creeps of its first board, and those creeps.
    pub(super) fn into_rest_and_crowd(self) -> (Snapshot, Crowd) {
        let (first, crowd) = self.first.into_rest_and_crowd();
        let second = self.second.map(|second| {
            let (rest, crowd) = second.into_rest_and_crowd();
            Box::new(BoardSnapshot { creeps: crowd.in_order().collect(), ..rest })
        });
        (Snapshot { first, second }, crowd)
    }

    pub fn into_snapshot(self) -> Snapshot {
        let (rest, crowd) = self.into_rest_and_crowd();
        rest.with_crowd(crowd.in_order().collect())
    }
}
