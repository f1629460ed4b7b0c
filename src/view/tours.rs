//! Raiders' routes. The interface numbers the stops, since it has the fonts.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::palette::{RAIDER, fade};
use super::{ActiveGame, middle};
use crate::field::Graph;
use crate::script::{Act, Route};
use crate::session::shown_plan;
use crate::sim::Owner;

/// A route is drawn this far to the right, in cells, so that the ways out and back are separate lines.
const LANE: f32 = 0.14;
/// A route is at its faintest after this many moves.
const HORIZON: f32 = 90.0;

pub(super) fn draw(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    let game = active.game();
    let graph = game.board();
    if let Some(route) = &active.tour {
        draw_route(&mut canvas, route, graph, RAIDER);
    }
    let Some((shown, plan)) = shown_plan(game) else { return };
    for (_, other) in game
        .raid()
        .plans()
        .filter(|&(owner, _)| owner != shown && matches!(owner, Owner::Raider(_)))
    {
        draw_route(&mut canvas, &other.route, graph, fade(RAIDER, 0.3));
    }
    let detour = active.route_preview.detour();
    draw_route(
        &mut canvas,
        &plan.route,
        graph,
        fade(RAIDER, if detour.is_some() { 0.45 } else { 1.0 }),
    );
    if let Some(detour) = detour {
        draw_route(&mut canvas, &detour.route, graph, RAIDER.lerp_to_gamma(Color32::WHITE, 0.55));
    }
}

fn draw_route(canvas: &mut Canvas, route: &Route, graph: &Graph, colour: Color32) {
    let mut pen = None;
    for (i, (from, step, _)) in route.walk().enumerate() {
        let colour = fade(colour, 1.0 - 0.4 * (i as f32 / HORIZON).min(1.0));
        let (from, to) = (middle(graph.cell(from)), middle(graph.cell(step.to)));
        let (ahead, length) = (to - from).normalize_and_length();
        match step.act {
            Act::Do(_) => pen = None,
            Act::Jump => {
                pen = None;
                for along in (1..(length * 2.5) as u32).map(|dot| dot as f32 / 2.5) {
                    canvas.disc(from + ahead * along + ahead.perp() * LANE, 0.05, colour);
                }
            }
            Act::Step => {
                let (start, end) = (from + ahead.perp() * LANE, to + ahead.perp() * LANE);
                let start = pen.replace(end).unwrap_or(start);
                canvas.line(start, end, 0.07, colour);
                // Count from the route's end, so that the arrows stay put as the raider advances.
                if (route.moves.len() - i).is_multiple_of(3) {
                    canvas.stamp(
                        start.midpoint(end),
                        Stamp {
                            angle: (end - start).to_angle(),
                            tint: colour,
                            ..Stamp::new("chevron", 0.42)
                        },
                    );
                }
            }
        }
    }
}
