//! Tells the player what storage has answered.

use bevy::prelude::*;

use super::dialogs::Complain;
use super::game::{NextGame, StartGame};
use super::notice::Notice;
use super::schedule::{HandleInput, InputSet};
use crate::platform::{Platform, Reply};
use crate::source::counted;
use crate::storage::{RestoreReport, StorageEvent};

pub fn plugin(app: &mut App) {
    app.add_systems(HandleInput, (receive, report_exports).in_set(InputSet::Respond));
}

fn receive(
    mut commands: Commands,
    mut events: MessageMutator<StorageEvent>,
    mut notice: ResMut<Notice>,
    platform: Res<Platform>,
) {
    for event in events.read() {
        match event {
            StorageEvent::SaveFailed { what, reason } => notice.alert(format!(
                "Your {what} cannot be saved ({reason}). You can play on, and Longway keeps trying."
            )),
            StorageEvent::SaveRecovered { what } => notice.tell(&format!("Storage works again, and has your {what}.")),
            StorageEvent::Unreadable { what, cause } => notice.alert(format!(
                "Your stored {what} cannot be read. The file is left as it is, and changes wait until it is fixed or moved away ({cause})."
            )),
            StorageEvent::GameForked => notice.alert(
                "The stored game has been changed from outside this window, so it goes on here as a separate saved game."
                    .to_owned(),
            ),
            StorageEvent::GameOpened(Ok(opened)) => commands.start_game(NextGame::saved(opened.clone())),
            StorageEvent::GameOpened(Err(errors)) => {
                commands.complain("This game cannot be opened, and is kept as it is", errors);
            }
            StorageEvent::StatesFetched(_) => {}
            StorageEvent::DeleteFailed(reason) => commands.complain("The game was not deleted", reason),
            StorageEvent::BackedUp(Ok((bytes, damage))) => {
                let bytes = std::mem::take(bytes);
                platform.export("backup", "", ".backup.ron", move || bytes);
                if !damage.is_empty() {
                    commands.complain("Part of what is stored is damaged", damage.join("\n"));
                }
            }
            StorageEvent::BackedUp(Err(reason)) => commands.complain("No backup was made", reason),
            StorageEvent::Restored(Ok(report)) => report_restoring(&mut commands, &mut notice, report),
            StorageEvent::Restored(Err(errors)) => commands.complain("This backup cannot be restored", errors),
        }
    }
}

fn report_exports(
    mut commands: Commands,
    mut replies: MessageReader<Reply>,
    mut notice: ResMut<Notice>,
) {
    for reply in replies.read() {
        let Reply::Exported { what, result } = reply else { continue };
        match result {
            Ok(Some(path)) => notice.alert(format!("The {what} is in {}", path.display())),
            Ok(None) => {
                notice.alert(format!("Your browser has been asked to download the {what}."))
            }
            Err(reason) => commands.complain("The file was not written", reason),
        }
    }
}

fn report_restoring(commands: &mut Commands, notice: &mut Notice, report: &RestoreReport) {
    let counts = [
        (report.games_added, "saved game"),
        (report.drafts_added, "draft"),
        (report.levels_added, "level"),
    ];
    let parts = Vec::from_iter(
        counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun)),
    );
    let added = match parts.split_last() {
        None => "Restored no new games or drafts".to_owned(),
        Some((only, [])) => format!("Restored {only}"),
        Some((last, others)) => format!("Restored {} and {last}", others.join(", ")),
    };
    if report.problems.is_empty() {
        let known = match report.games_already_here {
            0 => String::new(),
            count => format!(" You had {count} of its games already."),
        };
        notice.alert(format!("{added}. Stars, daily mazes and settings are merged.{known}"));
    } else {
        let details = format!("{added}. These were left out:\n\n{}", report.problems.join("\n"));
        commands.complain("Part of the backup was not restored", details);
    }
}
