//! A health bar for each boss. They lie in the status bar, where they hide nothing of the board.

use bevy_egui::egui::{Align2, Color32, StrokeKind, Ui, vec2};

use crate::level::Rules;
use crate::source::capitalised;
use crate::ui::widgets::{Font, log, pictures};
use crate::view::Bosses;
use crate::view::palette::{BACKDROP, GOLD, TEXT, rgb};

const MAX_WIDTH: f32 = 220.0;
const HEIGHT: f32 = 18.0;
/// The share of the row that the bars may take between them.
const MAX_SHARE_OF_ROW: f32 = 0.5;
const HEALTH: Color32 = rgb(0xc7323f);

/// `ui` lays out a row from the right.
pub(super) fn draw(ui: &mut Ui, bosses: &Bosses, rules: &Rules) {
    let width = (MAX_SHARE_OF_ROW * ui.available_width() / bosses.len() as f32).min(MAX_WIDTH);
    for boss in bosses.iter() {
        // The game may have been replaced since the bosses were listed.
        let Some(kind) = rules.creeps.get(boss.kind.index()) else { continue };
        let (_, slot) = ui.allocate_space(vec2(width, HEIGHT));
        let (portrait, bar) = slot.split_left_right_at_x(slot.left() + HEIGHT + 2.0);
        let painter = ui.painter();
        pictures::paint_creep(painter, kind, portrait.center(), HEIGHT, Color32::WHITE);
        painter.rect(bar, 5.0, BACKDROP, (1.0, GOLD), StrokeKind::Inside);
        let full = bar.shrink(2.0);
        painter.rect_filled(full.with_max_x(full.left() + full.width() * boss.health), 3.0, HEALTH);
        let name = capitalised(&kind.name);
        log::text(ui, &name);
        let (font, start) = (Font::Bold(10.5).id(), full.left_center() + vec2(4.0, 0.0));
        painter.with_clip_rect(full).text(start, Align2::LEFT_CENTER, name, font, TEXT);
    }
}
