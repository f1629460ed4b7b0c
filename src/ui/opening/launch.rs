//! What the command line or the page's address asks for.

use bevy::prelude::*;

use super::arrival::Arrival;
use super::files::{import, show_replay};
use crate::editor::Project;
use crate::level::Level;
use crate::level::campaign::BuiltInLevel;
use crate::profile::Settings;
use crate::room::Invite;
use crate::sim::Replay;
use crate::source::{Diagnostics, UserFile, capitalised};
use crate::storage::{Backups, Persisted};
use crate::ui::action::OpenToPlay;
use crate::ui::dialogs::Complain;
use crate::ui::game::{LevelSource, NextGame, StartGame};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::screens::editor::open_project;
use crate::ui::together::RoomRequest;

/// What the game opens with.
#[derive(Resource, Default)]
pub enum Launch {
    #[default]
    Title,
    Level(Box<Level>, UserFile),
    /// A pack, or a link to a level or a pack.
    Play(OpenToPlay),
    /// A replay to run on the given level, whichever level it was recorded on.
    Orders(Box<Level>, UserFile, Box<Replay>),
    /// A replay that has a recording, and what could not be read of its file.
    Recording(Box<Replay>, Option<Diagnostics>),
    /// A level of the campaign, by name.
    Named(String),
    Editor(Box<Project>),
    /// A picture, for the editor.
    Import(UserFile),
    Join(Invite),
    /// The title screen, while this backup is restored.
    Restore(UserFile),
}

pub fn plugin(app: &mut App) {
    // Wait for the settings, since a campaign level starts at the stored difficulty.
    let is_ready = |settings: Res<Persisted<Settings>>| settings.is_loaded();
    app.add_systems(HandleInput, launch.run_if(is_ready).in_set(InputSet::Respond));
}

fn launch(
    mut commands: Commands,
    mut launch: ResMut<Launch>,
    mut notice: ResMut<Notice>,
    mut backups: ResMut<Backups>,
) {
    match std::mem::take(&mut *launch) {
        Launch::Title => {}
        Launch::Play(request) => _ = commands.write_message(request),
        Launch::Level(level, file) => {
            commands.insert_resource(Arrival::default());
            commands.start_game(NextGame::new(level, LevelSource::File(file)));
        }
        Launch::Orders(level, file, mut replay) => {
            let differences =
                replay.recording.take().map(|recording| recording.differences(&level));
            if let Some(difference) = differences.unwrap_or_default().first() {
                notice.alert(capitalised(difference) + ".");
            }
            commands.start_game(NextGame::replay(level.into(), LevelSource::File(file), replay));
        }
        Launch::Recording(replay, damage) => {
            show_replay(&mut commands, &mut notice, *replay, damage)
        }
        Launch::Named(name) => match BuiltInLevel::named(&name) {
            Some(entry) => {
                commands.insert_resource(Arrival::default());
                commands.start_game(NextGame::built_in(entry));
            }
            None => commands.complain("There is no such level", BuiltInLevel::unknown(&name)),
        },
        Launch::Editor(project) => open_project(&mut commands, Ok(*project)),
        Launch::Import(file) => import(&mut commands, &file),
        Launch::Join(invite) => _ = commands.write_message(RoomRequest::Join(invite)),
        Launch::Restore(file) => backups.restore(file),
    }
}
