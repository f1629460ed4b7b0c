//! From a file as it is written to a level that can be played, or to its mistakes.

pub mod claims;
pub mod cues;
pub mod layout;
pub mod parties;
pub mod placements;
pub mod scripting;
pub mod validate;
pub mod validate_rules;
pub mod versus;
pub mod warnings;
pub mod waves;
