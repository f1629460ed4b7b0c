//! Asks where to save the level.

use bevy::prelude::*;

use super::state::EditorState;
use super::writing::{complete, write};
use crate::platform::{Platform, Reply};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Field, Font, Gui, choices, text};
use crate::view::palette::{CREEP, TEXT};

#[derive(Resource)]
pub struct SaveAs {
    /// The path as the user has typed it.
    pub path: String,
    /// Why the level could not be written there.
    pub failure: Option<String>,
}

impl Dialog for SaveAs {}

#[derive(Clone, Copy)]
enum Answer {
    Browse,
    Cancel,
    Save,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<SaveAs, _>(draw);
}

fn draw(
    mut commands: Commands,
    mut replies: MessageReader<Reply>,
    mut dialog: ResMut<SaveAs>,
    gui: Res<Gui>,
    editor: Res<EditorState>,
    platform: Res<Platform>,
) {
    for reply in replies.read() {
        if let Reply::Chosen(path) = reply {
            dialog.path = path.to_string_lossy().into_owned();
        }
    }
    let mut answer = None;
    gui.dialog("save as", 640.0, |ui| {
        let field = Field { name: "path", hint: "", max_letters: 4096 };
        text(ui, "Save the level as", Font::TITLE, TEXT);
        let is_entered = field.show_focused(ui, &mut dialog.path);
        if let Some(reason) = &dialog.failure {
            text(ui, format!("The level was not saved: {reason}"), Font::BODY, CREEP);
        }
        ui.add_space(gui.metrics.gap());
        let answers = [
            ("browse", "Browse", Answer::Browse),
            ("cancel", "Cancel", Answer::Cancel),
            ("save here", "Save here", Answer::Save),
        ];
        answer = choices(ui, &answers, "save here").or(is_entered.then_some(Answer::Save));
    });
    match answer {
        Some(Answer::Browse) => platform.pick_path(&editor.project.file_name()),
        Some(Answer::Cancel) => commands.close_dialog(),
        Some(Answer::Save) if !dialog.path.trim().is_empty() => {
            write(&editor, &platform, Some(complete(&dialog.path)), None);
            commands.close_dialog();
        }
        Some(Answer::Save) | None => {}
    }
}
