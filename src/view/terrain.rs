//! Conveyors and ramps. The board's shader draws the rest of the terrain.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::palette::{BELT, fade};
use super::{ActiveGame, heading, middle};
use crate::grid::{Cell, Facing, Size};
use crate::level::Tile;
use crate::units::TICKS_PER_SECOND;

/// When a pixel spans more of a cell than this, conveyors and ramps are too small to draw.
const COARSEST: f32 = 0.2;

pub(super) fn draw(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    if canvas.pixel > COARSEST {
        return;
    }
    let map = &active.game().level().map;
    let size = map.size();
    let first = canvas.visible.min.floor().as_ivec2().max(IVec2::ZERO);
    let span =
        canvas.visible.max.ceil().as_ivec2().min(IVec2::new(size.width, size.height)) - first;
    for cell in
        Size::new(span.x, span.y).cells().map(|Cell { x, y }| Cell::new(first.x + x, first.y + y))
    {
        match map.tile(cell) {
            Tile::Belt(facing) => {
                draw_belt(&mut canvas, middle(cell), facing, travel(&active), 1.0)
            }
            Tile::Ramp => canvas.stamp(middle(cell), Stamp::new("ramp", 1.0)),
            _ => {}
        }
    }
}

/// How far every belt has run, within one cell.
pub(super) fn travel(active: &ActiveGame) -> f32 {
    let game = active.game();
    let ticks = game.status().tick % u64::from(3600 * TICKS_PER_SECOND);
    ((ticks as f32 + active.session.between_ticks()) * game.rules().physics.belt.0.cells() / 2.0)
        .fract()
}

pub(super) fn draw_belt(canvas: &mut Canvas, at: Vec2, facing: Facing, travel: f32, opacity: f32) {
    let (ahead, angle) = (heading(facing), heading(facing).to_angle());
    canvas
        .stamp(at, Stamp { angle, tint: fade(Color32::WHITE, opacity), ..Stamp::new("belt", 1.0) });
    for along in [travel, travel + 0.5].map(|along| along.fract() - 0.5) {
        let tint = fade(BELT, opacity * (5.0 * (0.5 - along.abs())).min(0.9));
        canvas
            .stamp(at + ahead * along * 0.85, Stamp { angle, tint, ..Stamp::new("chevron", 0.55) });
    }
}
