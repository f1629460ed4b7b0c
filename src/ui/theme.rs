//! Fonts, and the look of the stock widgets: tooltips, scroll bars, and the editor's forms.

use std::sync::Arc;

use bevy_egui::egui::{
    self, FontData, FontDefinitions, FontFamily, FontId, Stroke, Theme, Visuals,
};

use crate::view::palette::{BACKDROP, FLOOR, LINE, QUIET, RAISED, ROUTE, TEXT, fade};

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
    visuals.selection =
        egui::style::Selection { bg_fill: fade(ROUTE, 0.35), stroke: Stroke::new(1.0, ROUTE) };
    let widgets = &mut visuals.widgets;
    widgets.inactive.bg_fill = QUIET;
    for (look, fill, line) in [
        (&mut widgets.noninteractive, FLOOR, LINE),
        (&mut widgets.inactive, FLOOR, LINE),
        (&mut widgets.hovered, RAISED, QUIET),
        (&mut widgets.active, RAISED, ROUTE),
        (&mut widgets.open, RAISED, ROUTE),
    ] {
        (look.weak_bg_fill, look.bg_stroke, look.corner_radius) =
            (fill, Stroke::new(1.0, line), 5.into());
    }
    context.set_theme(Theme::Dark);
    context.set_visuals(visuals);
    context.global_style_mut(|style| {
        style.interaction.tooltip_delay = 0.25;
        style.interaction.selectable_labels = false;
        style.spacing.interact_size = egui::vec2(24.0, 24.0);
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        style.spacing.item_spacing = egui::vec2(5.0, 5.0);
        style.spacing.tooltip_width = 280.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
    });
    context.options_mut(|options| options.zoom_with_keyboard = false);
}
