//! Saving the game in play, and acting on what storage answers.

use bevy::prelude::*;
use bevy::window::{ExitSystems, WindowCloseRequested};

use super::flow::{Origin, Scene};
use crate::platform::Reply;
use crate::sim::StoredState;
use crate::source::counted;
use crate::storage::{self, OpenedGame, RestoreReport, StorageEvent, Urgency};
use crate::view::FrameSet;

/// What the states of the game's checkpoints are being fetched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Rewind(usize),
    Watch,
    Export,
}

pub(super) fn plugin(app: &mut App) {
    let save_all = |mut scene: Scene| scene.save(Urgency::Now);
    app.add_systems(Update, autosave.after(FrameSet::Advance).before(FrameSet::Preview))
        .add_systems(
            Last,
            (save_all, storage::finish_writing)
                .chain()
                .after(ExitSystems)
                .run_if(on_message::<AppExit>),
        );
}

fn autosave(mut scene: Scene, mut closing: MessageReader<WindowCloseRequested>) {
    let may_leave = closing.read().count() > 0 || scene.flow.dialog.is_some();
    scene.save(if may_leave { Urgency::Now } else { Urgency::Usual });
}

pub(super) fn receive(
    mut scene: Scene,
    mut events: MessageMutator<StorageEvent>,
    mut replies: MessageReader<Reply>,
) {
    for event in events.read() {
        match event {
            StorageEvent::SaveFailed { what, reason } => scene.notice.alert(format!(
                "Your {what} cannot be saved ({reason}). You can play on, and Longway keeps trying."
            )),
            StorageEvent::SaveRecovered { what } => {
                scene.notice.tell(&format!("Storage works again, and has your {what}."));
            }
            StorageEvent::Unreadable { what, cause } => scene.notice.alert(format!(
                "Your stored {what} cannot be read. The file is left as it is, and changes will not be kept ({cause})."
            )),
            StorageEvent::GameForked => scene.notice.alert(
                "This game has been changed in another window, so it goes on here as a separate saved game."
                    .to_owned(),
            ),
            StorageEvent::GameOpened(Ok(opened)) => resume(&mut scene, opened),
            StorageEvent::GameOpened(Err(errors)) => {
                scene.flow.complain("This game cannot be opened, and is kept as it is", errors);
            }
            StorageEvent::StatesFetched(states) => use_states(&mut scene, states),
            StorageEvent::DeleteFailed(reason) => scene.flow.complain("The game was not deleted", reason),
            StorageEvent::BackedUp(Ok((bytes, left_out))) => {
                let bytes = std::mem::take(bytes);
                scene.platform.export("backup", "", ".backup.ron", move || bytes);
                if !left_out.is_empty() {
                    scene.flow.complain("These cannot be read, and are not in the backup", left_out.join("\n"));
                }
            }
            StorageEvent::BackedUp(Err(reason)) => scene.flow.complain("No backup was made", reason),
            StorageEvent::Restored(Ok(report)) => report_restoring(&mut scene, report),
            StorageEvent::Restored(Err(errors)) => {
                scene.flow.complain("This backup cannot be restored", errors);
            }
        }
    }
    for reply in replies.read() {
        if let Reply::Exported { what, result } = reply {
            match result {
                Ok(Some(path)) => {
                    scene.notice.alert(format!("The {what} is in {}", path.display()))
                }
                Ok(None) => scene
                    .notice
                    .alert(format!("Your browser has been asked to download the {what}.")),
                Err(reason) => scene.flow.complain("The file was not written", reason),
            }
        }
    }
}

fn resume(scene: &mut Scene, opened: &OpenedGame) {
    let Some(recording) = &opened.replay.recording else { return };
    scene.leave();
    let (session, warnings) = scene.saves.resume(opened.clone());
    scene.put_on_stage(session, Origin::of(recording));
    if let Some(cause) = opened.damage.clone().or(warnings.first().map(ToString::to_string)) {
        scene.notice.alert(format!(
            "Part of this save cannot be read, so it goes on from the rest as a new saved game ({cause})."
        ));
    }
}

fn use_states(scene: &mut Scene, states: &[(usize, StoredState)]) {
    let Some(purpose) = scene.flow.fetching.take() else { return };
    let session = &mut scene.active.session;
    for (index, state) in states {
        session.set_state(*index, Some(state.clone()));
    }
    match purpose {
        Purpose::Rewind(index) => scene.rewind(index),
        Purpose::Watch => scene.watch_own_game(),
        Purpose::Export => {
            let (replay, name) = (scene.record(), &scene.active.game().level().name);
            scene
                .platform
                .export("replay", name, ".replay.ron", move || replay.to_string().into_bytes());
        }
    }
}

fn report_restoring(scene: &mut Scene, report: &RestoreReport) {
    let games = counted(report.games_added, "saved game");
    let drafts = counted(report.drafts_added, "draft");
    if report.problems.is_empty() {
        let known = match report.games_already_here {
            0 => String::new(),
            count => format!(" You had {count} of its games already."),
        };
        scene
            .notice
            .alert(format!("Restored {games} and {drafts}, and merged stars and settings.{known}"));
    } else {
        let problems = report.problems.join("\n");
        let details = format!("Restored {games} and {drafts}, but not these:\n\n{problems}");
        scene.flow.complain("Part of the backup was not restored", details);
    }
}
