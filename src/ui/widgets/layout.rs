//! The arrangements that most panels and dialogs are made of.

use bevy_egui::egui::{Align, Key, Layout, ScrollArea, Ui, Vec2, vec2};

use super::button::{Button, takes_keyboard};
use super::metrics::Metrics;
use super::text::text;
use super::theme::Font;
use crate::view::palette::TEXT;

/// The layout of a [`row`].
pub fn from_right() -> Layout {
    Layout::right_to_left(Align::Center)
}

/// A line that is filled from its right end. Finish it with [`rest`].
pub fn row(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), from_right(), contents);
}

/// What is left of a [`row`], filled from the left. Text wraps within it.
pub fn rest(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

/// A line that is filled from the left.
pub fn line(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let layout = Layout::left_to_right(Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), layout, contents);
}

/// A line between two parts of a panel, unless nothing is above it.
pub fn divider(ui: &mut Ui) {
    if ui.min_rect().height() > 0.0 {
        ui.separator();
    }
}

/// How many columns of at least `width` there is room for.
pub fn columns_of(ui: &Ui, width: f32) -> usize {
    let gap = ui.spacing().item_spacing.x;
    (((ui.available_width() + gap) / (width + gap)) as usize).max(1)
}

/// `count` cells in reading order, `across` to a row.
pub fn grid(ui: &mut Ui, count: usize, across: usize, cell: &mut dyn FnMut(&mut Ui, usize)) {
    for first in (0..count).step_by(across) {
        ui.columns(across, |columns| {
            for (column, index) in columns.iter_mut().zip(first..count) {
                cell(column, index);
            }
        });
    }
}

pub fn scroll_area() -> ScrollArea {
    ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(0.0)
}

/// A dialog's body, which scrolls if it must, and leaves room for a [`footer`] after it.
pub fn body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let footer_height: f32 = ui.data(|data| data.get_temp(ui.id())).unwrap_or(0.0);
    let height = ui.available_height() - footer_height;
    scroll_area().max_height(height).show(ui, |ui| {
        turn_pages(ui, height);
        contents(ui);
    });
}

/// What stays in view under a [`body`].
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let top = ui.cursor().top();
    ui.add_space(Metrics::of(ui).gap());
    contents(ui);
    let (id, height) = (ui.id(), ui.cursor().top() - top);
    let before: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    if (height - before).abs() > 1.0 {
        ui.request_discard("the body was laid out for another footer");
    }
    ui.data_mut(|data| data.insert_temp(id, height));
}

/// Lets Page Up and Page Down work the scroll area that `ui` is in.
pub fn turn_pages(ui: &Ui, page_height: f32) {
    let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f32;
    let pages = presses(Key::PageUp) - presses(Key::PageDown);
    if pages != 0.0 && takes_keyboard(ui) {
        ui.scroll_with_delta(Vec2::Y * pages * 0.8 * page_height);
    }
}

/// A dialog's title, with anything `beside` it and a Back button. Returns whether Back was clicked.
pub fn header(ui: &mut Ui, title: &str, beside: impl FnOnce(&mut Ui)) -> bool {
    header_with_exit(ui, title, "Back", beside)
}

/// A [`header`] whose button has another label.
pub fn header_with_exit(
    ui: &mut Ui,
    title: &str,
    exit: &str,
    beside: impl FnOnce(&mut Ui),
) -> bool {
    let metrics = Metrics::of(ui);
    let mut is_clicked = false;
    row(ui, metrics.button_height(), |ui| {
        is_clicked = Button::new("close").width(110.0).text(ui, exit);
        rest(ui, |ui| {
            text(ui, title, Font::TITLE, TEXT);
            ui.add_space(2.0 * metrics.gap());
            beside(ui);
        });
    });
    is_clicked
}
