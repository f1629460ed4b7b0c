//! Volumes, size, motion and keys.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::profile::{COMMANDS, CommandInfo, SCALES, Settings};
use crate::storage::Persisted;
use crate::ui::full_screen::LeftFullScreen;
use crate::ui::input::Rebinding;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, OpenDialog};
use crate::ui::performance::PerformanceOverlay;
use crate::ui::widgets::layout::{body, columns_of, from_right, grid, header, rest, row};
use crate::ui::widgets::{Button, Font, Gui, Metrics, Style, Text, caption, slider, text};
use crate::ui::wording::key_label;
use crate::view::palette::{ALLOWED, AMBER, QUIET, ROUTE, TEXT};

/// The step of the volume and size controls, in per cent.
const STEP: u8 = 10;

#[derive(Resource)]
pub struct SettingsDialog;

impl Dialog for SettingsDialog {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<SettingsDialog, _>(draw).add_systems(
        OnExit(OpenDialog::of::<SettingsDialog>()),
        |mut rebinding: ResMut<Rebinding>| *rebinding = default(),
    );
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    mut stored: ResMut<Persisted<Settings>>,
    mut performance: ResMut<PerformanceOverlay>,
    mut rebinding: ResMut<Rebinding>,
    mut has_left: ResMut<LeftFullScreen>,
) {
    let mut settings = Settings::clone(&stored);
    gui.dialog("settings", 900.0, |ui| {
        let prompt = |ui: &mut Ui| {
            let request =
                rebinding.command.map(|_| "Press the new key, or Esc to keep the old one.");
            if let Some(words) = rebinding.remark.as_deref().or(request) {
                text(ui, words, Font::BODY, AMBER);
            }
        };
        if header(ui, "Settings", prompt) {
            commands.close_dialog();
        }
        body(ui, |ui| {
            grid(ui, 6, 2, &mut |ui, index| match index {
                0 => volume(ui, "effects", "Effects", &mut settings.effects),
                1 => toggle(ui, "motion", "Reduced motion", &mut settings.reduced_motion),
                2 => volume(ui, "music", "Music", &mut settings.music),
                3 => full_screen(ui, &mut settings, &mut has_left),
                4 => size(ui, &mut settings.scale, gui.largest_scale().clamp(SCALES.0, SCALES.1)),
                _ => toggle(ui, "meter", "Performance overlay", &mut performance.is_shown),
            });
            ui.add_space(gui.metrics.gap());
            caption(ui, "Keys: pick one to change it");
            keys(ui, &mut settings, &mut rebinding);
        });
    });
    if settings != **stored {
        *stored.edit() = settings;
    }
}

/// Draws a control between its label and its percentage.
fn labelled(ui: &mut Ui, label: &str, per_cent: u8, control: impl FnOnce(&mut Ui)) {
    let metrics = Metrics::of(ui);
    row(ui, metrics.button_height(), |ui| {
        ui.add_space(3.0 * metrics.gap());
        Text::new(format!("{per_cent}%"), Font::STRONG, TEXT).min_width(48.0).show(ui);
        rest(ui, |ui| {
            Text::new(label, Font::BODY, TEXT).min_width(56.0).show(ui);
            control(ui);
        });
    });
}

fn volume(ui: &mut Ui, name: &str, label: &str, volume: &mut u8) {
    labelled(ui, label, *volume, |ui| {
        if let Some(share) =
            slider(ui, name, f32::from(*volume) / 100.0, f32::from(STEP) / 100.0).moved_to
        {
            *volume = (share * 20.0).round() as u8 * 5;
        }
    });
}

/// The size control has buttons, since a slider would move under the pointer as the interface grew.
/// It stops at the `largest` that the window has room for.
fn size(ui: &mut Ui, scale: &mut u8, largest: u8) {
    let shown = largest.min(*scale);
    labelled(ui, "Size", shown, |ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        if Button::new("smaller").width(width).text(ui, "−") {
            *scale = ((shown - 1) / STEP * STEP).max(SCALES.0);
        }
        let larger = Button::new("larger").width(width);
        if shown == largest {
            larger.style(Style::Dim).tip("The window has no room for more").text(ui, "+");
        } else if larger.text(ui, "+") {
            *scale = ((shown / STEP + 1) * STEP).min(SCALES.1);
        }
    });
}

fn full_screen(ui: &mut Ui, settings: &mut Settings, has_left: &mut LeftFullScreen) {
    let was_on = settings.full_screen && !has_left.0;
    let mut is_on = was_on;
    toggle(ui, "full screen", "Full screen", &mut is_on);
    if is_on != was_on {
        settings.full_screen = is_on;
        has_left.0 = false;
    }
}

fn toggle(ui: &mut Ui, name: &str, label: &str, is_on: &mut bool) {
    let value = if *is_on {
        Text::new("On", Font::STRONG, ALLOWED)
    } else {
        Text::new("Off", Font::STRONG, QUIET)
    };
    if labelled_button(ui, Button::new(name), label, value) {
        *is_on = !*is_on;
    }
}

fn labelled_button(ui: &mut Ui, button: Button, label: &str, value: Text) -> bool {
    let response = button.show(ui, from_right(), |ui| {
        value.show(ui);
        rest(ui, |ui| {
            text(ui, label, Font::BODY, TEXT);
        });
    });
    response.clicked()
}

fn keys(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Rebinding) {
    grid(ui, COMMANDS.len() + 1, columns_of(ui, 240.0), &mut |ui, index| {
        let Some(&CommandInfo { command, name, meaning, .. }) = COMMANDS.get(index) else {
            if Button::new("reset keys").text(ui, "Reset the keys") {
                settings.reset_keys();
                *rebinding = default();
            }
            return;
        };
        let is_listening = rebinding.command == Some(command);
        let key = Text::new(
            if is_listening { "…" } else { key_label(settings, command) },
            Font::STRONG,
            ROUTE,
        );
        if labelled_button(ui, Button::new(format!("key {name}")).lit(is_listening), meaning, key) {
            *rebinding = Rebinding { command: Some(command), remark: None };
        }
    });
}
