//! The simplest dialog: a title, a few words and a row of answers.

use super::button::{Choice, choices};
use super::gui::Gui;
use super::layout::{body, footer};
use super::text::text;
use super::theme::Font;
use crate::view::palette::{QUIET, TEXT};

/// Returns the answer that was picked. The first answer must be the safe one, since Enter picks it.
pub fn question<T: Copy>(
    gui: &Gui,
    title: &'static str,
    words: &str,
    answers: &[Choice<T>],
) -> Option<T> {
    let mut picked = None;
    gui.dialog(title, 560.0, |ui| {
        text(ui, title, Font::TITLE, TEXT);
        body(ui, |ui| {
            text(ui, words, Font::BODY, QUIET);
        });
        footer(ui, |ui| picked = choices(ui, answers, answers[0].0));
    });
    picked
}
