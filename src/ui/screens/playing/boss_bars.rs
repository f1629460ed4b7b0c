//! A wide health bar for each boss, along the bottom of the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, StrokeKind};

use crate::source::capitalised;
use crate::ui::widgets::{Font, Gui, log, pictures};
use crate::view::palette::{BACKDROP, GOLD, TEXT, fade, rgb};
use crate::view::{ActiveGame, BoardCamera, Bosses};

const WIDEST: f32 = 240.0;
const HEALTH: Color32 = rgb(0xc7323f);

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    bosses: Res<Bosses>,
) {
    let board = gui.board(&camera);
    let (room, painter, height) = (board.room(), &board.painter, gui.metrics.pick(14.0, 11.0));
    let slot = (room.width() / bosses.len() as f32).min(WIDEST);
    for (index, boss) in bosses.iter().enumerate() {
        // The game may have been replaced since the bosses were listed.
        let Some(rules) = active.game().rules().creeps.get(boss.kind.index()) else { continue };
        let x = room.center().x + slot * (index as f32 - (bosses.len() - 1) as f32 / 2.0);
        let size = egui::vec2(slot - 2.0 * height, height);
        let bar = Rect::from_center_size(egui::pos2(x, room.bottom() + 2.0 - height / 2.0), size);
        painter.rect(bar, height / 2.0, fade(BACKDROP, 0.9), (1.5, GOLD), StrokeKind::Outside);
        let full = bar.shrink(2.0);
        painter.rect_filled(
            full.with_max_x(full.left() + full.width() * boss.health),
            height / 2.0,
            HEALTH,
        );
        let name = capitalised(&rules.name);
        log::edit(&gui.context, |log| log.texts.push(name.clone()));
        let font = Font::Bold(gui.metrics.pick(11.0, 9.0));
        painter.with_clip_rect(bar).text(
            bar.center(),
            Align2::CENTER_CENTER,
            name,
            font.id(),
            TEXT,
        );
        let portrait = bar.left_center() - egui::Vec2::Y * 0.3 * height;
        pictures::paint_creep(painter, rules, portrait, 2.2 * height, Color32::WHITE);
    }
}
