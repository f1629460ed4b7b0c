//! Quitting, which asks first if storage has refused some of the player's work.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use crate::editor::Drafts;
use crate::platform::Platform;
use crate::profile::{MyLevels, Progress};
use crate::storage::{Backups, Persisted, SavedGames};
use crate::ui::action::Action;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::widgets::{Gui, question};

#[derive(Resource)]
struct ConfirmQuit;

impl Dialog for ConfirmQuit {}

#[derive(Clone, Copy)]
enum Answer {
    Stay,
    BackUp,
    Quit,
}

#[derive(SystemParam)]
struct Work<'w> {
    games: Res<'w, SavedGames>,
    progress: Res<'w, Persisted<Progress>>,
    drafts: Res<'w, Persisted<Drafts>>,
    levels: Res<'w, Persisted<MyLevels>>,
}

impl Work<'_> {
    fn is_unsaved(&self) -> bool {
        self.games.has_unsaved_game()
            || self.progress.has_unsaved_changes()
            || self.drafts.has_unsaved_changes()
            || self.levels.has_unsaved_changes()
    }
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<ConfirmQuit, _>(draw).add_systems(HandleInput, quit.in_set(InputSet::Respond));
}

fn quit(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut closings: MessageReader<WindowCloseRequested>,
    work: Work,
    asked: Option<Res<ConfirmQuit>>,
    platform: Res<Platform>,
) {
    platform.set_unsaved(work.is_unsaved());
    let requests =
        closings.read().count() + actions.read().filter(|&&action| action == Action::Quit).count();
    if requests == 0 {
        return;
    }
    if work.is_unsaved() && asked.is_none() {
        commands.open_dialog(ConfirmQuit);
    } else {
        commands.write_message(AppExit::Success);
    }
}

fn draw(mut commands: Commands, gui: Res<Gui>, mut backups: ResMut<Backups>) {
    let words = "Storage has refused your latest changes, so quitting loses them. A backup keeps them in a file.";
    let answers = [
        ("stay", "Stay", Answer::Stay),
        ("back up", "Back up", Answer::BackUp),
        ("quit anyway", "Quit anyway", Answer::Quit),
    ];
    match question(&gui, "Some of your work is not saved", words, &answers) {
        Some(Answer::Stay) => commands.close_dialog(),
        Some(Answer::BackUp) => backups.back_up(),
        Some(Answer::Quit) => {
            commands.write_message(AppExit::Success);
        }
        None => {}
    }
}
