//! What is wrong with a file, in the words that `longway check` uses.

use bevy_egui::egui::{Align2, FontId, Label, RichText, ScrollArea, UiBuilder, vec2};

use super::dialog;
use crate::ui::action::Go;
use crate::ui::layout::{FINGER, cut_bottom, cut_right, cut_top};
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::bold;
use crate::view::palette::{BACKDROP, CREEP, LINE, TEXT};

pub(super) fn draw(sheet: &mut Sheet, title: &str, details: &str) {
    let height = (details.lines().count() as f32 * 19.0 + 200.0).min(600.0);
    let mut card = dialog(sheet, vec2(880.0, height));
    sheet.text(
        cut_top(&mut card, 26.0, 12.0).left_center(),
        Align2::LEFT_CENTER,
        title,
        bold(20.0),
        TEXT,
    );
    let mut footer = cut_bottom(&mut card, FINGER, 12.0);
    sheet.text_button(
        "close",
        cut_right(&mut footer, 130.0, 0.0),
        "Close",
        Style::Primary,
        Go::Back,
    );

    sheet.frame(card, 8.0, BACKDROP, LINE);
    let mut inner = sheet.ui.new_child(UiBuilder::new().max_rect(card.shrink(10.0)));
    inner.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut inner, |ui| {
        for line in details.lines() {
            let colour = if line.starts_with("error") { CREEP } else { TEXT };
            ui.add(
                Label::new(RichText::new(line).font(FontId::monospace(13.0)).color(colour))
                    .wrap()
                    .selectable(false),
            );
        }
    });
    sheet.marked.texts.push(details.to_owned());
}
