//! What a tower is, and the index that finds one.

pub mod change;
pub mod tower;
pub mod weapon_delays;
