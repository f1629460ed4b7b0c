//! Which screen is showing, and the ways from one to another.

mod scene;

use bevy::prelude::*;

pub(super) use scene::{Scene, SetAside};

use super::action::{Action, Go, Page};
use super::saving::Purpose;
use crate::level::campaign::Entry;
use crate::session::{Command, Progress};
use crate::sim::Recording;
use crate::source::UserFile;
use crate::storage::{Backups, GameId, Persisted};
use crate::view::FrameSet;

/// How long the last moments of a game stay in view before the result covers them.
const RESULT_DELAY_SECONDS: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Screen {
    #[default]
    Title,
    Levels,
    Playing,
    Editor,
}

/// Covers the screen, and holds the game while it does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Dialog {
    Menu,
    Result,
    History,
    Settings,
    Reference(Page),
    Saves,
    /// Whether to delete this saved game.
    Delete(GameId),
    /// Whether to go on with this saved game, and not with the new one on the same level.
    Unfinished(GameId),
    Problem {
        title: &'static str,
        details: String,
    },
    SaveAs,
    /// This file is in the way of a save.
    Conflict(UserFile),
    Drafts,
    /// Whether to discard this draft.
    Discard(u64),
}

/// Where the level in play came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Origin {
    Campaign(Entry),
    File(UserFile),
    /// The stress scene, with this many creeps.
    Stress(u32),
    #[default]
    Editor,
}

impl Origin {
    pub fn of(recording: &Recording) -> Self {
        let file = || UserFile {
            name: "level.ron".to_owned(),
            path: None,
            bytes: recording.level.text.as_bytes().into(),
        };
        recording
            .key
            .as_deref()
            .and_then(Entry::named)
            .map_or_else(|| Self::File(file()), Self::Campaign)
    }
}

#[derive(Resource, Default)]
pub(super) struct Flow {
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    /// The dialog that closing this one goes back to.
    beneath: Option<Dialog>,
    pub origin: Origin,
    /// The command that the next key is to be bound to.
    pub listening: Option<Command>,
    /// Whether the game that has just ended set a record.
    pub new_best: bool,
    /// What waits for the states of the game's checkpoints.
    pub fetching: Option<Purpose>,
    seconds_over: Option<f32>,
}

impl Flow {
    /// Whether input goes to the board.
    pub fn is_in_play(&self) -> bool {
        self.screen == Screen::Playing && self.dialog.is_none()
    }

    pub fn is_editing(&self) -> bool {
        self.screen == Screen::Editor && self.dialog.is_none()
    }

    pub fn is_playtest(&self) -> bool {
        self.screen == Screen::Playing && self.origin == Origin::Editor
    }

    pub fn is_worth_saving(&self) -> bool {
        self.screen == Screen::Playing
            && matches!(self.origin, Origin::Campaign(_) | Origin::File(_))
    }

    pub const fn entry(&self) -> Option<Entry> {
        if let Origin::Campaign(entry) = self.origin { Some(entry) } else { None }
    }

    pub fn complain(&mut self, title: &'static str, details: impl ToString) {
        self.open(Dialog::Problem { title, details: details.to_string() });
    }

    pub fn open(&mut self, dialog: Dialog) {
        let covered = self.dialog.replace(dialog);
        if matches!(covered, Some(Dialog::Menu | Dialog::Result | Dialog::Saves | Dialog::Drafts)) {
            self.beneath = covered;
        }
    }

    pub fn close(&mut self) {
        (self.dialog, self.listening) = (self.beneath.take(), None);
    }
}

pub(super) fn plugin(app: &mut App) {
    let hold = |mut scene: Scene| {
        scene.active.held = match scene.flow.screen {
            Screen::Title | Screen::Levels => {
                scene.settings.reduced_motion && scene.active.game().status().tick > 0
            }
            Screen::Playing => scene.flow.dialog.is_some(),
            Screen::Editor => true,
        };
    };
    app.init_resource::<Flow>()
        .init_resource::<SetAside>()
        .insert_resource(scene::backdrop())
        .add_systems(
            Update,
            (
                hold.after(FrameSet::Input).before(FrameSet::Advance),
                watch_for_the_end.after(FrameSet::Advance).before(FrameSet::Preview),
            ),
        );
}

pub(super) fn navigate(
    mut scene: Scene,
    mut actions: MessageReader<Action>,
    mut backups: ResMut<Backups>,
    mut exit: MessageWriter<AppExit>,
) {
    for &action in actions.read() {
        let Action::Go(go) = action else { continue };
        let is_own_level = scene.flow.screen == Screen::Playing && scene.flow.entry().is_none();
        let session = &scene.active.session;
        match go {
            Go::Title => scene.show(Screen::Title),
            Go::Levels => scene.show(Screen::Levels),
            Go::Level(entry) => scene.play(entry.load().into(), Origin::Campaign(entry)),
            Go::Stress(creeps) => scene.stress(creeps),
            Go::OpenFile => scene.platform.pick_file(),
            Go::Flip if scene.flow.is_editing() => scene.playtest(),
            Go::Flip if !is_own_level => {}
            Go::Editor | Go::Flip => scene.edit_level_in_play(),
            Go::Restart => scene.restart(),
            Go::Menu if session.is_over() && !session.is_watching() => {
                scene.flow.open(Dialog::Result)
            }
            Go::Menu => scene.flow.open(Dialog::Menu),
            Go::Settings => scene.flow.open(Dialog::Settings),
            Go::Reference(page) => scene.flow.open(Dialog::Reference(page)),
            Go::Saves => scene.flow.open(Dialog::Saves),
            Go::Resume(id) => scene.saves.open(id),
            Go::AskToDelete(id) => scene.flow.open(Dialog::Delete(id)),
            Go::Delete(id) if scene.flow.dialog == Some(Dialog::Delete(id)) => {
                scene.saves.delete(id);
                scene.flow.close();
            }
            Go::Delete(_) => {}
            Go::BackUp => backups.back_up(),
            Go::History => scene.flow.open(Dialog::History),
            Go::Rewind(index) => scene.fetch_states(Purpose::Rewind(index)),
            Go::UndoRewind => scene.undo_rewind(),
            Go::Watch => scene.fetch_states(Purpose::Watch),
            Go::OwnGame => scene.return_to_own_game(),
            Go::Export => scene.fetch_states(Purpose::Export),
            Go::Back if scene.flow.dialog.is_some() => scene.flow.close(),
            Go::Back if scene.flow.screen == Screen::Levels => scene.show(Screen::Title),
            Go::Back => {}
            Go::Quit => drop(exit.write(AppExit::Success)),
        }
    }
}

fn watch_for_the_end(
    mut scene: Scene,
    mut progress: ResMut<Persisted<Progress>>,
    time: Res<Time<Real>>,
) {
    let session = &scene.active.session;
    if session.is_over() && scene.flow.screen != Screen::Playing {
        *scene.active = scene::backdrop();
    } else if session.is_over() && !session.is_watching() {
        let flow = &mut *scene.flow;
        if let (None, Some(entry)) = (flow.seconds_over, flow.entry()) {
            flow.new_best = progress.edit().record(entry.key(), session.simulation());
        }
        let before = flow.seconds_over.unwrap_or(0.0);
        if (before..*flow.seconds_over.insert(before + time.delta_secs()))
            .contains(&RESULT_DELAY_SECONDS)
        {
            flow.dialog.get_or_insert(Dialog::Result);
        }
    }
}
