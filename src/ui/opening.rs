//! Levels and replays that come from outside: at launch, as files, as links, and when a file is saved again.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::editor::EditorState;
use super::flow::{Dialog, Flow, Origin, Scene, Screen};
use crate::editor::{Project, link};
use crate::level::campaign::Entry;
use crate::level::{Level, Rules};
use crate::platform::{Platform, Reply};
use crate::session::{Session, Settings, TimeRequest};
use crate::sim::Replay;
use crate::source::{Diagnostics, FileKind, UserFile, capitalised};
use crate::storage::{Backups, Persisted, SaveSummary, Urgency, level_id};
use crate::view::FrameSet;

const BETWEEN_LOOKS: Duration = Duration::from_millis(120);
const BROKEN_SAVE: &str = "The file has mistakes, so the last good level stays";

/// What the game opens with.
#[derive(Resource, Default)]
pub enum Launch {
    #[default]
    Title,
    Level(Box<Level>, UserFile),
    /// A replay of that level, whatever it was recorded on.
    Orders(Box<Level>, UserFile, Box<Replay>),
    /// A replay that has a recording, and what could not be read of its file.
    Recording(Box<Replay>, Option<Diagnostics>),
    /// A level of the campaign, by name.
    Named(String),
    Editor(Box<Project>),
    /// The title, while this backup is restored.
    Restore(UserFile),
}

/// A level that came from outside the menus, where the player had no chance to pick a saved game.
#[derive(Resource, Default)]
pub(super) struct Arrival {
    /// Whether an unfinished game on it has yet to be looked for.
    may_offer: bool,
    /// Its [`level_id`], while the page's address may name it.
    linked: Option<String>,
}

impl Arrival {
    fn of(scene: &Scene) -> Self {
        Self { may_offer: true, linked: Some(level_in_play(scene)) }
    }
}

fn level_in_play(scene: &Scene) -> String {
    level_id(scene.flow.entry().map(Entry::key), scene.active.game().level())
}

pub(super) fn plugin(app: &mut App) {
    // A level of the campaign starts at the difficulty that is stored.
    let is_ready = |settings: Res<Persisted<Settings>>| settings.is_loaded();
    app.init_resource::<Arrival>()
        .add_systems(Update, launch.run_if(is_ready).before(FrameSet::Input))
        .add_systems(Update, (offer_unfinished_game, follow_link).in_set(FrameSet::Preview))
        .add_systems(Update, watch.run_if(on_real_timer(BETWEEN_LOOKS)));
}

fn launch(
    mut scene: Scene,
    mut launch: ResMut<Launch>,
    mut arrival: ResMut<Arrival>,
    mut backups: ResMut<Backups>,
) {
    match std::mem::take(&mut *launch) {
        Launch::Title => {}
        Launch::Level(level, file) => {
            scene.play(level.into(), Origin::File(file));
            *arrival = Arrival::of(&scene);
        }
        Launch::Orders(level, file, replay) => {
            let differences = replay.recording.as_ref().map(|all| all.differences(&level));
            if let Some(difference) = differences.unwrap_or_default().first() {
                scene.notice.alert(capitalised(difference) + ".");
            }
            let replay = Replay { recording: None, ..*replay };
            scene.active(Session::new(level.into(), &replay), Origin::File(file));
        }
        Launch::Recording(replay, damage) => show_replay(&mut scene, &replay, damage),
        Launch::Named(name) => match Entry::named(&name) {
            Some(entry) => {
                scene.play(Arc::new(entry.load()), Origin::Campaign(entry));
                *arrival = Arrival::of(&scene);
            }
            None => scene.flow.complain("There is no such level", Entry::unknown(&name)),
        },
        Launch::Editor(project) => scene.edit(Ok(*project)),
        Launch::Restore(file) => backups.restore(file),
    }
}

fn offer_unfinished_game(mut scene: Scene, mut arrival: ResMut<Arrival>) {
    if !arrival.may_offer || !scene.saves.is_loaded() {
        return;
    }
    arrival.may_offer = false;
    let (id, name) = (level_in_play(&scene), &scene.active.game().level().name);
    // A summary of format 1 may have only the level's name.
    let is_here = |summary: &SaveSummary| {
        summary.level.as_ref().map_or(summary.name == *name, |level| *level == id)
    };
    let unfinished =
        scene.saves.unfinished().find(|(_, summary)| is_here(summary)).map(|(id, _)| id);
    if let Some(id) =
        unfinished.filter(|_| scene.flow.is_in_play() && !scene.active.session.has_begun())
    {
        scene.flow.open(Dialog::Unfinished(id));
    }
}

/// Once the player has gone on from a linked level, a reload leads to the title, where Continue is.
fn follow_link(scene: Scene, mut arrival: ResMut<Arrival>, mut seen: Local<u64>) {
    let Some(linked) = &arrival.linked else { return };
    let is_new = scene.active.is_new(&mut seen);
    if scene.flow.screen != Screen::Playing || is_new && *linked != level_in_play(&scene) {
        arrival.linked = None;
        scene.platform.forget_link();
    }
}

fn watch(flow: Res<Flow>, bench: Res<EditorState>, platform: Res<Platform>) {
    platform.watch(match (flow.screen, &flow.origin) {
        (Screen::Playing, Origin::File(file)) => file.path.as_deref(),
        (Screen::Playing | Screen::Editor, Origin::Editor) => bench.project.path.as_deref(),
        _ => None,
    });
}

pub(super) fn receive(
    mut scene: Scene,
    mut replies: MessageReader<Reply>,
    (mut backups, mut arrival): (ResMut<Backups>, ResMut<Arrival>),
) {
    for reply in replies.read().cloned() {
        let is_at_work = scene.flow.screen == Screen::Editor || scene.flow.is_playtest();
        match reply {
            Reply::File(Ok(file)) => match file.kind() {
                FileKind::Replay => match Replay::open_recorded(&file) {
                    Ok((replay, damage)) => show_replay(&mut scene, &replay, damage),
                    Err(errors) => scene.flow.complain("This replay cannot be shown", errors),
                },
                FileKind::Backup => backups.restore(file),
                FileKind::Map | FileKind::Picture => scene.edit(Project::open(&file)),
                _ if is_at_work => scene.edit(Project::open(&file)),
                _ => arrival.may_offer = play(&mut scene, Ok(file), "This file cannot be played"),
            },
            Reply::File(Err(errors)) => scene.edit(Err(errors)),
            Reply::Link(fragment) => {
                let Some(file) = link::unpack(&fragment) else { continue };
                if play(&mut scene, file, "This link cannot be played") {
                    *arrival = Arrival::of(&scene);
                }
            }
            Reply::Changed { path, file }
                if is_at_work && scene.bench.project.path.as_ref() == Some(&path) =>
            {
                // A file that is not there is in no save's way.
                file.into_iter().for_each(|file| follow_in_editor(&mut scene, file));
            }
            Reply::Changed { path, file } => {
                let Origin::File(known) = &scene.flow.origin else { continue };
                if known.path != Some(path) {
                    continue;
                }
                let file = file.map(|file| UserFile { name: known.name.clone(), ..file });
                if file.as_ref() == Ok(known) {
                    forgive(&mut scene.flow);
                } else if play(&mut scene, file, BROKEN_SAVE) {
                    scene.notice.tell("The file was saved, so the level has started again.");
                }
            }
            Reply::Hidden if scene.flow.screen == Screen::Playing => {
                scene.active.session.request(TimeRequest::Pause);
                scene.save(Urgency::Now);
            }
            _ => {}
        }
    }
}

/// Taking it over counts towards the campaign only if its level and rules are the campaign's own.
fn show_replay(scene: &mut Scene, replay: &Replay, damage: Option<Diagnostics>) {
    let Some(mut recording) = replay.recording.clone() else { return };
    let is_genuine = |entry: Entry| {
        *recording.level.text == *entry.text && recording.level.rules.text == Rules::standard().text
    };
    recording.key = recording.key.clone().filter(|key| Entry::named(key).is_some_and(is_genuine));
    scene.watch(replay, Origin::of(&recording));
    if let Some(damage) = damage {
        let cause = damage.in_brief();
        scene
            .notice
            .alert(format!("Part of this replay cannot be read, so the rest is shown ({cause})."));
    }
}

/// Returns whether it could be played. If not, whatever was on screen stays, under its errors.
fn play(scene: &mut Scene, file: Result<UserFile, Diagnostics>, complaint: &'static str) -> bool {
    let read = |file: UserFile| match file.kind() {
        FileKind::Level => Ok((Level::read(&file.text()?)?, file)),
        kind => Err(Diagnostics::about_file(
            &file.name,
            format!("this is {}, not a level", kind.noun()),
        )),
    };
    match file.and_then(read) {
        Ok((level, file)) => {
            scene.play(Arc::new(level), Origin::File(file));
            true
        }
        Err(errors) => {
            scene.flow.complain(complaint, errors);
            false
        }
    }
}

fn follow_in_editor(scene: &mut Scene, file: UserFile) {
    forgive(&mut scene.flow);
    match scene.bench.project.notice(file) {
        Ok(true) if scene.flow.is_playtest() => scene.playtest(),
        Ok(false) => {}
        Ok(true) => scene.notice.tell("The file was saved elsewhere, and has been loaded again."),
        Err(errors) => scene.flow.complain(BROKEN_SAVE, errors),
    }
}

/// Closes the errors of a save that has since been mended.
fn forgive(flow: &mut Flow) {
    if matches!(flow.dialog, Some(Dialog::Problem { title: BROKEN_SAVE, .. })) {
        flow.close();
    }
}
