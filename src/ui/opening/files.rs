//! Files that are picked or dropped, and links.

use bevy::prelude::*;

use super::arrival::Arrival;
use crate::editor::{Project, link};
use crate::level::Level;
use crate::level::campaign::Entry;
use crate::platform::{Platform, Reply};
use crate::sim::Replay;
use crate::source::{Diagnostics, FileKind, UserFile};
use crate::storage::Backups;
use crate::ui::action::Action;
use crate::ui::dialogs::Complain;
use crate::ui::game::{NextGame, Origin, StartGame};
use crate::ui::navigation::Screen;
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::screens::editor::open_project;

pub fn plugin(app: &mut App) {
    app.add_systems(HandleInput, (ask_for_file, receive).in_set(InputSet::Respond));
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
    origin: Option<Res<Origin>>,
) {
    let is_editing = is_editors_level(**screen, origin.as_deref());
    for reply in replies.read() {
        match reply {
            Reply::File(Ok(file)) => match file.kind() {
                FileKind::Replay => match Replay::open_recorded(file) {
                    Ok((replay, damage)) => show_replay(&mut commands, &mut notice, replay, damage),
                    Err(errors) => commands.complain("This replay cannot be shown", errors),
                },
                FileKind::Backup => backups.restore(file.clone()),
                FileKind::Map | FileKind::Picture => {
                    open_project(&mut commands, Project::open(file))
                }
                _ if is_editing => open_project(&mut commands, Project::open(file)),
                _ => play(&mut commands, Ok(file.clone()), "This file cannot be played"),
            },
            Reply::File(Err(errors)) => open_project(&mut commands, Err(errors.clone())),
            Reply::Link(fragment) => {
                if let Some(file) = link::unpack(fragment) {
                    play(&mut commands, file, "This link cannot be played");
                }
            }
            _ => {}
        }
    }
}

/// If the file cannot be played, the screen stays as it was, under a dialog with the errors.
fn play(commands: &mut Commands, file: Result<UserFile, Diagnostics>, complaint: &'static str) {
    match file.and_then(read_level) {
        Ok(game) => {
            commands.insert_resource(Arrival::default());
            commands.start_game(game);
        }
        Err(errors) => commands.complain(complaint, errors),
    }
}

pub(super) fn read_level(file: UserFile) -> Result<NextGame, Diagnostics> {
    match file.kind() {
        FileKind::Level => Ok(NextGame::new(Level::read(&file.text()?)?, Origin::File(file))),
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
    let Some(mut recording) = replay.recording.clone() else { return };
    recording.key = Entry::of(&recording.level).map(|entry| entry.key().to_owned());
    let origin = Origin::of(&recording);
    commands.start_game(NextGame::Replay {
        level: recording.level,
        origin,
        replay: Box::new(replay),
    });
    if let Some(damage) = damage {
        let cause = damage.in_brief();
        notice
            .alert(format!("Part of this replay cannot be read, so the rest is shown ({cause})."));
    }
}

/// Whether the level on screen is being edited or playtested.
pub(super) fn is_editors_level(screen: Screen, origin: Option<&Origin>) -> bool {
    screen == Screen::Editor || origin == Some(&Origin::Playtest)
}
