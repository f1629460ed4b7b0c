//! Levels and rules: what the files say, and the validated forms that the game plays.

pub mod campaign;
mod creeps;
mod map;
mod model;
mod parties;
mod rules;
mod schema;
mod scripting;
mod terrain;
mod towers;
mod units;
mod validate;
mod waves;

pub use creeps::{Appetite, CreepRules, UNIT_MASS};
pub use map::{MAX_SIDE, Map, Tile};
pub use model::{Cue, Group, Level, Party, Wave, When};
pub use rules::{CreepKind, Physics, Rules, TowerKind};
pub use terrain::Terrain;
pub use towers::{Flight, Hits, Method, TowerRules, Weapon, WeaponLevel};
pub use units::{Speed, TICKS_PER_SECOND, Ticks};
