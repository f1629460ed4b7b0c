//! Levels and rules: what the files say, and the validated forms that the game plays.

pub mod campaign;
mod map;
mod model;
mod rules;
mod schema;
mod units;
mod validate;

pub use map::{MAX_SIDE, Map, Tile};
pub use model::{Group, Level, Wave};
pub use rules::{
    CreepKind, CreepRules, Flight, Hits, Rules, TowerKind, TowerRules, Weapon, WeaponLevel,
};
pub use units::{Speed, TICKS_PER_SECOND, Ticks};
