//! Applying a level's `rules` to the standard ones.
//!
//! Whatever is wrong is reported and then left out or brought into range, so the result can always be played.

mod creeps;
pub mod figures;
mod kinds;
mod towers;

use std::sync::Arc;

use figures::{BOSS, GENERAL, PHYSICS, adjust};
pub use kinds::MAX_KIND_NAME;

use super::Rules;
use super::schema::RulesFile;
use crate::source::{Checker, Schema, path};

/// The result keeps the `text` of `standard`, since a save holds the level's changes in the level's text.
pub fn apply(file: Option<&RulesFile>, standard: &Arc<Rules>, check: &mut Checker) -> Arc<Rules> {
    let Some(mut file) = file.cloned() else { return standard.clone() };
    let mut rules = Rules::clone(standard);
    if file.format.is_some_and(|format| format != f64::from(Rules::FORMAT)) {
        check.error(path!["rules", "format"], || format!("format must be {}", Rules::FORMAT));
    }
    adjust(GENERAL, &mut file, &mut rules, path!["rules"], check);
    if let Some(physics) = &mut file.physics {
        adjust(PHYSICS, physics, &mut rules.physics, path!["rules", "physics"], check);
    }
    if let Some(boss) = &mut file.boss {
        adjust(BOSS, boss, &mut rules.boss, path!["rules", "boss"], check);
    }
    towers::apply(&mut file.towers, &mut rules, check);
    creeps::apply(&mut file.creeps, &mut rules, check);
    Arc::new(rules)
}
