//! Creeps, when too many are in view to draw each in detail.

use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::palette::{CREEP, ICE, fade, rgb};
use super::{ActiveGame, interpolate, spot};

/// With more creeps than this in view, a creep is left out if another has been drawn on nearly the
/// same spot. So the cost has a ceiling that depends on the window alone.
const MOST_DRAWN_APART: usize = 10_000;
/// How near two creeps must be to count as on the same spot, in logical pixels.
const OVERLAP: f32 = 3.0;

pub(super) fn draw(canvas: &mut Canvas, active: &ActiveGame, in_view: usize) {
    let (game, view) = (active.game(), canvas.visible);
    let grain = (OVERLAP * canvas.pixel).max(0.3);
    let (origin, spots) = ((view.min / grain).floor(), (view.size() / grain).as_uvec2() + 2);
    let mut is_taken = vec![false; spots.element_product() as usize];
    for (creep, position, _) in game.creeps() {
        let at = interpolate(position, active.session.between_ticks());
        let place = (at / grain - origin).as_uvec2();
        if !view.contains(at)
            || std::mem::replace(&mut is_taken[(place.y * spots.x + place.x) as usize], true)
                && in_view > MOST_DRAWN_APART
        {
            continue;
        }
        let rules = &game.rules()[creep.kind];
        if canvas.pixel > 0.15 {
            canvas.disc(
                at,
                0.6 * grain,
                if creep.slow > 0 { ICE } else { rules.colour.map_or(CREEP, rgb) },
            );
        } else {
            let angle = (spot(position.now) - spot(position.before)).to_angle();
            // There is no room for a health bar, so a creep fades as it weakens.
            let tint =
                fade(Color32::WHITE, 0.55 + 0.45 * creep.health as f32 / creep.full_health as f32);
            let flash = if creep.slow > 0 { 0.45 } else { 0.0 };
            canvas
                .stamp(at, Stamp { angle, tint, flash, ..Stamp::creep(rules, 1.12 * rules.size) });
        }
    }
}
