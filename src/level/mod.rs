//! Levels and rules: what the files say, and the validated forms that the game plays.

pub mod campaign;
mod map;
mod model;
mod parties;
mod rules;
mod schema;
mod scripting;
mod units;
mod validate;
mod waves;

pub use map::{MAX_SIDE, Map, Tile};
pub use model::{Cue, Group, Level, Party, Wave, When};
pub use rules::{
    Appetite, CreepKind, CreepRules, Flight, Hits, Rules, TowerKind, TowerRules, Weapon,
    WeaponLevel,
};
pub use units::{Speed, TICKS_PER_SECOND, Ticks};
