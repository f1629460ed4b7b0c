//! Fonts, and the look of the few stock widgets that are used: tooltips and scroll bars.

use std::sync::Arc;

use bevy_egui::egui::{
    self, FontData, FontDefinitions, FontFamily, FontId, Stroke, Theme, Visuals,
};

use crate::view::palette::{BACKDROP, LINE, QUIET, TEXT};

const BOLD: &str = "bold";

pub(super) fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Takes effect from the next pass.
pub(super) fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [
        ("plain", dejavu::sans::regular()),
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
    visuals.widgets.inactive.bg_fill = QUIET;
    context.set_theme(Theme::Dark);
    context.set_visuals(visuals);
    context.global_style_mut(|style| {
        style.interaction.tooltip_delay = 0.25;
        style.spacing.tooltip_width = 280.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
    });
    context.options_mut(|options| options.zoom_with_keyboard = false);
}
