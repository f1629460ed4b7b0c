//! The towers that can be built.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{Align, Align2, Color32, Layout, Ui, vec2};

use crate::level::TowerKind;
use crate::sim::Simulation;
use crate::source::capitalised;
use crate::ui::action::{Action, PlayAction};
use crate::ui::widgets::layout::grid;
use crate::ui::widgets::{Button, Font, Metrics, log, pictures, text};
use crate::view::palette::{GOLD, QUIET, TEXT, fade};

/// How many slots have a digit key.
const KEYED: usize = 9;

pub(super) fn draw(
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
        let mut button = Button::new(&rules.name).lit(is_in_hand).padding(1.0);
        if !is_in_hand && !metrics.is_touched {
            button = button.tip(&rules.about);
        }
        let response = button.show(ui, Layout::top_down(Align::Center), |ui| {
            ui.add_space(metrics.pick(4.0, 1.0));
            pictures::tower(ui, rules, icon, fade(Color32::WHITE, strength));
            text(ui, capitalised(&rules.name), font, fade(TEXT, strength));
            text(ui, rules.cost, Font::FIGURE, if is_affordable { GOLD } else { QUIET });
            ui.add_space(metrics.pick(4.0, 2.0));
        });
        if slot < KEYED && !metrics.is_touched {
            let key = (slot + 1).to_string();
            log::text(ui, &key);
            ui.painter().text(
                response.rect.left_top() + vec2(5.0, 3.0),
                Align2::LEFT_TOP,
                key,
                Font::TINY.id(),
                QUIET,
            );
        }
        if response.clicked() {
            actions.write(PlayAction::Pick(slot).into());
        }
    });
}
