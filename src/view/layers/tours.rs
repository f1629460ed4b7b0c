//! Raiders' routes. The interface numbers the stops, since it has the fonts.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::field::Graph;
use crate::grid::Cell;
use crate::script::{Act, Route};
use crate::session::shown_plan;
use crate::sim::Owner;
use crate::view::canvas::{Canvas, Stamp};
use crate::view::palette::{BACKDROP, RAIDER, fade};
use crate::view::{ActiveGame, Overlays, middle};

/// How many legs of a tour are bold. A leg is the way to one stop, or to the exit.
pub const BOLD_LEGS: usize = 3;
/// A route is drawn this far to the right, in cells, so that the ways out and back are separate lines.
const LANE: f32 = 0.14;

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Faint,
    Bold,
    /// The leg whose stop is pointed at.
    Lit,
}

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
) {
    let game = active.game();
    let graph = game.board();
    if let Some(route) = &active.tour {
        draw_legs(&mut canvas, route, graph, Weight::Bold, &|_| true);
    }
    let Some((shown, plan)) = shown_plan(game) else { return };
    for (owner, other) in game.raid().plans() {
        if owner != shown && matches!(owner, Owner::Raider(_)) {
            draw_legs(&mut canvas, &other.route, graph, Weight::Faint, &|leg| leg == 0);
        }
    }
    if let Some(detour) = active.route_preview.detour() {
        // The whole of a changed tour is bold, since the change may lie anywhere along it.
        draw_legs(&mut canvas, &plan.route, graph, Weight::Faint, &|_| true);
        return draw_legs(&mut canvas, &detour.route, graph, Weight::Bold, &|_| true);
    }
    let route = &plan.route;
    if game.level().is_arena() && matches!(shown, Owner::Party(_)) {
        // No raider may ever be sent.
        return draw_legs(&mut canvas, route, graph, Weight::Faint, &|_| true);
    }
    let stops = route.stops().map(|stop| graph.cell(stop.at));
    let ends: Vec<Cell> = stops.chain([graph.cell(route.end())]).collect();
    let is_lit = |leg: usize| Some(ends[leg]) == overlays.pointed;
    draw_legs(&mut canvas, route, graph, Weight::Faint, &|leg| leg >= BOLD_LEGS);
    draw_legs(&mut canvas, route, graph, Weight::Bold, &|leg| leg < BOLD_LEGS);
    draw_legs(&mut canvas, route, graph, Weight::Lit, &is_lit);
}

fn draw_legs(
    canvas: &mut Canvas,
    route: &Route,
    graph: &Graph,
    weight: Weight,
    is_drawn: &dyn Fn(usize) -> bool,
) {
    let (width, colour) = match weight {
        Weight::Faint => (0.05, fade(RAIDER, 0.68)),
        Weight::Bold => (0.11, RAIDER),
        Weight::Lit => (0.16, Color32::WHITE),
    };
    if weight != Weight::Faint {
        trace(canvas, route, graph, (width + 0.09, BACKDROP), is_drawn);
    }
    trace(canvas, route, graph, (width, colour), is_drawn);
}

fn trace(
    canvas: &mut Canvas,
    route: &Route,
    graph: &Graph,
    (width, colour): (f32, Color32),
    is_drawn: &dyn Fn(usize) -> bool,
) {
    let (mut pen, mut leg) = (None, 0);
    for (i, (from, step, _)) in route.walk().enumerate() {
        let (from, to) = (middle(graph.cell(from)), middle(graph.cell(step.to)));
        let (ahead, length) = (to - from).normalize_and_length();
        match step.act {
            Act::Do(_) => {
                pen = None;
                leg += 1;
            }
            _ if !is_drawn(leg) => {}
            Act::Jump => {
                pen = None;
                for along in (1..(length * 2.5) as u32).map(|dot| dot as f32 / 2.5) {
                    canvas.disc(
                        from + ahead * along + ahead.perp() * LANE,
                        0.02 + width / 2.0,
                        colour,
                    );
                }
            }
            Act::Step => {
                let end = to + ahead.perp() * LANE;
                let start = pen.replace(end).unwrap_or(from + ahead.perp() * LANE);
                canvas.line(start, end, width, colour);
                // Count from the route's end, so that the arrows stay put as the raider advances.
                if colour.is_opaque() && (route.moves.len() - i).is_multiple_of(3) {
                    let arrow = Stamp::new("chevron", 0.45 + 1.6 * width);
                    let angle = (end - start).to_angle();
                    canvas.stamp(start.midpoint(end), Stamp { angle, tint: colour, ..arrow });
                }
            }
        }
    }
}
