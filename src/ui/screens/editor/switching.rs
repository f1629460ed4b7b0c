//! Opening the editor, and starting a playtest from it.

use bevy::prelude::*;

use super::state::EditorState;
use crate::editor::{Document, Project, Subject};
use crate::level::Level;
use crate::level::schema::LevelFile;
use crate::source::{Diagnostic, Diagnostics, Source, UserFile, rewrite};
use crate::ui::action::{Action, EditAction, EditFile};
use crate::ui::dialogs::Complain;
use crate::ui::game::{CurrentMode, LevelSource, NextGame, StartGame};
use crate::ui::navigation::{Navigate, Screen, Showing};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::view::ActiveGame;

pub fn plugin(app: &mut App) {
    app.add_systems(HandleInput, (switch, open_files).in_set(InputSet::Respond));
}

/// Whatever was unsaved in the editor is left among the drafts.
pub fn open_project(commands: &mut Commands, project: Result<Project, Diagnostics>) {
    match project {
        Ok(project) => {
            commands.queue(|world: &mut World| {
                let mut editor = EditorState::new(project);
                // What has been copied can be pasted into the next level.
                editor.kit.clip = world.resource::<EditorState>().kit.clip.clone();
                world.insert_resource(editor);
            });
            commands.go_to(Screen::Editor);
        }
        Err(errors) => commands.complain("This file cannot be opened", errors),
    }
}

/// The document's level, as it would be with this `first_wave`. At 1, it is the level as it is written.
pub fn level_from_wave(document: &Document, number: usize) -> Result<Level, Diagnostics> {
    let (source, file) = (document.source(), document.level());
    let level = Level::read(source)?;
    if number == 1 {
        return Ok(level);
    }
    let later = LevelFile { first_wave: Some(number.min(file.waves.len()) as f64), ..file.clone() };
    Level::read(&Source::new(&source.name, rewrite(&source.text, file, &later, None)))
}

fn playtest(commands: &mut Commands, editor: &EditorState, first_wave: usize) {
    match level_from_wave(&editor.project.document, first_wave) {
        Ok(level) => commands.start_game(NextGame::new(level, LevelSource::Editor)),
        Err(errors) => {
            complain_of_mistakes(commands, "This level cannot be played yet", &errors, editor)
        }
    }
}

/// Names each mistake's wave or object, as the panel under the board does.
pub(super) fn complain_of_mistakes(
    commands: &mut Commands,
    title: &'static str,
    errors: &Diagnostics,
    editor: &EditorState,
) {
    let line = |error: &Diagnostic| {
        format!("{}: {}", Subject::of(error).name(editor.project.document.level()), error.message)
    };
    commands.complain(title, Vec::from_iter(errors.errors.iter().map(line)).join("\n"));
}

fn open_files(
    mut commands: Commands,
    mut requests: MessageReader<EditFile>,
    editor: Res<EditorState>,
) {
    for EditFile(file) in requests.read() {
        let is_open = match file.path {
            Some(_) => file.path == editor.project.path,
            None => *file.bytes == *editor.project.document.source().text.as_bytes(),
        };
        if is_open {
            commands.go_to(Screen::Editor);
        } else {
            open_project(&mut commands, Project::open(file));
        }
    }
}

fn switch(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    editor: Res<EditorState>,
    active: Res<ActiveGame>,
    mode: Option<Res<CurrentMode>>,
    showing: Showing,
) {
    for action in actions.read() {
        match (action, mode.as_ref().map(|mode| &mode.source)) {
            (Action::SwitchEditor, None) if showing.is_editing() => {
                playtest(&mut commands, &editor, 1)
            }
            (Action::Edit(EditAction::PlaytestFrom(number)), None) => {
                playtest(&mut commands, &editor, *number)
            }
            (Action::SwitchEditor, Some(LevelSource::BuiltIn(_))) => {}
            // A stray key must not take the player out of a room.
            (Action::SwitchEditor, _) if active.session.is_shared() => {}
            (Action::SwitchEditor | Action::EditLevel, Some(source)) => {
                edit_level(&mut commands, source, active.game().level(), &editor);
            }
            _ => {}
        }
    }
}

fn edit_level(commands: &mut Commands, source: &LevelSource, level: &Level, editor: &EditorState) {
    let is_open = |file: &UserFile| file.path.is_some() && file.path == editor.project.path;
    let copy = |name: &str, text: &str| {
        Project::open(&UserFile::new(&format!("{name}.ron"), text.as_bytes())?)
    };
    match source {
        LevelSource::File(file) if !is_open(file) => open_project(commands, Project::open(file)),
        LevelSource::BuiltIn(entry) => open_project(commands, copy(entry.key(), entry.text)),
        LevelSource::Generated(name) => open_project(commands, copy(name, &level.text)),
        LevelSource::File(_) | LevelSource::Editor => commands.go_to(Screen::Editor),
    }
}
