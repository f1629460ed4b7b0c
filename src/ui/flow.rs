//! Which screen is showing, and starting and ending games.

use std::sync::{Arc, LazyLock};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::action::{Action, Go};
use super::editor::Bench;
use super::hand::Hand;
use super::records::Records;
use crate::editor::Project;
use crate::level::campaign::Entry;
use crate::level::{Level, Rules};
use crate::platform::Platform;
use crate::session::Session;
use crate::sim::{Outcome, Replay};
use crate::source::{Diagnostics, Source, UserFile};
use crate::view::{Frame, Stage};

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
    Problem {
        title: &'static str,
        details: String,
    },
    SaveAs,
    /// This file is in the way of a save.
    Conflict(UserFile),
    Drafts,
}

/// Where the level in play came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Origin {
    Campaign(Entry),
    File(UserFile),
    #[default]
    Editor,
}

#[derive(Resource, Default)]
pub(super) struct Flow {
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub origin: Origin,
    /// Whether the game that has just ended set a record.
    pub new_best: bool,
    seconds_over: f32,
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

    pub const fn entry(&self) -> Option<Entry> {
        if let Origin::Campaign(entry) = self.origin { Some(entry) } else { None }
    }

    pub fn complain(&mut self, title: &'static str, details: impl ToString) {
        self.dialog = Some(Dialog::Problem { title, details: details.to_string() });
    }
}

pub(super) fn plugin(app: &mut App) {
    let hold = |mut stage: ResMut<Stage>, flow: Res<Flow>| {
        stage.held = flow.screen == Screen::Editor
            || flow.screen == Screen::Playing && flow.dialog.is_some();
    };
    app.init_resource::<Flow>().insert_resource(backdrop()).add_systems(
        Update,
        (
            hold.after(Frame::Input).before(Frame::Advance),
            watch_for_the_end.after(Frame::Advance).before(Frame::Foresee),
        ),
    );
}

#[derive(SystemParam)]
pub(super) struct Scene<'w> {
    pub flow: ResMut<'w, Flow>,
    pub stage: ResMut<'w, Stage>,
    pub bench: ResMut<'w, Bench>,
    hand: ResMut<'w, Hand>,
}

impl Scene<'_> {
    pub fn play(&mut self, level: Arc<Level>, origin: Origin) {
        *self.stage = Stage::new(Session::new(level, Rules::standard(), &Replay::default()));
        *self.flow = Flow { screen: Screen::Playing, origin, ..default() };
        *self.hand = default();
    }

    pub fn playtest(&mut self) {
        match Level::read(self.bench.project.document.source(), &Rules::standard()) {
            Ok(level) => self.play(Arc::new(level), Origin::Editor),
            Err(errors) => self.flow.complain("This level cannot be played yet", errors),
        }
    }

    /// Whatever was unsaved in the editor is left among the drafts.
    pub fn edit(&mut self, project: Result<Project, Diagnostics>) {
        match project {
            Ok(project) => {
                *self.bench = Bench::new(project);
                self.show(Screen::Editor);
            }
            Err(errors) => self.flow.complain("This file cannot be opened", errors),
        }
    }

    fn edit_level_in_play(&mut self) {
        let is_open = |file: &UserFile| file.path.is_some() && file.path == self.bench.project.path;
        match self.flow.origin.clone() {
            Origin::File(file) if !is_open(&file) => self.edit(Project::open(&file)),
            Origin::Campaign(entry) => {
                let file = UserFile::new(&format!("{}.ron", entry.key()), entry.text.as_bytes());
                self.edit(file.and_then(|file| Project::open(&file)));
            }
            Origin::File(_) | Origin::Editor => self.show(Screen::Editor),
        }
    }

    fn show(&mut self, screen: Screen) {
        if matches!(self.flow.screen, Screen::Playing | Screen::Editor) {
            *self.stage = backdrop();
            *self.hand = default();
        }
        self.bench.leave_the_stage();
        *self.flow = Flow { screen, ..default() };
    }
}

/// The game that plays itself behind the menus.
fn backdrop() -> Stage {
    static DEMO: LazyLock<(Arc<Level>, Replay)> = LazyLock::new(|| {
        let rules = Rules::standard();
        let level =
            Level::read(&Source::new("title.ron", include_str!("../../assets/title.ron")), &rules);
        let replay = Replay::read(
            &Source::new("title.replay.ron", include_str!("../../assets/title.replay.ron")),
            &rules,
        );
        (Arc::new(level.expect("the tests check it")), replay.expect("the tests check it"))
    });
    Stage::new(Session::new(DEMO.0.clone(), Rules::standard(), &DEMO.1))
}

pub(super) fn navigate(
    mut scene: Scene,
    mut actions: MessageReader<Action>,
    mut exit: MessageWriter<AppExit>,
    platform: Res<Platform>,
) {
    for &action in actions.read() {
        let Action::Go(go) = action else { continue };
        let is_own_level = scene.flow.screen == Screen::Playing && scene.flow.entry().is_none();
        match go {
            Go::Title => scene.show(Screen::Title),
            Go::Levels => scene.show(Screen::Levels),
            Go::Level(entry) => scene.play(Arc::new(entry.load()), Origin::Campaign(entry)),
            Go::OpenFile => platform.pick_file(),
            Go::Flip if scene.flow.is_editing() => scene.playtest(),
            Go::Flip if !is_own_level => {}
            Go::Editor | Go::Flip => scene.edit_level_in_play(),
            Go::Restart => {
                scene.play(scene.stage.game().level().clone(), scene.flow.origin.clone())
            }
            Go::Menu => scene.flow.dialog = Some(Dialog::Menu),
            Go::Back if scene.flow.dialog.is_some() => scene.flow.dialog = None,
            Go::Back if scene.flow.screen == Screen::Levels => scene.show(Screen::Title),
            Go::Back => {}
            Go::Quit => drop(exit.write(AppExit::Success)),
        }
    }
}

fn watch_for_the_end(mut scene: Scene, mut records: ResMut<Records>, time: Res<Time<Real>>) {
    if !scene.stage.session.is_over() {
        return;
    }
    if scene.flow.screen != Screen::Playing {
        *scene.stage = backdrop();
        return;
    }
    let standing = scene.stage.game().standing();
    if let (Outcome::Won, Some(entry)) = (standing.outcome, scene.flow.entry()) {
        scene.flow.new_best |= records.record(entry, standing.score);
    }
    scene.flow.seconds_over += time.delta_secs();
    if scene.flow.seconds_over > RESULT_DELAY_SECONDS {
        scene.flow.dialog.get_or_insert(Dialog::Result);
    }
}
