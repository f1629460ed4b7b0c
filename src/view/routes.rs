//! Spawns, exits, and the routes between them.

use bevy::prelude::*;

use super::canvas::{Canvas, Stamp};
use super::palette::{ALLOWED, CREEP, ROUTE, fade};
use super::{ActiveGame, Overlays, middle};
use crate::session::RouteStep;
use crate::sim::flight_goal;

/// The distance between the dots of a route, in cells.
const SPACING: f32 = 0.5;
/// More flight paths than this would blur together.
const MOST_FLIGHT_PATHS: usize = 32;

pub(super) fn draw_gates(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
    time: Res<Time>,
) {
    let (map, field) = (&active.game().level().map, active.game().field());
    let beat = (overlays.clock(&time) * 3.0).sin();
    for &spawn in map.spawns() {
        let heading =
            field.arrow(field.graph().state(spawn, 0)).and_then(|arrow| arrow.direction());
        let ahead = heading.map_or(Vec2::X, |direction| {
            (middle(spawn.step(direction)) - middle(spawn)).normalize()
        });
        canvas.glow(middle(spawn), 2.2, fade(CREEP, 0.35));
        canvas.stamp(
            middle(spawn) + ahead * 0.06 * beat,
            Stamp { angle: ahead.to_angle(), tint: CREEP, ..Stamp::new("chevron", 0.75) },
        );
    }
    for &exit in map.exits() {
        canvas.glow(middle(exit), 2.2, fade(ROUTE, 0.3));
        canvas
            .stamp(middle(exit), Stamp { tint: ROUTE, ..Stamp::new("target", 0.72 + 0.04 * beat) });
    }
}

pub(super) fn draw_routes(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
    time: Res<Time>,
) {
    draw_flight_paths(&mut canvas, &active);
    let drift = overlays.clock(&time) * 0.8;
    let (routes, preview) = (active.route_preview.routes(), active.route_preview.preview());
    let preview = preview.filter(|&preview| preview != routes);
    let strength = if preview.is_some() { 0.5 } else { 1.0 };
    let radius = canvas.pixel.max(0.062);
    if canvas.pixel > SPACING / 3.0 {
        // When zoomed far out, the moving dots would run together, so draw a still dot every few pixels.
        let all = [(routes, fade(ROUTE, strength))]
            .into_iter()
            .chain(preview.map(|preview| (preview, ALLOWED)));
        for (routes, colour) in all {
            let steps = routes.steps.iter().step_by((4.0 * radius).ceil() as usize);
            for step in steps {
                canvas.disc(middle(step.to), radius, colour);
            }
        }
        return;
    }
    for step in routes.steps.iter().filter(|step| !step.is_jump) {
        canvas.line(middle(step.from), middle(step.to), 0.04, fade(ROUTE, 0.25 * strength));
        for (at, _) in beads(step, drift) {
            canvas.disc(at, radius, fade(ROUTE, strength));
        }
    }
    for step in preview.iter().flat_map(|preview| &preview.steps).filter(|step| !step.is_jump) {
        for (at, ahead) in beads(step, drift) {
            canvas.line(at - ahead * 0.1, at + ahead * 0.1, 0.085, ALLOWED);
        }
    }
}

/// Evenly spaced spots along a step, with its direction. The spots are placed by the distance still
/// to go, so that they line up where routes merge.
fn beads(step: &RouteStep, drift: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let (from, to) = (middle(step.from), middle(step.to));
    let (ahead, length) = (to - from).normalize_and_length();
    let first = (-step.beyond - drift).rem_euclid(SPACING);
    (0..3)
        .map(move |i| first + i as f32 * SPACING)
        .take_while(move |&back| back < length)
        .map(move |back| (to - ahead * back, ahead))
}

/// Draws flight paths while flyers are on the board or in the next wave.
fn draw_flight_paths(canvas: &mut Canvas, active: &ActiveGame) {
    let game = active.game();
    let level = game.level();
    let next = level.wave(game.waves().begun());
    let expected =
        next.is_some_and(|wave| wave.groups.iter().any(|group| game.rules()[group.creep].flies));
    // A board that is being edited may have no exit yet.
    if level.map.exits().is_empty()
        || !expected && !game.creeps().any(|(.., locomotion)| locomotion.is_flying())
    {
        return;
    }
    for &spawn in level.map.spawns().iter().take(MOST_FLIGHT_PATHS) {
        let from = middle(spawn);
        let (ahead, length) =
            (middle(flight_goal(spawn, &level.map)) - from).normalize_and_length();
        for along in (2..length as u32).step_by((12.0 * canvas.pixel).max(2.0) as usize) {
            canvas.stamp(
                from + ahead * along as f32,
                Stamp {
                    angle: ahead.to_angle(),
                    tint: fade(CREEP, 0.45),
                    ..Stamp::new("chevron", 0.45)
                },
            );
        }
    }
}
