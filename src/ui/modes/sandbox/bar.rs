//! The bar under a sandbox: the repair budget, and the stress scenes.

use bevy::prelude::*;

use super::stress::{SCENES, Scene};
use crate::source::counted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Button, Edge, Font, Gui, Text, slider};
use crate::view::ActiveGame;
use crate::view::palette::{QUIET, TEXT};

pub(super) fn draw(
    mut commands: Commands,
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    active: Res<ActiveGame>,
) {
    if !active.session.is_playing() {
        return;
    }
    let (field, metrics) = (active.game().fields(), gui.metrics);
    gui.dock("sandbox", Edge::Bottom, Some(metrics.button_height()), |ui| {
        row(ui, metrics.button_height(), |ui| {
            for Scene { creeps, label, start } in SCENES.into_iter().rev() {
                let tip = format!("A map of 512 by 512 with 500 towers and {creeps} creeps. This game is saved first.");
                if Button::new(format!("stress {creeps}")).width(metrics.pick(118.0, 62.0)).tip(tip).text(ui, label) {
                    start(&mut commands);
                }
            }
            rest(ui, |ui| {
                Text::new("REPAIR BUDGET", Font::TINY, QUIET)
                    .line(format!("{} a tick", counted(field.budget(), "cell")), Font::FIGURE, TEXT)
                    .min_width(metrics.pick(148.0, 136.0))
                    .show(ui);
                // The slider is logarithmic, up to a budget that repairs the whole map at once.
                let octaves = (4.0 * field.board().state_count() as f32).log2().ceil();
                let moved_to = slider(ui, "budget", (field.budget() as f32).log2() / octaves, 0.0).moved_to;
                let budget = moved_to.map(|share| (share * octaves).exp2().round() as u32);
                if let Some(budget) = budget.filter(|&budget| budget != field.budget()) {
                    actions.write(PlayAction::RepairBudget(budget).into());
                }
            });
        });
    });
}
