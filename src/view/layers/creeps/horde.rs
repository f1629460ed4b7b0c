//! Creeps, when too many are in view to draw each in detail.

use bevy::prelude::*;

use super::figure::Figure;
use super::spread::drawn_place;
use super::{stands_out, walking_time};
use crate::view::canvas::Canvas;
use crate::view::looks::CreepLook;
use crate::view::palette::ICE;
use crate::view::{ActiveGame, interpolate};

/// With more creeps than this in view, a creep is left out if another has been drawn on nearly the
/// same spot. So the cost has a ceiling that depends on the window alone.
const MAX_DRAWN_APART: usize = 10_000;
/// How near two creeps must be to count as on the same spot, in logical pixels.
const OVERLAP: f32 = 3.0;
/// When a pixel spans more of a cell than this, a creep is a dot.
const MAX_CELLS_PER_PIXEL: f32 = 0.15;

/// `clock` is the game's time in seconds, or `None` if motion is reduced.
pub(super) fn draw(
    canvas: &mut Canvas,
    active: &ActiveGame,
    in_view: usize,
    spread: f32,
    clock: Option<f32>,
) {
    let (game, view) = (active.game(), canvas.visible);
    let (kinds, between_ticks) = (game.rules(), active.session.between_ticks());
    let grain = (OVERLAP * canvas.pixel).max(0.3);
    let (origin, spots) = ((view.min / grain).floor(), (view.size() / grain).as_uvec2() + 2);
    let mut is_taken = vec![false; spots.element_product() as usize];
    let mut figures: Vec<(Vec2, Figure)> = Vec::new();
    for (creep, position, locomotion) in game.creeps() {
        let at = interpolate(position, between_ticks);
        if !view.contains(at) {
            continue;
        }
        let place = (at / grain - origin).as_uvec2();
        let index = (place.y * spots.x + place.x) as usize;
        if is_taken[index] && in_view > MAX_DRAWN_APART {
            continue;
        }
        is_taken[index] = true;
        let rules = &kinds[creep.kind];
        if canvas.pixel > MAX_CELLS_PER_PIXEL {
            canvas.disc(
                at,
                0.6 * grain,
                if creep.slow > 0 { ICE } else { CreepLook::colour_of(rules) },
            );
        } else if !stands_out(rules) {
            let faces_west = position.now.x < position.before.x;
            let seconds = walking_time(creep, position, clock);
            let mut figure = Figure::walking(rules, seconds, faces_west, canvas.pixel);
            figure.show_condition(creep, true);
            let spread = if locomotion.is_flying() { 0.0 } else { spread };
            figures.push((drawn_place(creep.id, at, spread, game.board()), figure));
        }
    }
    figures.sort_unstable_by(|(a, _), (b, _)| a.y.total_cmp(&b.y));
    for (at, figure) in figures {
        figure.draw(canvas, at);
    }
}
