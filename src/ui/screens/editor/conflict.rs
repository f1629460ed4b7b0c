//! Asks what to do about a file that a save would replace.

use bevy::prelude::*;

use super::state::EditorState;
use super::writing::write;
use crate::platform::Platform;
use crate::source::{UserFile, fingerprint};
use crate::ui::action::{Action, EditAction};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::{Gui, question};

/// The file as it is on disk.
#[derive(Resource)]
pub struct Conflict(pub UserFile);

impl Dialog for Conflict {}

#[derive(Clone, Copy)]
enum Answer {
    Cancel,
    SaveElsewhere,
    Load,
    Replace,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Conflict, _>(draw);
}

fn draw(
    mut commands: Commands,
    mut actions: MessageWriter<Action>,
    mut editor: ResMut<EditorState>,
    gui: Res<Gui>,
    conflict: Res<Conflict>,
    platform: Res<Platform>,
) {
    let Conflict(found) = &*conflict;
    let mut answers = vec![
        ("cancel", "Cancel", Answer::Cancel),
        ("save elsewhere", "Save elsewhere", Answer::SaveElsewhere),
    ];
    let (title, words) = if found.path == editor.project.path {
        answers.push(("load it", "Load it", Answer::Load));
        (
            "The file has changed on disk",
            "was saved by something else. Replacing it loses those changes. If you load it, Undo brings yours back.",
        )
    } else {
        ("That file exists", "is there already. Replacing it loses what it holds.")
    };
    answers.push(("replace it", "Replace it", Answer::Replace));
    let Some(answer) = question(&gui, title, &format!("{} {words}", found.name), &answers) else {
        return;
    };
    commands.close_dialog();
    match answer {
        Answer::Cancel => {}
        Answer::SaveElsewhere => {
            actions.write(EditAction::SaveAs.into());
        }
        Answer::Load => {
            editor.project.outside = Some(found.clone());
            actions.write(EditAction::Reload.into());
        }
        Answer::Replace => {
            write(&editor, &platform, found.path.clone(), Some(fingerprint(&found.bytes)))
        }
    }
}
