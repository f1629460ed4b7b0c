//! The top of the side panel in a room: who is playing, the way to the room's dialog, and the ping.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Ui};

use crate::profile::{Command, Settings};
use crate::ui::action::{Action, PlayAction};
use crate::ui::dialogs::RoomDialog;
use crate::ui::navigation::Navigate;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Button, Font, Metrics, Text};
use crate::ui::wording::with_key;
use crate::view::PlayerLook;
use crate::view::palette::{QUIET, TEXT};

pub(super) fn draw(
    ui: &mut Ui,
    commands: &mut Commands,
    room: &CurrentRoom,
    is_pinging: bool,
    settings: &Settings,
) {
    let metrics = Metrics::of(ui);
    row(ui, metrics.button_height(), |ui| {
        let tip = with_key("Ping: point a place out to the others", settings, Command::Ping);
        if room.client.seat().is_some() && Button::new("ping").lit(is_pinging).tip(tip).icon(ui) {
            commands.write_message(Action::from(PlayAction::ArmPing));
        }
        rest(ui, |ui| {
            let button = Button::new("room").tip("The link, your name, and who is here");
            let response = button
                .show(ui, Layout::left_to_right(Align::Center), |ui| _ = roster(room).show(ui));
            if response.clicked() {
                commands.open_dialog(RoomDialog::default());
            }
        });
    });
}

/// A shape for each player, in which this player's own is named, and how many watch.
fn roster(room: &CurrentRoom) -> Text {
    let mut text = Text::new("Room ", Font::STRONG, TEXT);
    for member in room.client.members() {
        let Some(look) = member.seat.map(PlayerLook::of) else { continue };
        text = text.then(
            format!(" {}", look.glyph),
            Font::STRONG,
            if member.is_connected { look.colour } else { QUIET },
        );
        if room.client.you() == Some(member) {
            text = text.then("you", Font::SMALL, look.colour);
        }
    }
    match room.client.members().iter().filter(|member| member.seat.is_none()).count() {
        0 => text,
        watchers => text.then(format!(" +{watchers}"), Font::SMALL, QUIET),
    }
}
