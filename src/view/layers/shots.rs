//! Shots in flight.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::view::canvas::Canvas;
use crate::view::palette::{fade, rgb};
use crate::view::{ActiveGame, interpolate, spot};
use crate::weapons::Flight;

/// The top of a lobbed shell's arc, in cells.
const APEX: f32 = 1.9;

pub(in crate::view) fn draw(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    let between = active.session.between_ticks();
    for (shot, position) in active.game().shots() {
        let rules = &active.game().rules()[shot.kind];
        let Some(flight) = rules.flight() else { continue };
        let (at, colour) = (interpolate(position, between), rgb(rules.colour));
        let stride = spot(position.now) - spot(position.before);
        let flown = shot.age as f32 - 1.0 + between;
        let weight = 1.0 + 0.25 * f32::from(shot.level);
        match flight {
            // The shot is still inside the barrel.
            Flight::Homing { .. } if stride.length() * flown < 0.6 => {}
            Flight::Homing { .. } => {
                canvas.glow(at, 0.6 * weight, fade(colour, 0.9));
                canvas.line(at - stride * 1.3, at, 0.09 * weight, colour);
                canvas.line(at - stride * 0.4, at, 0.07 * weight, Color32::WHITE);
            }
            Flight::Lobbed { time } => {
                let aloft = |ticks_ago: f32| {
                    let share = ((flown - ticks_ago) / time.0 as f32).max(0.0);
                    at - stride * ticks_ago.min(flown)
                        - Vec2::Y * APEX * 4.0 * share * (1.0 - share)
                };
                canvas.ring(spot(shot.aim), 0.3, 0.04, fade(colour, 0.55));
                canvas.disc(at, 0.14, Color32::from_black_alpha(150));
                for puff in 1..7 {
                    let faint = 1.0 - puff as f32 / 7.0;
                    canvas.disc(aloft(puff as f32 * 1.4), 0.11 * faint, fade(colour, faint));
                }
                canvas.glow(aloft(0.0), 0.9 * weight, colour);
                canvas.disc(aloft(0.0), 0.15 * weight, colour.lerp_to_gamma(Color32::WHITE, 0.5));
            }
        }
    }
}
