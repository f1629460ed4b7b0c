//! A puzzle as it stands, as a level to pass on.

use crate::level::schema::{BuiltFile, LevelFile};
use crate::sim::{Simulation, Tower};
use crate::source::{Source, rewrite};

/// The text of the game's level, with the player's towers standing and the gold that they have left. `None` if the
/// level is not a puzzle.
pub fn puzzle_text(game: &Simulation) -> Option<String> {
    let level = game.level();
    level.par?;
    let file: LevelFile = Source::new(&level.name, &*level.text).parse().ok()?;
    let standing = |tower: &Tower| {
        let rules = &game.rules()[tower.kind];
        BuiltFile {
            tower: rules.name.clone(),
            at: tower.area.corner,
            level: (tower.level > 0).then(|| f64::from(rules.rank(tower.level)) + 1.0),
            facing: rules.faces().then_some(tower.facing),
        }
    };
    let built = game.towers().map(standing).collect();
    let now = LevelFile { built, gold: Some(game.status().gold as f64), ..file.clone() };
    Some(rewrite(&level.text, &file, &now, None))
}
