//! The screens around a game, and the dialogs over it.

mod history;
mod levels;
mod pause;
mod problem;
mod reference;
mod result;
mod saves;
mod settings;
mod thumbnail;
mod title;

use bevy_egui::egui::{Align2, Id, Rect, Sense, Shadow, Vec2, vec2};

pub(super) use levels::levels;
pub(super) use saves::ago;
pub(super) use title::title;

use super::action::Go;
use super::flow::Dialog;
use super::layout::{FINGER, columns, cut_right, cut_top};
use super::paint::Facts;
use super::sheet::{Sheet, Style};
use super::theme::{bold, plain};
use crate::view::palette::{AMBER, BACKDROP, TEXT, fade};

pub(super) fn overlays(sheet: &mut Sheet, facts: &Facts) {
    match &facts.flow.dialog {
        // The editor draws its own.
        None | Some(Dialog::SaveAs | Dialog::Conflict(_) | Dialog::Drafts | Dialog::Discard(_)) => {
        }
        Some(Dialog::Menu) => pause::draw(sheet, facts),
        Some(Dialog::Result) => result::draw(sheet, facts),
        Some(Dialog::History) => history::draw(sheet, facts),
        Some(Dialog::Settings) => settings::draw(sheet, facts),
        Some(Dialog::Reference(page)) => reference::draw(sheet, facts, *page),
        Some(Dialog::Saves) => saves::draw(sheet, facts),
        Some(Dialog::Delete(id)) => saves::confirm(sheet, facts, *id),
        Some(Dialog::Unfinished(id)) => saves::offer(sheet, facts, *id),
        Some(Dialog::Problem { title, details }) => problem::draw(sheet, title, details),
    }
    if sheet.marked.buttons.iter().any(|(name, _)| name == "close") {
        sheet.suggest("close");
    }
    if let Some(text) = facts.notice.banner() {
        // A dialog has its buttons at the foot.
        let (room, anchor) = match facts.flow.dialog {
            Some(_) => (sheet.layout.screen.shrink(8.0), Align2::CENTER_TOP),
            None => (sheet.layout.board.shrink(8.0), Align2::CENTER_BOTTOM),
        };
        let wanted = sheet.width_of(text, plain(13.0)) + 32.0;
        let width = wanted.min(room.width()).min(680.0);
        let lines = if wanted > width { (1.1 * wanted / width).ceil().min(4.0) } else { 1.0 };
        let rect = anchor.align_size_within_rect(vec2(width, 15.0 + 17.0 * lines), room);
        sheet.frame(rect, 10.0, BACKDROP, AMBER);
        sheet.fitted(rect.shrink2(vec2(14.0, 4.0)), Align2::CENTER_CENTER, text, plain(13.0), TEXT);
    }
}

/// Dims the screen, puts its buttons out of reach, and returns the inside of a card of about `size`.
pub(super) fn dialog(sheet: &mut Sheet, size: Vec2) -> Rect {
    let screen = sheet.layout.screen;
    sheet.ui.interact(screen, Id::new("veil"), Sense::CLICK);
    sheet.ui.painter().rect_filled(screen, 0.0, fade(BACKDROP, 0.92));
    sheet.marked.buttons.clear();
    sheet.focusable = true;
    let card = Rect::from_center_size(screen.center(), size.min(screen.size() - vec2(16.0, 16.0)));
    sheet
        .ui
        .painter()
        .add(Shadow { offset: [0, 8], blur: 40, spread: 0, color: BACKDROP }.as_shape(card, 10.0));
    sheet.panel(card);
    card.shrink(sheet.layout.pick(24.0, 12.0))
}

/// A dialog with a title and a way back. Returns the room beside the title, and the room below it.
fn page(sheet: &mut Sheet, size: Vec2, title: &str) -> (Rect, Rect) {
    let mut body = dialog(sheet, size);
    let mut header =
        cut_top(&mut body, sheet.layout.pick(38.0, FINGER), sheet.layout.pick(14.0, 6.0));
    sheet.text_button("close", cut_right(&mut header, 96.0, 16.0), "Back", Style::Plain, Go::Back);
    header.min.x = sheet
        .text(
            header.left_center(),
            Align2::LEFT_CENTER,
            title,
            bold(sheet.layout.pick(22.0, 18.0)),
            TEXT,
        )
        .right()
        + 20.0;
    (header, body)
}

/// Buttons side by side, each a name, a label and where it leads. The one named `primary` stands out.
fn choices(sheet: &mut Sheet, row: Rect, choices: &[(&str, &str, Go)], primary: &str) {
    for (rect, &(name, label, go)) in columns(row, choices.len(), 7.0).zip(choices) {
        sheet.text_button(
            name,
            rect,
            label,
            if name == primary { Style::Primary } else { Style::Plain },
            go,
        );
    }
}
