//! What the horde does of its own accord: waves, a script's events and bosses' powers.

pub mod cues;
pub mod powers;
pub mod releasing;
