//! A room has ended, or could not be entered.

use bevy::prelude::*;

use super::start::PlayTogether;
use crate::platform::Platform;
use crate::room::Invite;
use crate::storage::{GameId, SavedGames};
use crate::ui::input::ignore_stray_presses;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::notice::Notice;
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::together::{Entrance, RoomLost, RoomRequest};
use crate::ui::widgets::{Gui, question};
use crate::view::ActiveGame;

#[derive(Resource)]
struct LostRoom {
    lost: RoomLost,
    /// The room's game, if it is not in play, as after a reload.
    saved: Option<GameId>,
}

impl Dialog for LostRoom {}

#[derive(Clone, Copy)]
enum Answer {
    CarryOn,
    Reopen,
    Another,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<LostRoom, _>(draw).add_systems(HandleInput, open.after(InputSet::Room));
}

fn open(
    mut commands: Commands,
    mut losses: MessageReader<RoomLost>,
    mut notice: ResMut<Notice>,
    saves: Res<SavedGames>,
) {
    let Some(lost) = losses.read().last().cloned() else { return };
    if lost.is_in_another {
        return notice.alert(format!("{} You stay in this room.", lost.message));
    }
    commands.close_all_dialogs();
    let has_game = lost.had_joined || lost.entrance == Entrance::Reopened;
    let saved =
        lost.invite.as_ref().filter(|_| !has_game).and_then(|invite| game_of(invite, &saves));
    if has_game || saved.is_some() {
        commands.run_system_cached(ignore_stray_presses);
        return commands.open_dialog(LostRoom { lost, saved });
    }
    let link =
        lost.invite.filter(|_| lost.entrance == Entrance::Joined).map(|invite| invite.to_string());
    commands
        .open_dialog(PlayTogether { link: link.unwrap_or_default(), failure: Some(lost.message) });
}

/// The latest saved game that was played in a room.
fn game_of(room: &Invite, saves: &SavedGames) -> Option<GameId> {
    let was_there = |link: &str| Invite::parse(link).is_ok_and(|invite| invite.code == room.code);
    let mut games = saves.list().into_iter();
    let game = games.find(|game| {
        game.summary
            .is_ok_and(|summary| summary.room.as_ref().is_some_and(|last| was_there(&last.link)))
    });
    Some(game?.id)
}

fn draw(
    mut commands: Commands,
    mut saves: ResMut<SavedGames>,
    (gui, dialog, platform): (Res<Gui>, Res<LostRoom>, Res<Platform>),
    active: Res<ActiveGame>,
) {
    let RoomLost { message, invite, .. } = &dialog.lost;
    let mut words = format!("{message}\nYou keep the game as it stands, paused.");
    let mut answers = vec![("alone", "Carry on alone", Answer::CarryOn)];
    let saved = saves.unfinished().find(|&(id, _)| Some(id) == dialog.saved);
    if saved.map_or(active.game().level().is_arena(), |(_, summary)| summary.is_match) {
        words += " A built-in player takes the other side. In a room, the match would begin anew.";
        answers.extend(invite.is_some().then_some(("reopen", "Open it again", Answer::Reopen)));
    } else if invite.is_some() {
        words += " If each of you opens the room again, you meet there, and its link works as before. You can do that later too, under Play together.";
        answers.push(("reopen", "Open it again", Answer::Reopen));
    }
    answers.push(("another", "Another room", Answer::Another));
    let Some(answer) = question(&gui, "You are out of the room", &words, &answers) else { return };
    if let (Answer::CarryOn | Answer::Reopen, Some(id)) = (answer, dialog.saved) {
        saves.open(id);
    }
    match answer {
        Answer::CarryOn => {
            platform.forget_link();
            commands.close_dialog();
        }
        Answer::Reopen => _ = commands.write_message(RoomRequest::Reopen),
        Answer::Another => commands.open_dialog(PlayTogether::default()),
    }
}
