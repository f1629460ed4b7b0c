//! What each player did, if there was more than one.

use bevy_egui::egui::Ui;

use crate::session::{Contribution, Session};
use crate::source::counted;
use crate::ui::player_names::append_name;
use crate::ui::widgets::layout::{columns_of, grid};
use crate::ui::widgets::{Font, Metrics, Text, tile};
use crate::view::palette::{QUIET, TEXT};

pub fn draw(ui: &mut Ui, session: &Session) {
    let players = Vec::from_iter(session.contributions());
    if players.iter().all(|&(player, _)| player == 0) {
        return;
    }
    grid(ui, players.len(), columns_of(ui, 135.0).min(players.len()), &mut |ui, index| {
        let (player, Contribution { towers, damage, kills, upgrades, sales, waves_sent }) =
            players[index];
        tile().inner_margin(Metrics::of(ui).pick(8.0, 4.0)).show(ui, |ui| {
            ui.vertical_centered(|ui| {
                let built =
                    format!("{}, {}", counted(towers, "tower"), counted(upgrades, "upgrade"));
                append_name(Text::default(), player, &session.people, Font::STRONG)
                    .line(format!("{damage} damage, {}", counted(kills, "kill")), Font::NOTE, TEXT)
                    .line(built, Font::NOTE, QUIET)
                    .line(
                        format!("{sales} sold, {} sent", counted(waves_sent, "wave")),
                        Font::NOTE,
                        QUIET,
                    )
                    .show(ui);
            });
        });
    });
}
