//! What the buttons of the game's menu and of its result do.

use bevy::prelude::*;

use super::my_levels::MyLevelsDialog;
use super::problem::Complain;
use super::reference::Reference;
use super::rewind::Rewind;
use super::settings::SettingsDialog;
use super::together::{PickLevel, PlayTogether, RoomDialog};
use super::watch_expert::WatchExpert;
use crate::profile::MyLevels;
use crate::storage::Persisted;
use crate::ui::game::{CurrentMode, GameChoice, NextGame, StartGame};
use crate::ui::navigation::{Navigate, Screen};
use crate::view::ActiveGame;

pub fn plugin(app: &mut App) {
    app.add_observer(carry_out);
}

fn carry_out(
    choice: On<GameChoice>,
    mut commands: Commands,
    active: Res<ActiveGame>,
    mode: Res<CurrentMode>,
    mut levels: ResMut<Persisted<MyLevels>>,
) {
    match *choice {
        GameChoice::Resume => commands.close_dialog(),
        GameChoice::Restart => commands.start_game(NextGame::again(active.game(), &mode)),
        GameChoice::Next => match mode.next_level(levels.edit()) {
            Some(Ok((level, source))) => commands
                .start_game(NextGame::new(level, source).at(active.game().status().difficulty)),
            Some(Err(errors)) => commands.complain("The next level cannot be played", errors),
            None => {}
        },
        GameChoice::Run(run) => run(&mut commands),
        GameChoice::Rewind => commands.open_dialog(Rewind),
        GameChoice::History(request) => {
            commands.write_message(request);
        }
        GameChoice::WatchExpert => commands.open_dialog(WatchExpert::new(active.game())),
        GameChoice::Send(action) => {
            commands.write_message(action);
        }
        GameChoice::Reference => commands.open_dialog(Reference::Towers),
        GameChoice::Settings => commands.open_dialog(SettingsDialog),
        GameChoice::PlayTogether => commands.open_dialog(PlayTogether::default()),
        GameChoice::Room => commands.open_dialog(RoomDialog::default()),
        GameChoice::PickLevel => commands.open_dialog(PickLevel),
        GameChoice::Leave(screen) => commands.go_to(screen),
        GameChoice::MyLevels => {
            commands.go_to(Screen::Levels);
            commands.open_dialog(MyLevelsDialog);
        }
    }
}
