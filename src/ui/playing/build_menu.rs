//! The towers that can be built.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{Align, Align2, Color32, Layout, Rect, Ui, vec2};

use crate::level::{TowerKind, TowerRules};
use crate::sim::Simulation;
use crate::source::capitalised;
use crate::ui::action::{Action, PlayAction, TOWER_KEYS};
use crate::ui::widgets::layout::grid;
use crate::ui::widgets::{Button, Font, Metrics, log, pictures, text};
use crate::view::palette::{GOLD, QUIET, TEXT, fade};

pub fn draw(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    game: &Simulation,
    in_hand: Option<TowerKind>,
) {
    let metrics = Metrics::of(ui);
    let towers = &game.level().towers;
    let (across, icon, font) = match towers.len() {
        ..=6 => (3, metrics.pick(48.0, 26.0), Font::NOTE),
        _ => (4, metrics.pick(34.0, 22.0), Font::Plain(10.5)),
    };
    grid(ui, towers.len(), across, &mut |ui, slot| {
        let rules = &game.rules()[towers[slot]];
        let is_in_hand = in_hand == Some(towers[slot]);
        let is_affordable = game.status().gold >= rules.cost;
        let strength = if is_affordable { 1.0 } else { 0.45 };
        let mut button = Button::new(button_name(rules)).lit(is_in_hand).padding(1.0);
        if !is_in_hand && !metrics.is_touched {
            button = button.tip(&rules.about);
        }
        let response = button.show(ui, Layout::top_down(Align::Center), |ui| {
            ui.add_space(metrics.pick(4.0, 1.0));
            pictures::tower(ui, rules, 0, icon, fade(Color32::WHITE, strength));
            text(ui, capitalised(&rules.name), font, fade(TEXT, strength));
            text(ui, rules.cost, Font::FIGURE, if is_affordable { GOLD } else { QUIET });
            ui.add_space(metrics.pick(4.0, 2.0));
        });
        if !metrics.is_touched {
            paint_key(ui, response.rect, slot);
        }
        if response.clicked() {
            actions.write(PlayAction::Pick(slot).into());
        }
    });
}

/// Shows the key for a slot in the corner of its `button`.
pub fn paint_key(ui: &Ui, button: Rect, slot: usize) {
    let key: String = key_label(slot);
    log::text(ui, &key);
    ui.painter().text(
        button.left_top() + vec2(5.0, 3.0),
        Align2::LEFT_TOP,
        key,
        Font::TINY.id(),
        QUIET,
    );
}

/// A level's own tower may be called "undo" or "send", which other buttons are.
fn button_name(rules: &TowerRules) -> String {
    if rules.name == rules.picture { rules.name.clone() } else { format!("tower {}", rules.name) }
}

/// Such as "3", "⇧3" with Shift, or "3×2" if the key is to be pressed twice.
fn key_label(slot: usize) -> String {
    let (presses, key) = (slot / TOWER_KEYS + 1, slot % TOWER_KEYS);
    let shift = if key < TOWER_KEYS / 2 { "" } else { "⇧" };
    let repeats = if presses > 1 { format!("×{presses}") } else { String::new() };
    format!("{shift}{}{repeats}", key % (TOWER_KEYS / 2) + 1)
}
