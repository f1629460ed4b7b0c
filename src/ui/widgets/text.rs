//! Text, which wraps to the room that it has.

use std::sync::Arc;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Align2, Color32, Galley, Rect, Response, Sense, TextFormat, Ui, vec2,
};

use super::log;
use super::metrics::Metrics;
use super::theme::Font;
use crate::view::palette::QUIET;

/// A level's text may be of any length, and laying out more letters than this would stall a frame.
const MAX_LETTERS: usize = 4000;
/// How much smaller all text is on a compact screen.
const COMPACT_SCALE: f32 = 0.92;

/// Runs of text, each in its own font and colour.
#[derive(Clone, Default)]
pub struct Text {
    job: LayoutJob,
    min_width: f32,
}

impl Text {
    pub fn new(words: impl ToString, font: Font, colour: Color32) -> Self {
        Self::default().then(words, font, colour)
    }

    pub fn then(mut self, words: impl ToString, font: Font, colour: Color32) -> Self {
        let words: String = words.to_string().chars().take(MAX_LETTERS).collect();
        self.job.append(&words, 0.0, TextFormat::simple(font.id(), colour));
        self
    }

    /// Adds a run that starts a new line.
    pub fn line(self, words: impl ToString, font: Font, colour: Color32) -> Self {
        self.then(format!("\n{}", words.to_string()), font, colour)
    }

    /// Takes at least this much room, so that what follows lines up or stays still.
    pub const fn min_width(mut self, width: f32) -> Self {
        self.min_width = width;
        self
    }

    /// Ends in an ellipsis where it would wrap.
    pub const fn on_one_line(mut self) -> Self {
        self.job.wrap.max_rows = 1;
        self.job.wrap.break_anywhere = true;
        self
    }

    /// The text's width on one line.
    pub fn width(self, ui: &Ui) -> f32 {
        self.lay_out(ui, f32::INFINITY, Align::Min).size().x
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let align = ui.layout().horizontal_placement();
        let min_width = self.min_width;
        let galley = self.lay_out(ui, ui.available_width(), align);
        let size = galley.size().max(vec2(min_width, 0.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        paint(ui, galley, rect);
        response
    }

    pub(super) fn lay_out(mut self, ui: &Ui, width: f32, align: Align) -> Arc<Galley> {
        let scale = Metrics::of(ui).pick(1.0, COMPACT_SCALE);
        for section in &mut self.job.sections {
            section.format.font_id.size *= scale;
        }
        self.job.wrap.max_width = width;
        self.job.halign = align;
        ui.painter().layout_job(self.job)
    }
}

/// Paints a text within `rect`, on the side that it was laid out for.
pub(super) fn paint(ui: &Ui, galley: Arc<Galley>, rect: Rect) {
    let place =
        Align2([galley.job.halign, Align::Center]).align_size_within_rect(galley.size(), rect);
    log::label(ui, galley.text(), place);
    if ui.is_rect_visible(place) {
        ui.painter().galley(place.min - galley.rect.min.to_vec2(), galley, QUIET);
    }
}

pub fn text(ui: &mut Ui, words: impl ToString, font: Font, colour: Color32) -> Response {
    Text::new(words, font, colour).show(ui)
}

/// An explanation in small, dim text.
pub fn note(ui: &mut Ui, words: impl ToString) -> Response {
    text(ui, words, Font::NOTE, QUIET)
}

/// The name of a part of a panel.
pub fn caption(ui: &mut Ui, words: &str) -> Response {
    text(ui, words.to_uppercase(), Font::CAPTION, QUIET)
}
