//! The panels around the board during play.

mod build_menu;
mod coach;
mod coming;
mod inspector;
mod itinerary;
mod labels;
mod signs;
mod status_bar;
mod strips;
mod top_bar;

use bevy_egui::egui::{Align2, FontId, Rect, Stroke, StrokeKind, vec2};

pub(super) use inspector::summary;
pub(super) use labels::place;
pub(super) use signs::number_stops;
pub(super) use strips::{STRESS_SCENES, clock};

use super::action::{Go, Play};
use super::layout::{FINGER, columns, cut_bottom, grid};
use super::paint::Facts;
use super::sheet::{Sheet, Style};
use super::theme::plain;
use crate::session::Command;
use crate::view::palette::{BACKDROP, CREEP, LINE, QUIET, TEXT, fade};
use crate::view::{BoardCamera, Overlays};

/// Returns the rectangle that is left for the board.
pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, camera: &BoardCamera) -> Rect {
    let session = &facts.active.session;
    let has_strip = session.is_watching() || facts.active.game().level().sandbox;
    let gap = sheet.layout.pick(8.0, 4.0);
    let strip = has_strip.then(|| cut_bottom(&mut sheet.layout.board, FINGER + 4.0, gap));
    signs::draw(sheet, facts, camera);
    labels::draw(sheet, facts, camera);
    mask_board(sheet, facts.effects.alarm);
    top_bar::draw(sheet, facts);
    status_bar::draw(sheet, facts);
    match strip {
        Some(rect) if session.is_watching() => strips::timeline(sheet, rect, facts),
        Some(rect) => strips::sandbox(sheet, rect, facts),
        None => {}
    }

    let layout = sheet.layout;
    sheet.panel(layout.side);
    let mut side = layout.side.shrink(layout.pick(12.0, 4.0));
    tools(
        sheet,
        cut_bottom(&mut side, if layout.touch { FINGER } else { 34.0 }, layout.pick(10.0, 4.0)),
        facts,
    );
    if !session.is_watching() {
        build_menu::draw(sheet, &mut side, facts);
    }
    if facts.overlays.selected.is_none() && !itinerary::draw(sheet, &mut side, facts) {
        let keep = if facts.hand.tool.is_some() { 200.0 } else { 150.0 };
        coming::details(sheet, &mut side, keep, facts.active.game());
    }
    if side.is_positive() {
        inspector::draw(sheet, side, facts);
    }
    coach::draw(sheet, facts, camera);
    layout.board
}

/// The performance overlay, in a corner of `board`.
pub(super) fn meter(sheet: &mut Sheet, board: Rect, facts: &Facts) {
    const LINE_HEIGHT: f32 = 16.0;
    let readings = &facts.meter.readings;
    if facts.meter.is_shown {
        let size = vec2(186.0, LINE_HEIGHT * readings.len() as f32 + 14.0);
        let card = Align2::RIGHT_TOP.align_size_within_rect(size, board.shrink(8.0));
        sheet.frame(card, 8.0, fade(BACKDROP, 0.94), LINE);
        for (row, (label, value)) in
            grid(card.shrink2(vec2(10.0, 7.0)), (1, readings.len()), 0.0).zip(readings)
        {
            sheet.text(row.left_center(), Align2::LEFT_CENTER, label, plain(12.0), QUIET);
            sheet.text(
                row.right_center(),
                Align2::RIGHT_CENTER,
                value,
                FontId::monospace(12.0),
                TEXT,
            );
        }
    }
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
    let Overlays { field, heat, .. } = *facts.overlays;
    let field_tip = facts.tip("Show the flow field", Command::Field);
    let heat_tip = facts.tip("Show where damage has been done", Command::Heat);
    let mut tools = vec![
        ("undo", false, Play::Undo.into(), "Undo (Ctrl+Z)".to_owned()),
        ("field", field, Play::ToggleField.into(), field_tip),
        ("heat", heat, Play::ToggleHeat.into(), heat_tip),
        ("fit", false, Play::Fit.into(), facts.tip("Fit the board to the window", Command::Fit)),
        (
            "menu",
            false,
            super::Action::Go(Go::Menu),
            "Menu: rewind, settings and keys (Esc)".to_owned(),
        ),
    ];
    // With room for only four, one button goes round the overlays.
    if sheet.layout.touch {
        tools[1].2 = if field { Play::ToggleHeat } else { Play::ToggleField }.into();
        tools.remove(if heat { 1 } else { 2 });
    }
    for (rect, (icon, lit, action, tip)) in
        columns(row, tools.len(), sheet.layout.pick(6.0, 2.0)).zip(tools)
    {
        sheet.icon_button(icon, rect, Style::lit_if(lit), action).on_hover_text(tip);
    }
}
