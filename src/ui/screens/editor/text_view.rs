//! The level's text, in place of the board, for typing in directly.

use std::ops::Range;

use bevy::prelude::ResMut;
use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::text_edit::TextEditOutput;
use bevy_egui::egui::{
    Align, Align2, Frame, Id, Margin, Rect, ScrollArea, TextBuffer, TextEdit, Ui, pos2,
};

use super::state::EditorState;
use super::text_part::{MAX_BYTES_SHOWN, part_from};
use crate::source::Diagnostics;
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Button, Edge, Font, Gui, log, note};
use crate::view::palette::{CREEP, QUIET, TEXT, fade};

const GUTTER: i8 = 46;

pub(super) fn draw(mut gui: ResMut<Gui>, mut editor: ResMut<EditorState>) {
    let EditorState { text_view: Some(view), project, review, forms, .. } = &mut *editor else {
        return;
    };
    let document = &mut project.document;
    let (text, mut typed) = (&document.source().text, None);
    let mut part = view.part_of(text, document.revision());
    let first_line = text[..part.start].matches('\n').count() + 1;
    let height = gui.room.height() - gui.metrics.pick(12.0, 2.0);
    gui.dock("text", Edge::Top, Some(height.max(0.0)), |ui| {
        forms.presses += u64::from(ui.input(|input| input.pointer.any_pressed()));
        let turned_to =
            (part.len() < text.len()).then(|| turn_page(ui, &part, text, first_line)).flatten();
        let mut shown = text[part.clone()].replace("\r\n", "\n");
        ScrollArea::both().id_salt(part.start).auto_shrink(false).show(ui, |ui| {
            let output = show_field(ui, &mut shown);
            typed = output.response.changed().then(|| {
                if text.contains("\r\n") { shown.replace('\n', "\r\n") } else { shown.clone() }
            });
            number_lines(
                ui,
                &output,
                first_line,
                review.as_ref().and_then(|review| review.problems.as_ref()),
            );
            if let Some(line) = view.wanted_line.take() {
                put_cursor(ui, output, &shown, line.saturating_sub(first_line));
            }
        });
        if let Some(start) = turned_to {
            part = part_from(text, start);
        }
    });
    if let Some(typed) = typed {
        let whole = [&text[..part.start], &typed, &text[part.end..]].concat();
        document.set_text(&whole, Some(Id::new(("text", forms.presses)).value()));
        part.end = part.start + typed.len();
    }
    view.part = Some((part, document.revision()));
}

/// Returns where the part that the maker has asked for starts.
fn turn_page(ui: &mut Ui, part: &Range<usize>, text: &str, first_line: usize) -> Option<usize> {
    let mut start = None;
    line(ui, 28.0, |ui| {
        if Button::new("earlier").height(28.0).text(ui, "Earlier") {
            start = Some(part.start.saturating_sub(MAX_BYTES_SHOWN * 7 / 8));
        }
        if Button::new("later").height(28.0).text(ui, "Later") {
            start = Some(part.end);
        }
        let last_line = first_line + text[part.clone()].trim_end().matches('\n').count();
        note(ui, format!("Lines {first_line} to {last_line} of a long text"));
    });
    start
}

fn show_field(ui: &mut Ui, shown: &mut String) -> TextEditOutput {
    // Lines are not wrapped, so that a map keeps its shape.
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _width: f32| {
        ui.painter().layout_job(LayoutJob::simple(
            text.as_str().to_owned(),
            Font::CODE.id(),
            TEXT,
            f32::INFINITY,
        ))
    };
    let output = TextEdit::multiline(shown)
        .id(Id::new("level text"))
        .font(Font::CODE.id())
        .frame(Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::same(4) }))
        .min_size(ui.available_size())
        .desired_width(f32::INFINITY)
        .layouter(&mut lay_out)
        .show(ui);
    let in_view = output.response.rect.intersect(ui.clip_rect());
    log::button(ui, "level text", &output.response.response.clone().with_new_rect(in_view));
    output
}

fn number_lines(
    ui: &Ui,
    output: &TextEditOutput,
    first_line: usize,
    problems: Option<&Diagnostics>,
) {
    for (number, row) in (first_line..).zip(&output.galley.rows) {
        let rect = row.rect().translate(output.galley_pos.to_vec2());
        if !ui.clip_rect().y_range().intersects(rect.y_range()) {
            continue;
        }
        let is_faulty = problems
            .is_some_and(|problems| problems.errors.iter().any(|error| error.line == number));
        if is_faulty {
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range()),
                0.0,
                fade(CREEP, 0.16),
            );
        }
        let (at, colour) = (
            pos2(output.galley_pos.x - 10.0, rect.center().y),
            if is_faulty { CREEP } else { QUIET },
        );
        ui.painter().text(at, Align2::RIGHT_CENTER, number, Font::Mono(11.0).id(), colour);
    }
}

/// Puts the cursor at the end of the shown line with this index.
fn put_cursor(ui: &Ui, mut output: TextEditOutput, shown: &str, index: usize) {
    let letters: usize =
        shown.split('\n').take(index + 1).map(|line| line.chars().count() + 1).sum();
    output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(letters - 1))));
    output.state.store(ui.ctx(), output.response.id);
    output.response.request_focus();
    if let Some(row) = output.galley.rows.get(index) {
        let start = row.rect().translate(output.galley_pos.to_vec2());
        ui.scroll_to_rect(
            start.with_min_x(output.response.rect.left()).with_max_x(start.left()),
            Some(Align::Center),
        );
    }
}
