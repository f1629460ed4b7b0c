//! The panels around the board during play.

mod build_menu;
mod coming;
mod inspector;
mod itinerary;
mod labels;
mod signs;
mod status_bar;
mod top_bar;

use bevy_egui::egui::{Rect, Stroke, StrokeKind};

pub(super) use labels::place;
pub(super) use signs::number_stops;

use super::action::{Go, Play};
use super::layout::{FINGER, columns, cut_bottom};
use super::paint::Facts;
use super::sheet::{Sheet, Style};
use crate::view::Lens;
use crate::view::palette::{BACKDROP, CREEP, LINE};

/// Returns the rectangle that is left for the board.
pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, lens: &Lens) -> Rect {
    signs::draw(sheet, facts, lens);
    labels::draw(sheet, facts, lens);
    mask_board(sheet, facts.effects.alarm);
    top_bar::draw(sheet, facts);
    status_bar::draw(sheet, facts);

    let layout = sheet.layout;
    sheet.panel(layout.side);
    let mut side = layout.side.shrink(layout.pick(12.0, 4.0));
    tools(
        sheet,
        cut_bottom(&mut side, if layout.touch { FINGER } else { 34.0 }, layout.pick(10.0, 4.0)),
        facts,
    );
    build_menu::draw(sheet, &mut side, facts);
    if facts.marks.selected.is_none() && !itinerary::draw(sheet, &mut side, facts) {
        let keep = if facts.hand.tool.is_some() { 200.0 } else { 150.0 };
        coming::details(sheet, &mut side, keep, facts.stage.game());
    }
    if side.is_positive() {
        inspector::draw(sheet, side, facts);
    }
    layout.board
}

/// The camera fills the window, so this covers all but a rounded opening for the board.
pub(super) fn mask_board(sheet: &Sheet, alarm: f32) {
    let (screen, board) = (sheet.layout.screen.expand(2.0), sheet.layout.board);
    let painter = sheet.ui.painter();
    let hole = board.expand(1.0);
    for strip in [
        screen.with_max_y(hole.top()),
        screen.with_min_y(hole.bottom()),
        screen.with_max_x(hole.left()),
        screen.with_min_x(hole.right()),
    ] {
        painter.rect_filled(strip, 0.0, BACKDROP);
    }
    let radius = sheet.layout.pick(10.0, 7.0);
    painter.rect_stroke(board, radius, Stroke::new(8.0, BACKDROP), StrokeKind::Outside);
    painter.rect_stroke(
        board,
        radius,
        Stroke::new(1.0 + 3.0 * alarm, LINE.lerp_to_gamma(CREEP, alarm)),
        StrokeKind::Inside,
    );
}

fn tools(sheet: &mut Sheet, row: Rect, facts: &Facts) {
    let tools = [
        ("undo", false, Play::Undo.into(), "Undo (Ctrl+Z)"),
        ("field", facts.marks.field, Play::ToggleField.into(), "Show the flow field (F)"),
        ("fit", false, Play::Fit.into(), "Fit the board to the window (Home)"),
        ("menu", false, super::Action::Go(Go::Menu), "Menu and keys (Esc)"),
    ];
    for (rect, (icon, lit, action, tip)) in
        columns(row, tools.len(), sheet.layout.pick(6.0, 2.0)).zip(tools)
    {
        sheet.icon_button(icon, rect, Style::lit_if(lit), action).on_hover_text(tip);
    }
}
