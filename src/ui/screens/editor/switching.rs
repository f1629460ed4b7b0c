//! Opening the editor, and starting a playtest from it.

use bevy::prelude::*;

use super::state::EditorState;
use crate::editor::Project;
use crate::level::Level;
use crate::source::{Diagnostics, UserFile};
use crate::ui::action::Action;
use crate::ui::dialogs::Complain;
use crate::ui::game::{NextGame, Origin, StartGame};
use crate::ui::navigation::{Navigate, Screen, Showing};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::ActiveGame;

pub fn plugin(app: &mut App) {
    app.add_systems(HandleInput, switch.in_set(InputSet::Respond));
}

/// Whatever was unsaved in the editor is left among the drafts.
pub fn open_project(commands: &mut Commands, project: Result<Project, Diagnostics>) {
    match project {
        Ok(project) => {
            commands.insert_resource(EditorState::new(project));
            commands.go_to(Screen::Editor);
        }
        Err(errors) => commands.complain("This file cannot be opened", errors),
    }
}

pub fn playtest(commands: &mut Commands, editor: &EditorState) {
    match Level::read(editor.project.document.source()) {
        Ok(level) => commands.start_game(NextGame::new(level, Origin::Playtest)),
        Err(errors) => commands.complain("This level cannot be played yet", errors),
    }
}

fn switch(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    editor: Res<EditorState>,
    active: Res<ActiveGame>,
    origin: Option<Res<Origin>>,
    showing: Showing,
) {
    for action in actions.read() {
        match (action, origin.as_deref()) {
            (Action::SwitchEditor, None) if showing.is_editing() => {
                playtest(&mut commands, &editor)
            }
            (Action::SwitchEditor, Some(Origin::Campaign(_))) => {}
            // A stray key must not take the player out of a room.
            (Action::SwitchEditor, _) if active.session.is_shared() => {}
            (Action::SwitchEditor | Action::EditLevel, Some(origin)) => {
                edit_level(&mut commands, origin, active.game().level(), &editor);
            }
            _ => {}
        }
    }
}

fn edit_level(commands: &mut Commands, origin: &Origin, level: &Level, editor: &EditorState) {
    let is_open = |file: &UserFile| file.path.is_some() && file.path == editor.project.path;
    let copy = |name: &str, text: &str| {
        Project::open(&UserFile::new(&format!("{name}.ron"), text.as_bytes())?)
    };
    match origin {
        Origin::File(file) if !is_open(file) => open_project(commands, Project::open(file)),
        Origin::Campaign(entry) => open_project(commands, copy(entry.key(), entry.text)),
        Origin::Stress(_) => open_project(commands, copy("stress", &level.text)),
        Origin::File(_) | Origin::Playtest => commands.go_to(Screen::Editor),
    }
}
