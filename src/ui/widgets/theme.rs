//! Fonts, frames, and the look of egui's stock widgets: tooltips, scroll bars and the editor's fields.

use std::num::NonZeroUsize;
use std::sync::Arc;

use bevy_egui::egui::{
    self, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Stroke, Theme, Visuals,
};

use crate::view::palette::{BACKDROP, FLOOR, LINE, PANEL, QUIET, RAISED, ROUTE, TEXT, fade};

/// The built-in font with the most letters, which the others fall back on.
pub(super) static PLAIN_FONT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/plain.ttf"));
const BOLD: &str = "bold";
/// A new dialog needs a pass to find its footer's height, one to find its own, and one to be placed.
const MAX_PASSES: NonZeroUsize = NonZeroUsize::new(4).unwrap();
/// How far the pointer may drift, in points, during a click. A hand in a hurry drifts further than egui allows.
const CLICK_SLOP: f32 = 14.0;
pub(super) const WIDGET_RADIUS: f32 = 8.0;
pub(super) const PANEL_RADIUS: f32 = 10.0;

/// A face and a size in points.
#[derive(Clone, Copy)]
pub enum Font {
    Plain(f32),
    Bold(f32),
    Mono(f32),
}

impl Font {
    pub const TINY: Self = Self::Plain(10.0);
    pub const SMALL: Self = Self::Plain(11.0);
    pub const NOTE: Self = Self::Plain(12.0);
    pub const BODY: Self = Self::Plain(13.0);
    pub const CAPTION: Self = Self::Bold(11.0);
    pub const FIGURE: Self = Self::Bold(12.0);
    pub const STRONG: Self = Self::Bold(13.5);
    pub const LARGE: Self = Self::Bold(15.0);
    pub const HEADING: Self = Self::Bold(17.0);
    pub const TITLE: Self = Self::Bold(21.0);
    pub const CODE: Self = Self::Mono(12.5);

    pub fn id(self) -> FontId {
        match self {
            Self::Plain(size) => FontId::proportional(size),
            Self::Bold(size) => FontId::new(size, FontFamily::Name(BOLD.into())),
            Self::Mono(size) => FontId::monospace(size),
        }
    }
}

/// The frame of a panel or a dialog.
pub(super) fn panel(padding: impl Into<Margin>) -> Frame {
    Frame::new().fill(PANEL).stroke((1.0, LINE)).corner_radius(PANEL_RADIUS).inner_margin(padding)
}

/// The frame of something within a panel that is not a button.
pub fn tile() -> Frame {
    Frame::new().fill(FLOOR).stroke((1.0, LINE)).corner_radius(WIDGET_RADIUS).inner_margin(6)
}

/// Installs the theme, which takes effect from the next pass.
pub(super) fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [
        ("plain", PLAIN_FONT),
        (BOLD, include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf"))),
        ("mono", include_bytes!(concat!(env!("OUT_DIR"), "/mono.ttf"))),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    for (family, first) in [
        (FontFamily::Proportional, "plain"),
        (FontFamily::Name(BOLD.into()), BOLD),
        (FontFamily::Monospace, "mono"),
    ] {
        fonts.families.insert(family, vec![first.to_owned(), "plain".to_owned()]);
    }
    context.set_fonts(fonts);

    let mut visuals = Visuals {
        window_fill: BACKDROP,
        window_stroke: Stroke::new(1.0, LINE),
        override_text_color: Some(TEXT),
        extreme_bg_color: BACKDROP,
        ..Visuals::dark()
    };
    visuals.selection =
        egui::style::Selection { bg_fill: fade(ROUTE, 0.35), stroke: Stroke::new(1.0, ROUTE) };
    // A blinking caret would keep a still screen drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.inactive.bg_fill = QUIET;
    for (look, fill, line) in [
        (&mut widgets.noninteractive, FLOOR, LINE),
        (&mut widgets.inactive, FLOOR, LINE),
        (&mut widgets.hovered, RAISED, QUIET),
        (&mut widgets.active, RAISED, ROUTE),
        (&mut widgets.open, RAISED, ROUTE),
    ] {
        look.weak_bg_fill = fill;
        look.bg_stroke = Stroke::new(1.0, line);
        look.corner_radius = 5.into();
    }
    context.set_theme(Theme::Dark);
    context.set_visuals(visuals);
    context.global_style_mut(|style| {
        style.interaction.tooltip_delay = 0.25;
        style.interaction.selectable_labels = false;
        style.spacing.interact_size = egui::vec2(24.0, 24.0);
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        style.spacing.tooltip_width = 280.0;
        style.spacing.scroll =
            egui::style::ScrollStyle { bar_inner_margin: 3.0, ..egui::style::ScrollStyle::solid() };
    });
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // Otherwise egui drops a press that lasts most of a second, as any does when a frame is that slow.
        options.input_options.max_click_duration = f64::INFINITY;
        options.input_options.max_click_dist = CLICK_SLOP;
        options.max_passes = MAX_PASSES;
    });
}
