//! The words at the top of the board: why the game stands still, and the messages under that.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Rect};

use crate::room::{RoomClient, Status};
use crate::session::Session;
use crate::ui::notice::Notice;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::{Bubble, Gui};
use crate::ui::wording::clock;
use crate::view::palette::{AMBER, RAIDER, TEXT};
use crate::view::{ActiveGame, BoardCamera};

pub(super) fn draw(
    (gui, camera): (Res<Gui>, Res<BoardCamera>),
    (active, notice): (Res<ActiveGame>, Res<Notice>),
    room: Option<Res<CurrentRoom>>,
) {
    let board = gui.board(&camera);
    let mut free: Rect = board.room();
    let client: Option<&RoomClient> = room.as_ref().map(|room| &room.client);
    if let Some((words, colour)) = standstill(&active.session, client) {
        let label: Rect = board.say(Bubble::label(colour), free.left_top(), &words);
        free.min.y = label.bottom() + gui.metrics.gap();
    }
    for message in notice.messages() {
        let bubble =
            Bubble::message(RAIDER).paint(&board.painter, free, free.center_top(), message);
        free.min.y = bubble.bottom() + gui.metrics.gap();
    }
}

fn standstill(session: &Session, client: Option<&RoomClient>) -> Option<(String, Color32)> {
    if client.is_some_and(|client| *client.status() == Status::Reconnecting) {
        Some(("Connection lost. Trying again… To carry on alone, press Room.".to_owned(), AMBER))
    } else if let Some(goal) = session.seeking_to() {
        let now: u64 = session.simulation().status().tick;
        Some((format!("Seeking… {} of {}", clock(now), clock(goal)), TEXT))
    } else if !session.clock().is_paused || session.is_over() {
        None
    } else if let Some(member) = client.and_then(RoomClient::paused_by) {
        Some((format!("Paused by {}", member.label()), TEXT))
    } else {
        Some(("Paused".to_owned(), TEXT))
    }
}
