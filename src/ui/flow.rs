//! Which screen is showing, and starting and ending games.

use std::sync::{Arc, LazyLock};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::action::{Action, Go};
use super::hand::Hand;
use super::records::Records;
use crate::level::campaign::Entry;
use crate::level::{Level, Rules};
use crate::platform::{Platform, Reply};
use crate::session::Session;
use crate::sim::{Outcome, Replay};
use crate::source::{Diagnostics, FileKind, Source};
use crate::view::{Frame, Stage};

/// How long the last moments of a game stay in view before the result covers them.
const RESULT_DELAY_SECONDS: f32 = 0.9;

/// What the game opens with.
#[derive(Clone)]
pub enum Launch {
    Title,
    Level(Box<Level>),
    /// A level of the campaign, by name.
    Named(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Screen {
    #[default]
    Title,
    Levels,
    Playing,
}

/// Covers the screen, and holds the game while it does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Dialog {
    Menu,
    Result,
    Problem { title: &'static str, details: String },
}

#[derive(Resource, Default)]
pub(super) struct Flow {
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    /// The level in play, if it is one of the campaign's.
    pub entry: Option<Entry>,
    /// Whether the game that has just ended set a record.
    pub new_best: bool,
    seconds_over: f32,
}

impl Flow {
    /// Whether input goes to the board.
    pub fn is_in_play(&self) -> bool {
        self.screen == Screen::Playing && self.dialog.is_none()
    }
}

pub(super) struct FlowPlugin(pub Launch);

impl Plugin for FlowPlugin {
    fn build(&self, app: &mut App) {
        let launch = self.0.clone();
        let open = move |mut scene: Scene| match &launch {
            Launch::Title => {}
            Launch::Level(level) => scene.play(Arc::new(Level::clone(level)), None),
            Launch::Named(name) => match Entry::named(name) {
                Some(entry) => scene.play(Arc::new(entry.load()), Some(entry)),
                None => {
                    scene.flow.dialog = Some(Dialog::Problem {
                        title: "There is no such level",
                        details: Entry::unknown(name),
                    })
                }
            },
        };
        app.init_resource::<Flow>()
            .insert_resource(backdrop())
            .add_systems(Startup, open)
            .add_systems(Update, watch_for_the_end.after(Frame::Advance).before(Frame::Foresee));
    }
}

#[derive(SystemParam)]
pub(super) struct Scene<'w> {
    flow: ResMut<'w, Flow>,
    stage: ResMut<'w, Stage>,
    hand: ResMut<'w, Hand>,
}

impl Scene<'_> {
    fn play(&mut self, level: Arc<Level>, entry: Option<Entry>) {
        *self.stage = Stage::new(Session::new(level, Rules::standard(), &Replay::default()));
        *self.flow = Flow { screen: Screen::Playing, entry, ..default() };
        *self.hand = default();
    }

    fn show(&mut self, screen: Screen) {
        if self.flow.screen == Screen::Playing {
            *self.stage = backdrop();
            *self.hand = default();
        }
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
    mut replies: MessageReader<Reply>,
    mut exit: MessageWriter<AppExit>,
    platform: Res<Platform>,
) {
    for &action in actions.read() {
        let Action::Go(go) = action else { continue };
        match go {
            Go::Title => scene.show(Screen::Title),
            Go::Levels => scene.show(Screen::Levels),
            Go::Level(entry) => scene.play(Arc::new(entry.load()), Some(entry)),
            Go::OpenFile => platform.pick_file(),
            Go::Restart => scene.play(scene.stage.game().level().clone(), scene.flow.entry),
            Go::Menu => scene.flow.dialog = Some(Dialog::Menu),
            Go::Back if scene.flow.dialog.is_some() => scene.flow.dialog = None,
            Go::Back if scene.flow.screen == Screen::Levels => scene.show(Screen::Title),
            Go::Back => {}
            Go::Quit => drop(exit.write(AppExit::Success)),
        }
    }
    for reply in replies.read() {
        match reply {
            Reply::File(file) => match file.as_ref().map_err(Clone::clone).and_then(read_level) {
                Ok(level) => scene.play(Arc::new(level), None),
                Err(errors) => {
                    scene.flow.dialog = Some(Dialog::Problem {
                        title: "This file cannot be played",
                        details: errors.to_string(),
                    })
                }
            },
            Reply::Hidden if scene.flow.screen == Screen::Playing => {
                scene.stage.session.paused = true
            }
            _ => {}
        }
    }
    scene.stage.held = scene.flow.screen == Screen::Playing && scene.flow.dialog.is_some();
}

fn read_level(source: &Source) -> Result<Level, Diagnostics> {
    match FileKind::of(&source.name) {
        FileKind::Level => Level::read(source, &Rules::standard()),
        _ => Err(Diagnostics::about_file(&source.name, "by its ending, this file is not a level")),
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
    if let (Outcome::Won, Some(entry)) = (standing.outcome, scene.flow.entry) {
        scene.flow.new_best |= records.record(entry, standing.score);
    }
    scene.flow.seconds_over += time.delta_secs();
    if scene.flow.seconds_over > RESULT_DELAY_SECONDS {
        scene.flow.dialog.get_or_insert(Dialog::Result);
    }
}
