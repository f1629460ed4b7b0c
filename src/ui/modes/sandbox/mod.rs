//! Free building, and the stress scenes that a sandbox leads to.

mod bar;
mod stress;

use std::sync::Arc;

use bevy::prelude::*;

use crate::level::campaign::BuiltInLevel;
use crate::level::{Difficulty, Level};
use crate::session::Session;
use crate::sim::Simulation;
use crate::ui::game::{AddMode, GameMenu, GameMode, LevelSource, Mode, new_session};
use crate::ui::playing::{PanelSet, wave_panels};
use stress::StressScene;

/// With its entry, if it is the built-in one.
struct Sandbox(Option<BuiltInLevel>);

pub fn plugin(app: &mut App) {
    let panels = || (wave_panels(), bar::draw.in_set(PanelSet::Inner));
    app.add_mode::<Sandbox, _>(panels())
        .add_mode::<StressScene, _>(panels())
        .add_systems(OnEnter(GameMode::of::<StressScene>()), stress::show_performance::<true>)
        .add_systems(OnExit(GameMode::of::<StressScene>()), stress::show_performance::<false>);
}

impl Mode for Sandbox {
    fn recognise(level: &Level, source: &LevelSource) -> Option<Self> {
        level.sandbox.then_some(Self(source.entry()))
    }

    fn new_game(&self, level: Arc<Level>, _: Option<Difficulty>, _: Difficulty) -> Session {
        new_session(level, Difficulty::Normal)
    }

    fn level_to_restart(&self) -> Option<Level> {
        self.0.map(BuiltInLevel::load)
    }

    fn edit_menu(&self, menu: &mut GameMenu) {
        stress::add_scenes(menu);
    }

    fn idle_hint(&self, _: &Simulation) -> &'static str {
        stress::IDLE_HINT
    }
}
