//! Conveyors and ramps. The board's shader draws the rest of the terrain.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::grid::{Cell, Facing, Size};
use crate::level::Tile;
use crate::units::TICKS_PER_SECOND;
use crate::view::canvas::{Canvas, Stamp};
use crate::view::palette::{BELT, fade};
use crate::view::{ActiveGame, heading, middle};

/// When a pixel spans more of a cell than this, conveyors and ramps are too small to draw.
const MAX_CELLS_PER_PIXEL: f32 = 0.2;

pub(in crate::view) fn draw(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    if canvas.pixel > MAX_CELLS_PER_PIXEL {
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
pub(in crate::view) fn travel(active: &ActiveGame) -> f32 {
    let cells_a_tick = active.game().rules().physics.belt.0.cells() / 2.0;
    (active.clock() * TICKS_PER_SECOND as f32 * cells_a_tick).fract()
}

pub(in crate::view) fn draw_belt(
    canvas: &mut Canvas,
    at: Vec2,
    facing: Facing,
    travel: f32,
    opacity: f32,
) {
    let (ahead, angle) = (heading(facing), heading(facing).to_angle());
    let part = |name: &'static str, size: f32, tint: Color32| Stamp {
        angle,
        tint,
        ..Stamp::new(name, size)
    };
    canvas.stamp(at, part("belt", 1.01, fade(Color32::WHITE, opacity)));
    for along in [0.125, 0.375, 0.625, 0.875].map(|lag| (travel + lag).fract() - 0.5) {
        canvas
            .stamp(at + ahead * along, part("belt-slat", 1.0, fade(Color32::GRAY, 0.6 * opacity)));
    }
    let along = travel - 0.5;
    let tint = fade(BELT, opacity * (2.5 - 4.0 * along.abs()).min(1.0));
    canvas.stamp(at + ahead * along * 0.9, part("chevron", 0.7, tint));
}
