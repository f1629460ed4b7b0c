//! Levels and rules: what the files say, and the validated forms that the game plays.

pub mod campaign;
mod claims;
mod creeps;
mod difficulty;
mod limits;
mod map;
mod model;
mod parties;
mod rules;
pub mod schema;
mod scripting;
mod terrain;
mod theme;
mod towers;
mod validate;
mod validate_rules;
mod waves;

pub use creeps::{CreepRules, RaidGoal};
pub use difficulty::Difficulty;
pub use limits::{MOST_GOLD, MOST_LIVES};
pub use map::{GLYPHS, MAX_SIDE, Map, Tile};
pub use model::{Cue, Group, Level, Party, Wave, When};
pub use parties::MOST_RAIDERS;
pub use rules::{CreepKind, Physics, Rules, TowerKind};
pub use scripting::{LONGEST_WORK_SECONDS, MOST_ENERGY};
pub use terrain::Terrain;
pub use theme::Theme;
pub use towers::{TowerLevel, TowerRules};
pub use validate::LAP_FACTORS;
pub use waves::{HEALTH_FACTORS, LONGEST_WAIT_SECONDS, MOST_CREEPS_IN_A_WAVE};
