//! Lines, perhaps over bars that have a scale of their own.

use bevy_egui::egui::{
    Align2, Color32, EventFilter, Key, Painter, Rect, Sense, StrokeKind, Ui, pos2, vec2,
};

use super::button::interact;
use super::swipe::scroll_if_swiped;
use super::theme::{Font, WIDGET_RADIUS};
use crate::source::capitalised;
use crate::view::palette::{BACKDROP, CREEP, LINE, QUIET, TEXT, fade};

/// The room for the figures at each side, and for the words above and below.
const SIDE: f32 = 52.0;
const EDGE: f32 = 20.0;
const BETWEEN_LABELS: f32 = 14.0;

pub struct Line {
    pub colour: Color32,
    /// A value for each column, from the first. There may be fewer than there are columns.
    pub values: Vec<f64>,
}

pub struct Chart<'a> {
    /// What the lines show.
    pub name: &'a str,
    /// The words under each column, which may be none. There is at least one column.
    pub labels: &'a [String],
    /// What the bars show, and a value for each column.
    pub bars: Option<(&'a str, &'a [f64])>,
    pub lines: Vec<Line>,
    pub height: f32,
}

impl Chart<'_> {
    /// A click or an arrow key changes which column is `picked`.
    pub fn show(&self, ui: &mut Ui, picked: &mut usize) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), self.height));
        let (mut plot, last) = (rect.shrink2(vec2(SIDE, EDGE)), self.labels.len() - 1);
        if self.bars.is_none() {
            plot.max.x = rect.right() - EDGE / 2.0;
        }
        let response = interact(ui, self.name, rect, Sense::CLICK | Sense::DRAG);
        if !scroll_if_swiped(ui, &response)
            && let Some(at) = response.interact_pointer_pos()
        {
            *picked = ((at.x - plot.left()) / plot.width() * self.labels.len() as f32) as usize;
        }
        if response.has_focus() {
            let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let presses = |key: Key| ui.input(|input| input.num_presses(key));
            *picked = (*picked + presses(Key::ArrowRight)).saturating_sub(presses(Key::ArrowLeft));
        }
        *picked = last.min(*picked);
        let edge = if response.has_focus() { TEXT } else { LINE };
        ui.painter().rect(rect, WIDGET_RADIUS, BACKDROP, (1.0, edge), StrokeKind::Inside);
        self.paint(ui.painter(), plot, *picked);
    }

    fn paint(&self, painter: &Painter, plot: Rect, picked: usize) {
        let width = plot.width() / self.labels.len() as f32;
        let x = |column: usize| plot.left() + width * (column as f32 + 0.5);
        let y = |value: f64, top: f64| plot.bottom() - plot.height() * (value / top) as f32;
        let (bars_name, bars): (&str, &[f64]) = self.bars.unwrap_or_default();
        let bars_top = axis_top(bars.iter());
        let lines_top = axis_top(self.lines.iter().flat_map(|line| &line.values));
        let label = |at, anchor, words: String, colour| {
            painter.text(at, anchor, words, Font::SMALL.id(), colour)
        };

        painter.rect_filled(
            Rect::from_center_size(pos2(x(picked), plot.center().y), vec2(width, plot.height())),
            0.0,
            fade(TEXT, 0.08),
        );
        for (column, &value) in bars.iter().enumerate() {
            let bar = Rect::from_x_y_ranges(
                x(column) - 0.32 * width..=x(column) + 0.32 * width,
                y(value, bars_top)..=plot.bottom(),
            );
            painter.rect_filled(bar, 0.0, fade(CREEP, 0.28));
        }
        let mut free_from: f32 = f32::MIN;
        for (column, words) in self.labels.iter().enumerate() {
            if !words.is_empty() && x(column) >= free_from {
                let written: Rect = label(
                    pos2(x(column), plot.bottom() + 3.0),
                    Align2::CENTER_TOP,
                    words.clone(),
                    QUIET,
                );
                free_from = x(column) + written.width() + BETWEEN_LABELS;
            }
        }
        painter.hline(plot.x_range(), plot.bottom(), (1.0, LINE));
        for (index, line) in self.lines.iter().enumerate() {
            // Each line is a little higher than the one before, so that equal lines all show.
            let point = |(column, &value): (usize, &f64)| {
                pos2(x(column), y(value, lines_top) - 1.5 * index as f32)
            };
            let points = Vec::from_iter(line.values.iter().enumerate().map(point));
            if let Some(&end) = points.last() {
                painter.circle_filled(end, 3.5, line.colour);
            }
            painter.line(points, (1.8, line.colour));
        }

        label(
            plot.left_top() - vec2(SIDE - 8.0, 5.0),
            Align2::LEFT_BOTTOM,
            capitalised(self.name),
            TEXT,
        );
        label(
            plot.right_top() + vec2(SIDE - 8.0, -5.0),
            Align2::RIGHT_BOTTOM,
            capitalised(bars_name),
            CREEP,
        );
        for share in [0.0, 0.5, 1.0] {
            let height = y(share, 1.0) + 3.0 * share as f32;
            label(
                pos2(plot.left() - 6.0, height),
                Align2::RIGHT_CENTER,
                short_figure(lines_top * share),
                QUIET,
            );
            if self.bars.is_some() {
                label(
                    pos2(plot.right() + 6.0, height),
                    Align2::LEFT_CENTER,
                    short_figure(bars_top * share),
                    fade(CREEP, 0.8),
                );
            }
        }
    }
}

/// The top is even, so that the mark half-way up is a whole number.
fn axis_top<'a>(values: impl Iterator<Item = &'a f64>) -> f64 {
    2.0 * (values.copied().fold(1.0, f64::max) / 2.0).ceil()
}

fn short_figure(value: f64) -> String {
    match value {
        ..1e4 => format!("{value:.0}"),
        ..1e7 => format!("{:.0}k", value / 1e3),
        ..1e10 => format!("{:.0}M", value / 1e6),
        _ => format!("{value:.0e}"),
    }
}
