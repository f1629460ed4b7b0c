//! The limits that levels and rules share.

use std::ops::RangeInclusive;

use crate::units::{Speed, TICKS_PER_SECOND};
use crate::weapons::Flight;

pub const MAX_LIVES: u32 = 1_000_000;
pub const MAX_GOLD: u32 = 1_000_000_000;
/// The most health, bounty or score that a kind of creep has.
pub(super) const MAX_POINTS: u64 = 10_000_000;
/// Of towers, and of creeps. A kind is numbered in a byte, and each creep has a boss form too.
pub(super) const MAX_KINDS: usize = 127;
pub const MAX_TOWER_LEVELS: usize = 100;
/// In a larger arena, a single step of a built-in player's thought would make a long frame.
pub const MAX_ARENA_CELLS: usize = 128 * 128;
/// In cells a second.
pub(super) const MAX_RAIDER_SPEED: f64 = 30.0;

/// Whether a shot arrives, and soon enough that the point it is aimed at stays within range.
pub(super) fn can_land(flight: Flight) -> bool {
    match flight {
        Flight::Homing { speed } => speed.moves() && speed.0 <= Speed::from(3000.0).0,
        Flight::Lobbed { time } => (1..=5 * TICKS_PER_SECOND).contains(&time.0),
    }
}

pub const LAP_FACTORS: RangeInclusive<f64> = 1.0..=100.0;
