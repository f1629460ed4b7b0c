//! The dialogs. To add one, write a file like `delete_game.rs`, and list its plugin here.

mod controls;
mod delete_game;
mod difficulty;
mod game_choices;
mod menu;
mod my_levels;
mod problem;
mod quit;
mod reference;
mod result;
mod rewind;
mod saved_games;
mod settings;
mod together;
mod unfinished_game;
mod watch_expert;

use bevy::prelude::*;

pub use controls::WAVE_AND_HINT;
pub use difficulty::difficulty_buttons;
pub use my_levels::MyLevelsDialog;
pub use problem::{Complain, Problem};
pub use reference::Reference;
pub use result::GameResult;
pub use saved_games::SavedGamesDialog;
pub use settings::SettingsDialog;
pub use together::{PlayTogether, RoomDialog};
pub use unfinished_game::UnfinishedGame;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        delete_game::plugin,
        game_choices::plugin,
        menu::plugin,
        my_levels::plugin,
        problem::plugin,
        quit::plugin,
        reference::plugin,
        result::plugin,
        rewind::plugin,
        saved_games::plugin,
        settings::plugin,
        together::plugin,
        unfinished_game::plugin,
        watch_expert::plugin,
    ));
}
