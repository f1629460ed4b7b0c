//! Asks whether to continue a saved game instead of starting a new one on the same level.

use bevy::prelude::*;

use crate::storage::{GameId, SavedGames};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Gui, question};
use crate::ui::wording::{ago, describe_save};

#[derive(Resource)]
pub struct UnfinishedGame(pub GameId);

impl Dialog for UnfinishedGame {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<UnfinishedGame, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    dialog: Res<UnfinishedGame>,
    mut saves: ResMut<SavedGames>,
) {
    let mut words = String::new();
    if let Some((_, game)) = saves.unfinished().find(|&(id, _)| id == dialog.0) {
        words = format!("{} · {}\n", describe_save(game), ago(game.saved_at));
    }
    words += "If you start a new game, this one stays under Saved games.";
    let answers = [("continue", "Continue", true), ("new game", "New game", false)];
    match question(&gui, "You have a game on this level", &words, &answers) {
        Some(true) => saves.open(dialog.0),
        Some(false) => commands.close_dialog(),
        None => {}
    }
}
