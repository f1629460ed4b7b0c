//! Levels and replays that come from outside: at launch, as files, as links, and when a file is saved again.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::editor::Bench;
use super::flow::{Dialog, Flow, Origin, Scene, Screen};
use super::records::Kept;
use crate::editor::{Project, link};
use crate::level::campaign::Entry;
use crate::level::{Level, Rules};
use crate::platform::{Platform, Reply};
use crate::session::{Session, Settings};
use crate::sim::Replay;
use crate::source::{Diagnostics, FileKind, UserFile};
use crate::view::Frame;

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
    /// A replay that has a recording.
    Recording(Box<Replay>),
    /// A level of the campaign, by name.
    Named(String),
    Editor(Box<Project>),
}

pub(super) fn plugin(app: &mut App) {
    // A level of the campaign starts at the difficulty that is stored.
    let is_ready = |settings: Res<Kept<Settings>>| settings.is_loaded;
    app.add_systems(Update, launch.run_if(is_ready).before(Frame::Input))
        .add_systems(Update, watch.run_if(on_real_timer(BETWEEN_LOOKS)));
}

fn launch(mut scene: Scene, mut launch: ResMut<Launch>) {
    match std::mem::take(&mut *launch) {
        Launch::Title => {}
        Launch::Level(level, file) => scene.play(level.into(), Origin::File(file)),
        Launch::Orders(level, file, replay) => {
            let replay = Replay { recording: None, ..*replay };
            scene.stage(Session::new(level.into(), Rules::standard(), &replay), Origin::File(file));
        }
        Launch::Recording(replay) => show_replay(&mut scene, &replay),
        Launch::Named(name) => match Entry::named(&name) {
            Some(entry) => scene.play(Arc::new(entry.load()), Origin::Campaign(entry)),
            None => scene.flow.complain("There is no such level", Entry::unknown(&name)),
        },
        Launch::Editor(project) => scene.edit(Ok(*project)),
    }
}

fn watch(flow: Res<Flow>, bench: Res<Bench>, platform: Res<Platform>) {
    platform.watch(match (flow.screen, &flow.origin) {
        (Screen::Playing, Origin::File(file)) => file.path.as_deref(),
        (Screen::Playing | Screen::Editor, Origin::Editor) => bench.project.path.as_deref(),
        _ => None,
    });
}

pub(super) fn receive(mut scene: Scene, mut replies: MessageReader<Reply>) {
    for reply in replies.read().cloned() {
        let is_at_work = scene.flow.screen == Screen::Editor || scene.flow.is_playtest();
        match reply {
            Reply::File(Ok(file)) if FileKind::of(&file.name) == FileKind::Replay => {
                match file.text().and_then(|source| Replay::read_recorded(&source)) {
                    Ok(replay) => show_replay(&mut scene, &replay),
                    Err(errors) => scene.flow.complain("This replay cannot be shown", errors),
                }
            }
            Reply::File(Ok(file))
                if is_at_work
                    || matches!(FileKind::of(&file.name), FileKind::Map | FileKind::Picture) =>
            {
                scene.edit(Project::open(&file));
            }
            Reply::File(Err(errors)) => scene.edit(Err(errors)),
            Reply::File(file) => play(&mut scene, file, "This file cannot be played"),
            Reply::Link(fragment) => {
                if let Some(file) = link::unpack(&fragment) {
                    play(&mut scene, file, "This link cannot be played");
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
                } else {
                    play(&mut scene, file, BROKEN_SAVE);
                    if scene.flow.dialog.is_none() {
                        scene.notice.tell("The file was saved, so the level has started again.");
                    }
                }
            }
            Reply::Hidden if scene.flow.screen == Screen::Playing => {
                scene.stage.session.paused = true;
                scene.save();
            }
            _ => {}
        }
    }
}

/// Taking it over counts towards the campaign only if its level and rules are the campaign's own.
fn show_replay(scene: &mut Scene, replay: &Replay) {
    let Some(mut recording) = replay.recording.clone() else { return };
    let is_genuine = |entry: Entry| {
        *recording.level.text == *entry.text && recording.rules.text == Rules::standard().text
    };
    recording.key = recording.key.clone().filter(|key| Entry::named(key).is_some_and(is_genuine));
    scene.watch(replay, Origin::of(&recording));
}

/// If it cannot be played, whatever was on screen stays, under its errors.
fn play(scene: &mut Scene, file: Result<UserFile, Diagnostics>, complaint: &'static str) {
    let read = |file: UserFile| match FileKind::of(&file.name) {
        FileKind::Level => Ok((Level::read(&file.text()?, &Rules::standard())?, file)),
        _ => Err(Diagnostics::about_file(&file.name, "by its ending, this file is not a level")),
    };
    match file.and_then(read) {
        Ok((level, file)) => scene.play(Arc::new(level), Origin::File(file)),
        Err(errors) => scene.flow.complain(complaint, errors),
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
