//! Asks whether to delete a saved game.

use bevy::prelude::*;

use crate::storage::{GameId, SavedGames};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Gui, question};
use crate::ui::wording::shortened;

#[derive(Resource)]
pub struct DeleteGame(pub GameId);

impl Dialog for DeleteGame {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<DeleteGame, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    dialog: Res<DeleteGame>,
    mut saves: ResMut<SavedGames>,
) {
    let game = saves.list().into_iter().find(|game| game.id == dialog.0);
    let words = match game.map(|game| game.summary) {
        Some(Ok(summary)) => {
            format!(
                "{}, with its rewinds. Your stars and best scores stay.",
                shortened(&summary.name)
            )
        }
        Some(Err(_)) => "Its label cannot be read, but the game itself may still open.".to_owned(),
        None => "It has been changed in another window since you asked.".to_owned(),
    };
    let mut answers = vec![("keep", "Keep it", false)];
    if game.is_some() {
        answers.push(("delete", "Delete it", true));
    }
    if let Some(deletes) = question(&gui, "Delete this game and its replay?", &words, &answers) {
        if deletes {
            saves.delete(dialog.0);
        }
        commands.close_dialog();
    }
}
