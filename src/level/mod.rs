//! Levels and rules: what the files say, and the validated forms that the game plays.

pub mod campaign;
mod claims;
mod creeps;
mod difficulty;
mod map;
mod model;
mod parties;
mod rule_limits;
mod rules;
pub mod schema;
mod scripting;
mod terrain;
mod theme;
mod towers;
mod units;
mod validate;
mod waves;

pub use creeps::{Appetite, CreepRules, UNIT_MASS};
pub use difficulty::Difficulty;
pub use map::{GLYPHS, MAX_SIDE, Map, Tile};
pub use model::{Cue, Group, Level, Party, Wave, When};
pub use parties::MOST_RAIDERS;
pub use rule_limits::MOST_SLOW;
pub use rules::{CreepKind, Physics, Rules, TowerKind};
pub use scripting::{LONGEST_TOIL_SECONDS, MOST_ENERGY};
pub use terrain::Terrain;
pub use theme::Theme;
pub use towers::{Flight, Hits, Method, TowerRules, Weapon, WeaponLevel};
pub use units::{Speed, TICKS_PER_SECOND, Ticks};
pub use validate::{LAP_FACTORS, MOST_GOLD, MOST_LIVES};
pub use waves::{HEALTH_FACTORS, LONGEST_WAIT_SECONDS, MOST_CREEPS_IN_A_WAVE};
