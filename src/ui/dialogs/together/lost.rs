//! A room has ended, or could not be entered.

use bevy::prelude::*;

use super::start::PlayTogether;
use crate::ui::input::ignore_stray_presses;
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::together::{Entrance, RoomLost, RoomRequest};
use crate::ui::widgets::{Gui, question};

#[derive(Resource)]
struct LostRoom(RoomLost);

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

fn open(mut commands: Commands, mut losses: MessageReader<RoomLost>) {
    let Some(lost) = losses.read().last().cloned() else { return };
    commands.close_all_dialogs();
    if lost.had_joined || lost.entrance == Entrance::Reopened {
        commands.run_system_cached(ignore_stray_presses);
        return commands.open_dialog(LostRoom(lost));
    }
    let link =
        lost.invite.filter(|_| lost.entrance == Entrance::Joined).map(|invite| invite.to_string());
    commands
        .open_dialog(PlayTogether { link: link.unwrap_or_default(), failure: Some(lost.message) });
}

fn draw(mut commands: Commands, gui: Res<Gui>, dialog: Res<LostRoom>) {
    let RoomLost { message, invite, .. } = &dialog.0;
    let mut words = format!("{message}\nYou keep the game as it stands, paused.");
    let mut answers = vec![("alone", "Carry on alone", Answer::CarryOn)];
    if invite.is_some() {
        words +=
            " If each of you opens the room again, you meet there, and its link works as before.";
        answers.push(("reopen", "Open it again", Answer::Reopen));
    }
    answers.push(("another", "Another room", Answer::Another));
    match (question(&gui, "You are out of the room", &words, &answers), invite) {
        (Some(Answer::CarryOn), _) => commands.close_dialog(),
        (Some(Answer::Reopen), Some(invite)) => {
            _ = commands.write_message(RoomRequest::Reopen(invite.clone()))
        }
        (Some(Answer::Another), _) => commands.open_dialog(PlayTogether::default()),
        _ => {}
    }
}
