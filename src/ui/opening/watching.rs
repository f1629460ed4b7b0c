//! Follows the file of the level that is being played or edited, as another program saves it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::files::{is_editors_level, read_level};
use super::reloading::Reloading;
use crate::platform::{Platform, Reply};
use crate::session::Session;
use crate::source::{Diagnostics, UserFile};
use crate::ui::dialogs::{Complain, Problem};
use crate::ui::game::{CurrentMode, LevelSource};
use crate::ui::input::ignore_stray_presses;
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::screens::editor::{EditorState, level_from_wave};
use crate::view::ActiveGame;

const BETWEEN_CHECKS: Duration = Duration::from_millis(120);
const BROKEN_SAVE: &str = "The file has mistakes, so the last good level stays";

pub fn plugin(app: &mut App) {
    app.add_systems(Update, check_file.run_if(on_real_timer(BETWEEN_CHECKS)))
        .add_systems(HandleInput, follow.in_set(InputSet::Respond));
}

fn check_file(
    screen: Res<State<Screen>>,
    mode: Option<Res<CurrentMode>>,
    editor: Res<EditorState>,
    platform: Res<Platform>,
) {
    platform.watch(match mode.as_ref().map(|mode| &mode.source) {
        Some(LevelSource::File(file)) => file.path.as_deref(),
        source if is_editors_level(**screen, source) => editor.project.path.as_deref(),
        _ => None,
    });
}

fn follow(
    mut commands: Commands,
    mut replies: MessageReader<Reply>,
    mut editor: ResMut<EditorState>,
    mut notice: ResMut<Notice>,
    screen: Res<State<Screen>>,
    mode: Option<Res<CurrentMode>>,
    (problem, active): (Option<Res<Problem>>, Res<ActiveGame>),
) {
    for reply in replies.read() {
        let Reply::Changed { path, file } = reply else { continue };
        let outcome = match mode.as_ref().map(|mode| &mode.source) {
            Some(LevelSource::File(known)) if known.path.as_ref() == Some(path) => {
                follow_in_play(&mut commands, &active.session, known, file.clone())
            }
            source
                if is_editors_level(**screen, source)
                    && editor.project.path.as_ref() == Some(path) =>
            {
                // The editor can ignore a file that has gone, since it can save the level again.
                let Ok(file) = file else { continue };
                follow_in_editor(
                    &mut commands,
                    &mut notice,
                    &mut editor,
                    file.clone(),
                    source.is_some().then_some(&active.session),
                )
            }
            _ => continue,
        };
        match outcome {
            Ok(true) => {}
            Ok(false) if problem.as_ref().is_some_and(|problem| problem.title == BROKEN_SAVE) => {
                commands.close_dialog()
            }
            Ok(false) => {}
            Err(errors) => {
                notice.forget_banner();
                commands.complain(BROKEN_SAVE, errors);
                commands.run_system_cached(ignore_stray_presses);
            }
        }
    }
}

/// Returns whether a new version is being started.
fn follow_in_play(
    commands: &mut Commands,
    session: &Session,
    known: &UserFile,
    file: Result<UserFile, Diagnostics>,
) -> Result<bool, Diagnostics> {
    let file = UserFile { name: known.name.clone(), ..file? };
    if file.text()?.text == *session.simulation().level().text {
        // The file has been put back as it was, perhaps while another version was being started.
        commands.remove_resource::<Reloading>();
        return Ok(false);
    }
    commands.insert_resource(Reloading::new(read_level(&file)?, LevelSource::File(file)));
    Ok(true)
}

/// Returns whether a new version is being started. `playtest` is the game in play, if there is one.
fn follow_in_editor(
    commands: &mut Commands,
    notice: &mut Notice,
    editor: &mut EditorState,
    file: UserFile,
    playtest: Option<&Session>,
) -> Result<bool, Diagnostics> {
    if !editor.project.notice(file)? {
        return Ok(false);
    }
    let Some(session) = playtest else {
        notice.tell("The file was saved elsewhere, and has been loaded again.");
        return Ok(false);
    };
    let level =
        level_from_wave(&editor.project.document, session.simulation().level().skipped_waves + 1)?;
    commands.insert_resource(Reloading::new(level, LevelSource::Editor));
    Ok(true)
}
