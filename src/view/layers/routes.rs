//! Spawns, exits, and the routes between them.

use bevy::prelude::*;

use crate::session::{RouteStep, flight_paths};
use crate::view::canvas::{Canvas, Stamp};
use crate::view::palette::{ALLOWED, BACKDROP, CREEP, ROUTE, destination_colour, fade};
use crate::view::{ActiveGame, DecorClock, middle};

/// The distance between the dots of a route, in cells.
const SPACING: f32 = 0.5;
/// A spawn or an exit is never drawn smaller than this, in logical pixels.
const MIN_GATE: f32 = 5.0;

pub(in crate::view) fn draw_gates(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    decor: Res<DecorClock>,
) {
    let (level, fields) = (active.game().level(), active.game().fields());
    let beat = (decor.seconds() * 3.0).sin();
    let size = (MIN_GATE * canvas.pixel).max(1.1);
    for lanes in level.lanes.chunk_by(|a, b| a.spawn == b.spawn) {
        let (lane, spawn) = (lanes[0], lanes[0].spawn);
        let heading = lane
            .field(fields)
            .arrow(lane.start(fields.board()))
            .and_then(|arrow| arrow.direction());
        let ahead = heading.map_or(Vec2::X, |direction| {
            (middle(spawn.step(direction)) - middle(spawn)).normalize()
        });
        canvas.stamp(middle(spawn), Stamp::new("spawn", size));
        canvas.glow(middle(spawn), 2.2 * size, fade(CREEP, 0.45 + 0.05 * beat));
        canvas.stamp(
            middle(spawn) + ahead * 0.05 * beat,
            Stamp { angle: ahead.to_angle(), tint: CREEP, ..Stamp::new("chevron", 0.55) },
        );
    }
    for &exit in level.map.exits() {
        let colour = level.destination_at(exit).map_or(ROUTE, destination_colour);
        canvas.glow(middle(exit), 2.2 * size, fade(colour, 0.5));
        canvas.stamp(middle(exit), Stamp { tint: colour, ..Stamp::new("exit", size) });
    }
}

pub(in crate::view) fn draw_routes(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    decor: Res<DecorClock>,
) {
    draw_flight_paths(&mut canvas, &active);
    let drift = decor.seconds() * 0.8;
    let (routes, preview) = (active.route_preview.routes(), active.route_preview.preview());
    let preview = preview.filter(|&preview| preview != routes);
    let strength = if preview.is_some() { 0.5 } else { 1.0 };
    let radius = canvas.pixel.max(0.068);
    if canvas.pixel > SPACING / 3.0 {
        // When zoomed far out, the moving dots would run together, so draw a still dot every few pixels.
        let stride = (4.0 * radius).ceil() as usize;
        for step in routes.steps.iter().step_by(stride) {
            canvas.disc(
                middle(step.to),
                radius,
                fade(destination_colour(step.destination), strength),
            );
        }
        for step in preview.iter().flat_map(|preview| preview.steps.iter().step_by(stride)) {
            canvas.disc(middle(step.to), radius, ALLOWED);
        }
        return;
    }
    for step in routes.steps.iter().filter(|step| !step.is_jump) {
        let (colour, aside) = (destination_colour(step.destination), aside(step));
        for (at, _) in beads(step, drift) {
            canvas.disc(at + aside, radius + 0.035, fade(BACKDROP, 0.6 * strength));
            canvas.disc(at + aside, radius, fade(colour, strength));
        }
    }
    for step in preview.iter().flat_map(|preview| &preview.steps).filter(|step| !step.is_jump) {
        for (at, ahead) in beads(step, drift) {
            canvas.line(at - ahead * 0.1, at + ahead * 0.1, 0.16, fade(BACKDROP, 0.6));
            canvas.line(at - ahead * 0.1, at + ahead * 0.1, 0.085, ALLOWED);
        }
    }
}

/// Routes to different destinations are drawn a little apart, so that both show where they share cells.
fn aside(step: &RouteStep) -> Vec2 {
    Vec2::splat([0.0, 0.16, -0.16, 0.3][step.destination.index() % 4])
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
    let (next, is_flying) =
        (game.waves().begun(), game.creeps().any(|(.., locomotion)| locomotion.is_flying()));
    // Those on the board are most likely from the latest two waves, or from an event.
    let waves = (next.saturating_sub(if is_flying { 2 } else { 0 })..=next)
        .filter_map(|index| level.wave(index));
    let cued = level.cues.iter().filter(|_| is_flying).flat_map(|cue| &cue.wave);
    for (spawn, goal) in flight_paths(level, waves.chain(cued).flat_map(|wave| &wave.groups)) {
        let from = middle(spawn);
        let (ahead, length) = (middle(goal) - from).normalize_and_length();
        for along in (2..length as u32).step_by((12.0 * canvas.pixel).max(2.0) as usize) {
            canvas.stamp(
                from + ahead * along as f32,
                Stamp {
                    angle: ahead.to_angle(),
                    tint: fade(CREEP, 0.85),
                    ..Stamp::new("chevron", 0.5)
                },
            );
        }
    }
}
