//! After a defeat: what got through, and what would have hurt it.

use bevy_egui::egui::{Color32, Ui};

use crate::session::{breaches, idle_gold};
use crate::sim::{Outcome, Simulation};
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Font, Text, pictures, text};
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT};

const MAX_SHOWN: usize = 3;
const PICTURE_SIZE: f32 = 32.0;

pub fn draw(ui: &mut Ui, game: &Simulation) {
    if game.status().outcome != Outcome::Lost {
        return;
    }
    if let Some(gold) = idle_gold(game) {
        let words = format!("You had {gold} gold left, for more towers or for upgrades.");
        text(ui, words, Font::BODY, GOLD);
    }
    let mut given = Vec::new();
    for breach in breaches(game).iter().take(MAX_SHOWN) {
        let mut words = Text::new(breach.summary(game.level()), Font::FIGURE, TEXT).then(
            format!("  −{} ♥", breach.lives),
            Font::FIGURE,
            CREEP,
        );
        let advice = breach.advice(game.level());
        if !given.contains(&advice) {
            words = words.line(&advice, Font::NOTE, QUIET);
            given.push(advice);
        }
        line(ui, PICTURE_SIZE, |ui| {
            pictures::creep(ui, &game.rules()[breach.kind], PICTURE_SIZE, Color32::WHITE);
            words.show(ui);
        });
    }
}
