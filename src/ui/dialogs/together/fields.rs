//! A labelled field for one of the player's settings, such as the name that the others see.

use bevy_egui::egui::Ui;

use crate::profile::Settings;
use crate::room::limits::NAME_LETTERS;
use crate::storage::Persisted;
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Field, Font, Metrics, Text};
use crate::view::palette::TEXT;

pub(super) fn name(ui: &mut Ui, settings: &mut Persisted<Settings>) {
    let field = Field { name: "name", hint: "What the others call you", max_letters: NAME_LETTERS };
    setting(ui, "Your name", &field, settings, |settings| &mut settings.name);
}

pub(super) fn setting(
    ui: &mut Ui,
    label: &str,
    field: &Field,
    stored: &mut Persisted<Settings>,
    value: fn(&mut Settings) -> &mut String,
) {
    let mut settings = Settings::clone(stored);
    line(ui, Metrics::of(ui).button_height(), |ui| {
        Text::new(label, Font::BODY, TEXT).min_width(76.0).show(ui);
        field.show(ui, value(&mut settings));
    });
    if settings != **stored {
        *stored.edit() = settings;
    }
}
