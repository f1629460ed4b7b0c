//! Where the damage has been done. A hotter cell has a larger mark as well as a brighter one.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::sim::Simulation;
use crate::view::canvas::Canvas;
use crate::view::palette::{fade, rgb};
use crate::view::{ActiveGame, Overlays, middle};

/// For each cell that has seen damage: its middle, the side of its mark in cells, and the colour.
pub fn heat_marks(game: &Simulation) -> impl Iterator<Item = (Vec2, f32, Color32)> {
    let hottest = game.heat().map(|(_, lost)| lost).max().unwrap_or(1) as f32;
    game.heat().map(move |(cell, lost)| {
        let share = (lost as f32 / hottest).sqrt();
        let warm = rgb(0xb0306a).lerp_to_gamma(rgb(0xff8a3c), (2.0 * share).min(1.0));
        let colour = warm.lerp_to_gamma(rgb(0xfff3b0), (2.0 * share - 1.0).max(0.0));
        (middle(cell), 0.3 + 0.68 * share, fade(colour, 0.65 + 0.3 * share))
    })
}

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
) {
    if overlays.heat {
        let least = 1.5 * canvas.pixel;
        for (at, side, colour) in heat_marks(active.game()) {
            canvas.tile(at, side.max(least), 0.0, colour);
        }
    }
}
