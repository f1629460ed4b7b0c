//! A level that someone has made, by itself or in a pack.

use bevy::prelude::*;

use crate::level::Level;
use crate::profile::{MyLevels, own_level_key};
use crate::source::Diagnostics;
use crate::ui::game::{AddMode, LevelSeries, LevelSource, Mode, read_listed};
use crate::ui::playing::wave_panels;

pub(super) struct OwnLevel {
    key: String,
}

pub fn plugin(app: &mut App) {
    app.add_mode::<OwnLevel, _>(wave_panels());
}

impl Mode for OwnLevel {
    fn recognise(level: &Level, _: &LevelSource) -> Option<Self> {
        Some(Self { key: own_level_key(&level.text) })
    }

    fn progress_key(&self) -> Option<String> {
        Some(self.key.clone())
    }

    fn series(&self, levels: &MyLevels) -> Option<LevelSeries> {
        let (pack, index) = levels.pack_of(&self.key)?;
        Some(LevelSeries { noun: "pack", has_next: index + 1 < pack.levels.len() })
    }

    fn next_level(
        &self,
        levels: &mut MyLevels,
    ) -> Option<Result<(Level, LevelSource), Diagnostics>> {
        let (pack, index) = levels.pack_of(&self.key)?;
        Some(read_listed(levels, pack.id, index + 1))
    }
}
