//! After a defeat: what got through, and what would have hurt it.

use bevy_egui::egui::{Color32, Ui};

use crate::session::breaches;
use crate::sim::{Outcome, Simulation};
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Font, Text, pictures};
use crate::view::palette::{CREEP, QUIET, TEXT};

const MOST_SHOWN: usize = 3;
const PICTURE_SIZE: f32 = 32.0;

pub fn draw(ui: &mut Ui, game: &Simulation) {
    if game.status().outcome != Outcome::Lost {
        return;
    }
    for breach in breaches(game).iter().take(MOST_SHOWN) {
        line(ui, PICTURE_SIZE, |ui| {
            pictures::creep(ui, &game.rules()[breach.kind], PICTURE_SIZE, Color32::WHITE);
            Text::new(breach.summary(game.level()), Font::FIGURE, TEXT)
                .then(format!("  −{} ♥", breach.lives), Font::FIGURE, CREEP)
                .line(breach.advice(game.level()), Font::NOTE, QUIET)
                .show(ui);
        });
    }
}
