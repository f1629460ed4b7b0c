//! Saving and reloading the level, and handling the platform's replies.

use bevy::prelude::*;

use super::conflict::Conflict;
use super::save_as::SaveAs;
use super::state::EditorState;
use super::switching::complain_of_mistakes;
use super::writing::{complete, write};
use crate::editor::Drafts;
use crate::level::Level;
use crate::platform::{Platform, Reply};
use crate::source::{UserFile, fingerprint};
use crate::storage::Persisted;
use crate::ui::action::{Action, EditAction};
use crate::ui::dialogs::Complain;
use crate::ui::links::LinkCopier;
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};

pub fn plugin(app: &mut App) {
    app.add_systems(
        HandleInput,
        (perform, receive, copy_link.run_if(in_state(Screen::Editor))).in_set(InputSet::Respond),
    );
}

fn perform(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut editor: ResMut<EditorState>,
    platform: Res<Platform>,
) {
    for action in actions.read() {
        let Action::Edit(edit) = action else { continue };
        let path = editor.project.path.clone();
        match edit {
            EditAction::Save | EditAction::SaveAs if !Platform::HAS_PATHS => {
                write(&editor, &platform, None, None)
            }
            EditAction::Save if path.is_some() => write(&editor, &platform, path, None),
            EditAction::Save | EditAction::SaveAs => {
                let path = path.unwrap_or_else(|| complete(&editor.project.file_name()));
                commands.open_dialog(SaveAs {
                    path: path.to_string_lossy().into_owned(),
                    failure: None,
                });
            }
            EditAction::Reload => {
                if let Err(errors) = editor.project.take_outside() {
                    commands.complain("The file cannot be loaded", errors);
                }
            }
            _ => {}
        }
    }
}

fn receive(
    mut commands: Commands,
    mut replies: MessageReader<Reply>,
    mut editor: ResMut<EditorState>,
    mut notice: ResMut<Notice>,
    drafts: Res<Persisted<Drafts>>,
) {
    for reply in replies.read() {
        match reply {
            Reply::Written { ticket, file, result: Err(reason) } if *ticket == editor.id => {
                commands
                    .open_dialog(SaveAs { path: file.name.clone(), failure: Some(reason.clone()) });
            }
            Reply::Written { file, result: Err(reason), .. } => {
                commands.complain(
                    "The level was not saved",
                    format!("error: cannot write {}: {reason}", file.name),
                );
            }
            // Another level has been opened since the write began.
            Reply::Written { ticket, .. } if *ticket != editor.id => {}
            Reply::Written { result: Ok(Some(found)), .. } => {
                commands.open_dialog(Conflict(found.clone()))
            }
            Reply::Written { file: UserFile { name, path: Some(path), bytes }, .. } => {
                editor.project.mark_saved(path.clone(), fingerprint(bytes));
                notice.tell(&format!("Saved {name}"));
            }
            Reply::Offered(name) => {
                let has_draft = drafts.get(editor.id).is_some();
                let draft = if has_draft { " Its draft stays until you discard it." } else { "" };
                notice.alert(format!("Your browser has been asked to download {name}.{draft}"));
            }
            _ => {}
        }
    }
}

fn copy_link(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut copier: LinkCopier,
    editor: Res<EditorState>,
) {
    for _ in actions.read().filter(|&&action| action == Action::CopyLink) {
        match Level::read(editor.project.document.source()) {
            Ok(level) => copier.copy(&level.text),
            Err(errors) => complain_of_mistakes(
                &mut commands,
                "Nobody could play this level yet",
                &errors,
                &editor,
            ),
        }
    }
}
