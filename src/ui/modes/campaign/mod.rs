//! A level of the campaign.

mod coach;

use std::sync::Arc;

use bevy::prelude::*;

use crate::level::campaign::BuiltInLevel;
use crate::level::{Difficulty, Level};
use crate::profile::MyLevels;
use crate::session::Session;
use crate::source::Diagnostics;
use crate::ui::game::{AddMode, LevelSeries, LevelSource, Mode, new_session};
use crate::ui::playing::{PanelSet, wave_panels};

struct Campaign(BuiltInLevel);

pub fn plugin(app: &mut App) {
    app.add_mode::<Campaign, _>((wave_panels(), coach::draw.in_set(PanelSet::Overlay)));
}

impl Mode for Campaign {
    fn recognise(_: &Level, source: &LevelSource) -> Option<Self> {
        source.entry().map(Self)
    }

    fn new_game(&self, level: Arc<Level>, asked: Option<Difficulty>, usual: Difficulty) -> Session {
        new_session(level, asked.unwrap_or(usual))
    }

    fn progress_key(&self) -> Option<String> {
        Some(self.0.key().to_owned())
    }

    fn series(&self, _: &MyLevels) -> Option<LevelSeries> {
        Some(LevelSeries { noun: "campaign", has_next: self.0.next().is_some() })
    }

    fn next_level(&self, _: &mut MyLevels) -> Option<Result<(Level, LevelSource), Diagnostics>> {
        self.0.next().map(|next| Ok((next.load(), LevelSource::BuiltIn(next))))
    }

    /// The level as it is today, and not as an old save has it.
    fn level_to_restart(&self) -> Option<Level> {
        Some(self.0.load())
    }
}
