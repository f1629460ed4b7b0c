//! Waves that come round for ever: the built-in level for that, and the endless form of any other.

mod picker;

use std::sync::Arc;

use bevy::prelude::*;

pub use picker::EndlessDialog;

use crate::level::campaign::ENDLESS;
use crate::level::{Difficulty, Level};
use crate::profile::{endless_key, key_of_hash};
use crate::session::Session;
use crate::ui::game::{AddMode, LevelSource, Mode, new_session};
use crate::ui::playing::wave_panels;

enum Endless {
    BuiltIn,
    /// With the progress key of the level that it was made from.
    FormOf(String),
}

pub fn plugin(app: &mut App) {
    app.add_mode::<Endless, _>(wave_panels()).add_plugins(picker::plugin);
}

impl Mode for Endless {
    fn recognise(level: &Level, source: &LevelSource) -> Option<Self> {
        level.repeat?;
        Some(match source.entry() {
            Some(ENDLESS) => Self::BuiltIn,
            Some(entry) => Self::FormOf(entry.key().to_owned()),
            None => Self::FormOf(key_of_hash(level.endless_form_of?)),
        })
    }

    fn new_game(&self, level: Arc<Level>, asked: Option<Difficulty>, usual: Difficulty) -> Session {
        let default = if matches!(self, Self::BuiltIn) { usual } else { Difficulty::Normal };
        new_session(level, asked.unwrap_or(default))
    }

    fn progress_key(&self) -> Option<String> {
        Some(match self {
            Self::BuiltIn => ENDLESS.key().to_owned(),
            Self::FormOf(key) => endless_key(key),
        })
    }

    fn level_to_restart(&self) -> Option<Level> {
        matches!(self, Self::BuiltIn).then(|| ENDLESS.load())
    }
}
