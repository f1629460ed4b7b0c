//! The limits that levels and rules share.

pub const MOST_LIVES: u32 = 1_000_000;
pub const MOST_GOLD: u32 = 1_000_000_000;
