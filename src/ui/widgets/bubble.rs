//! A few words in a rounded frame, which floats over other things and takes no room.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::log;
use super::theme::{Font, PANEL_RADIUS};
use crate::view::palette::{BACKDROP, TEXT, fade};

const PADDING: Vec2 = vec2(11.0, 5.0);
const MAX_WIDTH: f32 = 660.0;
const MAX_LETTERS: usize = 600;

#[derive(Clone, Copy)]
pub struct Bubble {
    pub font: Font,
    pub ink: Color32,
    pub fill: Color32,
    pub line: Color32,
}

impl Bubble {
    /// A sentence or two, outlined in `line`.
    pub fn message(line: Color32) -> Self {
        Self { font: Font::BODY, ink: TEXT, fill: fade(BACKDROP, 0.96), line }
    }

    /// A short label, all in `colour`.
    pub fn label(colour: Color32) -> Self {
        Self { font: Font::FIGURE, ink: colour, ..Self::message(colour) }
    }

    /// Paints the bubble with its middle as close to `near` as `room` allows, and returns its rectangle.
    pub fn paint(self, painter: &Painter, room: Rect, near: Pos2, words: &str) -> Rect {
        log::text(painter.ctx(), words);
        let width = room.width().min(MAX_WIDTH) - 2.0 * PADDING.x;
        let galley = painter.layout(
            words.chars().take(MAX_LETTERS).collect(),
            self.font.id(),
            self.ink,
            width,
        );
        let size = galley.size() + 2.0 * PADDING;
        let centres = room.shrink2(size / 2.0);
        let rect = Rect::from_center_size(near.min(centres.max).max(centres.min), size);
        painter.rect(rect, PANEL_RADIUS, self.fill, (1.0, self.line), StrokeKind::Inside);
        painter.galley(rect.min + PADDING, galley, self.ink);
        rect
    }
}
