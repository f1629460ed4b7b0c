//! The machines' lasers and tractor beams, and a boost's pulse over its neighbours.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::sim::{Locomotion, Tower};
use crate::view::canvas::Canvas;
use crate::view::looks::{Aura, TowerLook};
use crate::view::palette::{fade, rgb};
use crate::view::{ActiveGame, DecorClock, heading, interpolate, middle, spot};
use crate::weapons::{Behaviour, Reach, Strip};

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    decor: Res<DecorClock>,
) {
    let (game, time) = (active.game(), decor.seconds());
    let rules = game.rules();
    let mut pulling: Vec<&Tower> = Vec::new();
    for tower in game.towers() {
        let (kind, centre) = (&rules[tower.kind], middle(tower.area));
        let colour = rgb(kind.colour);
        match TowerLook::of(kind).aura {
            Some(Aura::Beam) if tower.jammed > 0 => {}
            Some(Aura::Beam) => {
                let Some(Reach::Strip { length }) = tower.weapon(rules).map(Behaviour::reach)
                else {
                    continue;
                };
                let strip = Strip::in_front_of(tower.area, tower.facing, length);
                let size = game.level().map.size();
                let end = spot(strip.end())
                    .clamp(Vec2::ZERO, IVec2::new(size.width, size.height).as_vec2());
                let start = centre.lerp(spot(strip.start), 0.7);
                let width = (1.0 + 0.3 * f32::from(kind.rank(tower.level)))
                    * (1.0 + 0.12 * (time * 23.0).sin());
                // The beam is as wide as the tower, so it forks to run down the middle of both rows.
                for side in [-0.5, 0.5]
                    .map(|side| heading(strip.facing).perp() * side * strip.half_width.cells())
                {
                    let fork = spot(strip.start) + side;
                    for (from, to) in [(start, fork), (fork, end + side)] {
                        canvas.line(from, to, 0.34 * width, fade(colour, 0.22));
                        canvas.line(from, to, 0.1 * width, fade(colour, 0.85));
                        canvas.line(from, to, 0.035 * width, Color32::WHITE);
                    }
                    canvas.glow(end + side, 0.6, fade(colour, 0.7));
                }
            }
            Some(Aura::Pulse) => {
                let beat = (time * 0.8).fract();
                canvas.tile(
                    centre,
                    tower.area.side as f32 * (0.8 + 0.6 * beat),
                    0.05,
                    fade(colour, 0.7 * (1.0 - beat)),
                );
            }
            Some(Aura::Tether) if tower.is_holding(rules) => pulling.push(tower),
            Some(Aura::Tether) | None => {}
        }
    }
    if pulling.is_empty() {
        return;
    }
    for (_, position, locomotion) in game.creeps() {
        let Locomotion::Tumbling(tumble) = locomotion else { continue };
        let Some(tower) = pulling.iter().find(|tower| Some(tower.id) == tumble.credit) else {
            continue;
        };
        let (creep, colour) =
            (interpolate(position, active.session.between_ticks()), rgb(rules[tower.kind].colour));
        let magnet = middle(tower.area).move_towards(creep, 0.6);
        canvas.line(magnet, creep, 0.3, fade(colour, 0.3));
        for ripple in [0.0, 0.33, 0.67].map(|lag| (time * 1.8 + lag).fract()) {
            canvas.ring(creep.lerp(magnet, ripple), 0.42 - 0.28 * ripple, 0.05, fade(colour, 0.9));
        }
    }
}
