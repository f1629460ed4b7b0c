//! A sandbox with the heaviest load that a game can have, and the figures of its performance.

use std::sync::Arc;

use bevy::prelude::*;

use crate::level::{Difficulty, Level};
use crate::session::{Session, Stress};
use crate::sim::Simulation;
use crate::ui::game::{GameChoice, GameMenu, LevelSource, Mode, NextGame, StartGame};
use crate::ui::performance::PerformanceOverlay;

pub(super) const IDLE_HINT: &str = "Build what you like, and send a wave when you want one.";

pub(super) struct Scene {
    pub creeps: u32,
    pub label: &'static str,
    pub start: fn(&mut Commands),
}

pub(super) const SCENES: [Scene; 2] =
    [scene::<10_000>("Stress: 10k"), scene::<100_000>("Stress: 100k")];

const fn scene<const CREEPS: u32>(label: &'static str) -> Scene {
    Scene { creeps: CREEPS, label, start: |commands| start(commands, Stress::of(CREEPS)) }
}

fn start(commands: &mut Commands, stress: Stress) {
    let game = NextGame::new(stress.level(), LevelSource::Generated("stress"));
    commands.start_game(game.in_mode(StressScene(stress)));
}

pub(super) struct StressScene(Stress);

impl Mode for StressScene {
    fn new_game(&self, level: Arc<Level>, _: Option<Difficulty>, _: Difficulty) -> Session {
        let mut session = Session::new(level, &self.0.opening());
        session.seek(0);
        session.take_over();
        session
    }

    fn is_saved(&self) -> bool {
        false
    }

    fn edit_menu(&self, menu: &mut GameMenu) {
        menu.remark = "it is not saved";
        add_scenes(menu);
    }

    fn idle_hint(&self, _: &Simulation) -> &'static str {
        IDLE_HINT
    }
}

/// The bar under the board has the scenes too, but the keyboard cannot reach that bar.
pub(super) fn add_scenes(menu: &mut GameMenu) {
    if !menu.is_in_room && !menu.is_touched {
        menu.rows.push(
            SCENES.map(|scene| (scene.label, scene.label, GameChoice::Run(scene.start))).into(),
        );
    }
}

pub(super) fn show_performance<const IS_SHOWN: bool>(mut overlay: ResMut<PerformanceOverlay>) {
    overlay.is_shown = IS_SHOWN;
}
