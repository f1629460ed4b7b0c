//! Files that are picked or dropped, and links.

use bevy::prelude::*;

use super::arrival::Arrival;
use crate::editor::{Project, link};
use crate::level::{Difficulty, Level, Pack};
use crate::platform::{Platform, Reply, now};
use crate::profile::{MyLevel, MyLevels, Progress};
use crate::sim::Replay;
use crate::source::{Diagnostics, FileKind, UserFile, quote};
use crate::storage::{Backups, Persisted};
use crate::ui::action::{Action, OpenToPlay};
use crate::ui::dialogs::{Complain, Problem};
use crate::ui::game::{CurrentMode, LevelSource, NextGame, StartGame};
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::screens::editor::open_project;

const NO_DIALOG: &str = "On Linux, it needs xdg-desktop-portal or zenity to be installed.\n\n\
    To open a file without one, drop it on this window, or run: longway play FILE\n\
    To save one, type its path under Save as.";

pub fn plugin(app: &mut App) {
    app.add_message::<OpenToPlay>()
        .add_systems(HandleInput, (ask_for_file, receive, play).chain().in_set(InputSet::Respond));
}

fn ask_for_file(mut actions: MessageReader<Action>, platform: Res<Platform>) {
    for _ in actions.read().filter(|&&action| action == Action::OpenFile) {
        platform.pick_file();
    }
}

fn receive(
    mut commands: Commands,
    mut replies: MessageReader<Reply>,
    mut notice: ResMut<Notice>,
    mut backups: ResMut<Backups>,
    screen: Res<State<Screen>>,
    mode: Option<Res<CurrentMode>>,
) {
    let is_editing = is_editors_level(**screen, mode.as_ref().map(|mode| &mode.source));
    for reply in replies.read() {
        match reply {
            Reply::File(Ok(file)) => match file.kind() {
                FileKind::Replay => match Replay::open_recorded(file) {
                    Ok((replay, damage)) => show_replay(&mut commands, &mut notice, replay, damage),
                    Err(errors) => commands.complain("This replay cannot be shown", errors),
                },
                FileKind::Backup => backups.restore(file.clone()),
                FileKind::Map | FileKind::Picture => import(&mut commands, file),
                kind if is_editing && kind != FileKind::Pack => {
                    open_project(&mut commands, Project::open(file))
                }
                _ => _ = commands.write_message(OpenToPlay::File(file.clone())),
            },
            Reply::File(Err(errors)) => open_project(&mut commands, Err(errors.clone())),
            Reply::NoFileDialog => commands.complain("No file dialog could be opened", NO_DIALOG),
            Reply::Link(fragment) => _ = commands.write_message(OpenToPlay::Link(fragment.clone())),
            _ => {}
        }
    }
}

/// A picture that shows no grid opens only if the player offers to say how it is to be cut.
pub(super) fn import(commands: &mut Commands, file: &UserFile) {
    let mut project = Project::open(file);
    match project.as_mut().ok().and_then(Project::tracing) {
        Some(Err(errors)) => {
            let (title, label) = ("No map was found in this picture", "Give the size of a cell");
            commands.open_dialog(Problem::with_fix(title, &errors, file.clone(), label));
        }
        _ => open_project(commands, project),
    }
}

/// If the file cannot be played, the screen stays as it was, under a dialog with the errors.
fn play(
    mut commands: Commands,
    mut requests: MessageReader<OpenToPlay>,
    mut waiting: Local<Option<OpenToPlay>>,
    mut levels: ResMut<Persisted<MyLevels>>,
    mut notice: ResMut<Notice>,
    progress: Res<Persisted<Progress>>,
) {
    if let Some(request) = requests.read().last() {
        *waiting = Some(request.clone());
    }
    // A pack starts at its first level that has not been won, so the progress must be known.
    let (file, complaint) = match waiting.take_if(|_| progress.is_loaded() && levels.is_loaded()) {
        Some(OpenToPlay::File(file)) => (Some(Ok(file)), "This file cannot be played"),
        Some(OpenToPlay::Link(text)) => (link::unpack(&text), "This link cannot be played"),
        None => return,
    };
    let file = match file {
        Some(Ok(file)) => file,
        Some(Err(errors)) => return commands.complain(complaint, errors),
        None => return,
    };
    let game = match file.kind() {
        FileKind::Pack => open_pack(&file, levels.edit(), &progress, &mut notice),
        _ => read_level(&file).map(|level| NextGame::new(level, LevelSource::File(file.clone()))),
    };
    match game {
        Ok(game) => {
            commands.insert_resource(Arrival::default());
            commands.start_game(game);
        }
        Err(errors) if file.kind() == FileKind::Level && file.text().is_ok() => {
            commands.open_dialog(Problem::with_fix(
                complaint,
                &errors,
                file,
                "Mend it in the editor",
            ));
        }
        Err(errors) => commands.complain(complaint, errors),
    }
}

fn open_pack(
    file: &UserFile,
    levels: &mut MyLevels,
    progress: &Progress,
    notice: &mut Notice,
) -> Result<NextGame, Diagnostics> {
    let source = file.text()?;
    let (pack, _warnings) = Pack::read(&source)?;
    let item = MyLevel::pack(&source.text, &pack).at_path(file.path.as_deref());
    let index = item.levels.iter().position(|level| !progress.is_won(&level.key)).unwrap_or(0);
    notice.tell_at_length(format!(
        "Level {} of {} in {}. The pack is under My levels.",
        index + 1,
        item.levels.len(),
        quote(&item.name)
    ));
    let id = levels.save(item, None, now());
    NextGame::listed(levels, id, index, Difficulty::Normal)
}

pub(super) fn read_level(file: &UserFile) -> Result<Level, Diagnostics> {
    match file.kind() {
        FileKind::Level => Level::read(&file.text()?),
        kind => Err(Diagnostics::about_file(
            &file.name,
            format!("this is {}, not a level", kind.noun()),
        )),
    }
}

/// Taking a replay over counts towards the campaign only if its level and rules are the campaign's own.
pub(super) fn show_replay(
    commands: &mut Commands,
    notice: &mut Notice,
    replay: Replay,
    damage: Option<Diagnostics>,
) {
    let Some(level) = replay.recording.as_ref().map(|recording| recording.level.clone()) else {
        return;
    };
    let source = LevelSource::of_foreign(&level);
    commands.start_game(NextGame::replay(level, source, Box::new(replay)));
    if let Some(damage) = damage {
        let cause = damage.in_brief();
        notice
            .alert(format!("Part of this replay cannot be read, so the rest is shown ({cause})."));
    }
}

/// Whether the level on screen is being edited or playtested.
pub(super) fn is_editors_level(screen: Screen, source: Option<&LevelSource>) -> bool {
    screen == Screen::Editor || source == Some(&LevelSource::Editor)
}
