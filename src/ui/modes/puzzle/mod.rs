//! A level with a par and no waves, such as a friend's copy of a daily maze.

mod panel;
mod score;

use bevy::prelude::*;

pub use panel::PuzzlePanel;
pub use score::Score;

use crate::daily::puzzle_text;
use crate::level::Level;
use crate::platform::Gesture;
use crate::profile::{Command, Settings};
use crate::sim::Simulation;
use crate::ui::action::Action;
use crate::ui::game::{AddMode, Controls, GameMenu, LevelSource, Mode};
use crate::ui::playing::PanelSet;
use crate::ui::widgets::{Button, log, note};
use crate::ui::wording::key_label;
use crate::view::ActiveGame;

pub struct Puzzle {
    /// `None` while it is being searched for.
    pub par: Option<f64>,
}

pub fn plugin(app: &mut App) {
    app.add_mode::<Puzzle, _>(draw.in_set(PanelSet::Main));
}

impl Mode for Puzzle {
    fn recognise(level: &Level, _: &LevelSource) -> Option<Self> {
        level.is_puzzle().then_some(Self { par: level.par })
    }

    fn edit_menu(&self, menu: &mut GameMenu) {
        menu.title = "Menu";
        if menu.is_own {
            menu.controls = controls(menu.settings, menu.is_touched);
        }
    }

    fn text_to_share(&self, game: &Simulation) -> String {
        puzzle_text(game).unwrap_or_else(|| game.level().text.to_string())
    }

    fn is_only_building(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<String> {
        Some(
            self.par.map_or_else(|| "searching for par…".to_owned(), |par| format!("par {par:.1}")),
        )
    }
}

fn draw(mut commands: Commands, mut panel: PuzzlePanel, active: Res<ActiveGame>) {
    panel.show(active.game().level().par, None, |ui, _| {
        if Button::new("link").tip("The link holds the walls as they stand").text(ui, "Copy link") {
            commands.write_message(Action::CopyLink);
        }
        log::gesture(ui, "link", Gesture::Copy);
        note(ui, "This is a copy of a puzzle, so its medals are not kept.");
    });
}

fn controls(settings: &Settings, is_touched: bool) -> Controls {
    let [left, up, down, right, confirm] =
        [Command::Left, Command::Up, Command::Down, Command::Right, Command::Confirm]
            .map(|command| key_label(settings, command));
    if is_touched {
        let gestures = [
            ("Tap twice", "build a wall"),
            ("Tap a wall", "take it back"),
            ("Drag preview", "build a line"),
        ];
        return gestures.map(|(gesture, meaning)| (gesture.to_owned(), meaning)).into();
    }
    vec![
        (format!("Click, {confirm}"), "build, or take back"),
        ("Drag, Shift".to_owned(), "build a line"),
        ([left, up, down, right].join("  "), "move the cursor"),
        ("Ctrl+Z, Ctrl+Y".to_owned(), "undo, redo"),
    ]
}
