//! A weapon's figures, as bars.

use bevy_egui::egui::{Color32, Rect, Ui, vec2};

use crate::level::{Rules, TowerRules};
use crate::sim::Tower;
use crate::ui::tower_figures::{amount, find, label, shown};
use crate::ui::widgets::layout::{rest, row};
use crate::ui::widgets::{Font, Text};
use crate::view::palette::{BACKDROP, QUIET, TEXT, fade, rgb};
use crate::weapons::Boost;

const THICKNESS: f32 = 6.0;

/// Draws a bar for each figure, relative to the best of any tower. For a `built` tower, the bars
/// include its boost, and show what the level `next` would add.
pub(super) fn draw(
    ui: &mut Ui,
    all: &Rules,
    tower: &TowerRules,
    built: Option<&Tower>,
    next: Option<u8>,
) {
    let (level, boost) = built.map_or((0, Boost(0)), |built| (built.level, Boost(built.boost)));
    let upgraded = next.map_or(Vec::new(), |next| shown(tower, next, boost));
    let every_level = all.towers.iter().flat_map(|tower| &tower.levels);
    let rivals = Vec::from_iter(every_level.flat_map(|level| level.weapon.figures(Boost(0))));
    for now in shown(tower, level, boost) {
        let next = find(&upgraded, now.stat);
        let best = rivals
            .iter()
            .filter(|rival| rival.stat == now.stat)
            .map(|rival| rival.value)
            .fold(0.0, f32::max);
        let mut numbers = Text::new(amount(&now), Font::FIGURE, TEXT);
        if let Some(next) = next.filter(|next| amount(next) != amount(&now)) {
            numbers = numbers.then(format!(" → {}", amount(next)), Font::NOTE, QUIET);
        }
        row(ui, 15.0, |ui| {
            numbers.min_width(if upgraded.is_empty() { 42.0 } else { 92.0 }).show(ui);
            rest(ui, |ui| {
                Text::new(label(now.stat), Font::NOTE, TEXT).min_width(58.0).show(ui);
                let (_, track) = ui.allocate_space(vec2(ui.available_width(), THICKNESS));
                paint_bar(ui, track, 1.0, BACKDROP);
                paint_bar(
                    ui,
                    track,
                    next.map_or(0.0, |next| next.value) / best,
                    fade(rgb(tower.colour), 0.4),
                );
                paint_bar(ui, track, now.value / best, rgb(tower.colour));
            });
        });
    }
}

fn paint_bar(ui: &Ui, mut track: Rect, share: f32, colour: Color32) {
    track.set_width((track.width() * share.min(1.0)).max(THICKNESS));
    ui.painter().rect_filled(track, THICKNESS / 2.0, colour);
}
