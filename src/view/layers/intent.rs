//! What the player is pointing at and planning: ranges, outlines and towers that are not there yet.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::creeps::Figure;
use super::towers::{Ghost, draw_ghost};
use crate::grid::{Area, Cell, Facing};
use crate::level::TowerRules;
use crate::session::{HintedTower, Landing, Site, landings};
use crate::sim::{Refusal, Simulation};
use crate::view::canvas::{Canvas, Stamp};
use crate::view::palette::{ALLOWED, AMBER, BACKDROP, CREEP, GOLD, TEXT, fade, rgb};
use crate::view::{ActiveGame, DecorClock, Overlays, heading, middle, spot};
use crate::weapons::{Behaviour, Reach, Strip};

pub(in crate::view) fn draw_under(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
    decor: Res<DecorClock>,
) {
    let game = active.game();
    let pulse = 0.75 + 0.15 * (decor.seconds() * 4.0).sin();
    let steps =
        overlays.hinted_route.array_windows().map(|&[from, to]| (from.middle(), to.middle()));
    // A longer step is a jump by teleporter, or the start of another route.
    for (from, to) in steps.filter(|(from, to)| from.distance(*to) < 1.5) {
        canvas.line(from, to, 0.08, GOLD);
    }
    for &site in &overlays.suggestions {
        draw_plan(&mut canvas, site, game, "hammer", fade(TEXT, pulse));
    }
    for &site in &overlays.ghosts {
        draw_plan(&mut canvas, site, game, "hourglass", fade(AMBER, pulse));
    }
}

/// A tower that is not there: a faint picture within a dashed line, with a symbol that says why.
fn draw_plan(canvas: &mut Canvas, site: Site, game: &Simulation, symbol: &str, colour: Color32) {
    let (at, side) = (middle(site.area), site.area.side as f32);
    canvas.tile(at, side - 0.06, 0.0, fade(BACKDROP, 0.45));
    draw_ghost(canvas, site, game, Ghost::Plan(fade(colour, 0.8)));
    let (half, dashes) = (side / 2.0 - 0.05, 3 * site.area.side);
    for along in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        for dash in 0..dashes {
            let share = (2 * dash + 1) as f32 / dashes as f32 - 1.0;
            let centre = at + (along.perp() + along * share) * half;
            canvas.line(centre - along * 0.07, centre + along * 0.07, 0.06, colour);
        }
    }
    let badge = Stamp { tint: colour.to_opaque(), ..Stamp::new(symbol, 0.26 + 0.14 * side) };
    canvas.badge(at + Vec2::splat(half - 0.4 * badge.size), badge);
}

pub(in crate::view) fn draw_over(
    mut canvas: ResMut<Canvas>,
    active: Res<ActiveGame>,
    overlays: Res<Overlays>,
) {
    for &area in &overlays.changing {
        outline(&mut canvas, area, AMBER);
    }
    let game = active.game();
    for &hinted in &overlays.hinted_towers {
        draw_changes(&mut canvas, hinted, game);
    }
    let hovered = overlays.hovered.filter(|&cell| {
        overlays
            .selected
            .and_then(|at| game.tower_at(at))
            .is_none_or(|tower| !tower.area.contains(cell))
    });
    for (cell, strength) in [(hovered, 0.55), (overlays.selected, 1.0)] {
        let Some(tower) = cell.and_then(|cell| game.tower_at(cell)) else { continue };
        let rules = &game.rules()[tower.kind];
        let colour = fade(rgb(rules.colour), strength);
        reach(&mut canvas, rules, tower.level, (tower.area, tower.facing), colour);
        if overlays.aiming
            && cell == overlays.selected
            && let Some(range) = tower.weapon(game.rules()).and_then(Behaviour::aiming_range)
        {
            canvas.ring(middle(tower.area), range.cells(), 0.06, colour);
            if let Some(cell) =
                overlays.hovered.filter(|&cell| game.level().map.size().contains(cell))
            {
                trajectory(
                    &mut canvas,
                    tower.area,
                    cell,
                    if game.can_aim(tower, cell) { ALLOWED } else { CREEP },
                );
            }
        } else if let Some(spot) = tower.spot {
            trajectory(&mut canvas, tower.area, spot, colour);
        }
        let aimed_at = overlays.hovered.filter(|&at| overlays.aiming && game.can_aim(tower, at));
        if cell == overlays.selected {
            draw_landings(&mut canvas, game, &landings(game, tower, aimed_at.or(tower.spot)));
        }
        outline(&mut canvas, tower.area, fade(TEXT, strength));
    }

    let verdicts = active.route_preview.verdicts();
    if let Some(cell) = overlays.cursor.filter(|_| verdicts.is_empty()) {
        canvas.tile(middle(cell), 1.0, 0.12, TEXT);
    }
    for (i, &(site, verdict)) in verdicts.iter().enumerate() {
        let rules = &game.rules()[site.kind];
        let colour = match verdict {
            Ok(()) => ALLOWED,
            Err(Refusal::Occupied) => AMBER,
            Err(_) => CREEP,
        };
        if i + 1 == verdicts.len() {
            let facing = if rules.faces() { site.facing_in(game) } else { Facing::East };
            reach(&mut canvas, rules, 0, (site.area, facing), colour);
        }
        let at = middle(site.area);
        draw_ghost(&mut canvas, site, game, Ghost::Preview);
        outline(&mut canvas, site.area, colour);
        if colour == CREEP {
            // Draw a cross, so that colour is not the only sign of a refusal.
            let arm = site.area.side as f32 * 0.27;
            canvas.line(at - arm, at + arm, 0.12, CREEP);
            canvas.line(at + vec2(arm, -arm), at + vec2(-arm, arm), 0.12, CREEP);
        }
    }
}

/// An arrow for each upgrade that a hint has in mind, and the throw that it wants of a catapult.
fn draw_changes(canvas: &mut Canvas, hinted: HintedTower, game: &Simulation) {
    let area: Area = hinted.site.area;
    let upgrades: usize = hinted.changes(game).iter().filter(|change| change.is_upgrade()).count();
    if hinted.tower(game).is_some() {
        outline(canvas, area, GOLD);
    }
    for number in 0..upgrades.min(4) {
        let arrow =
            Stamp { tint: GOLD, angle: Vec2::NEG_Y.to_angle(), ..Stamp::new("chevron", 0.6) };
        let corner: Vec2 = middle(area) - Vec2::splat(area.side as f32 / 2.0 - 0.3);
        canvas.badge(corner + Vec2::X * 0.6 * number as f32, arrow);
    }
    if let Some(spot) = hinted.spot {
        trajectory(canvas, area, spot, GOLD);
    }
}

/// A small picture of each kind where it will come down. Those that share a cell stand side by side.
fn draw_landings(canvas: &mut Canvas, game: &Simulation, landings: &[Landing]) {
    const SIZE: f32 = 0.62;
    for (index, landing) in landings.iter().enumerate() {
        let sharing = |others: &[Landing]| {
            others.iter().filter(|other| other.at == landing.at).count() as f32
        };
        let shift = sharing(&landings[..index]) - (sharing(landings) - 1.0) / 2.0;
        let at = middle(landing.at) + Vec2::X * shift * SIZE * 0.8;
        canvas.disc(at, SIZE * 0.56, fade(BACKDROP, 0.85));
        canvas.ring(at, SIZE * 0.56, 0.04, if landing.is_short { AMBER } else { ALLOWED });
        let figure = Figure::walking(&game.rules()[landing.kind], 0.0, false, canvas.pixel);
        canvas.stamp(at, Stamp { size: SIZE, ..figure.stamp });
    }
}

fn outline(canvas: &mut Canvas, area: Area, colour: Color32) {
    let width = (1.5 * canvas.pixel).max(0.05);
    canvas.tile(middle(area), area.side as f32 - 0.06, width, colour);
}

/// Where a tower acts: a circle round it, a strip in front, or the cells that touch it.
fn reach(
    canvas: &mut Canvas,
    rules: &TowerRules,
    level: u8,
    (area, facing): (Area, Facing),
    colour: Color32,
) {
    match rules.weapon(level).map(Behaviour::reach) {
        None => {}
        Some(Reach::Circle { radius }) => {
            canvas.disc(middle(area), radius.cells(), fade(colour, 0.16));
            canvas.ring(middle(area), radius.cells(), 0.04, fade(colour, 0.75));
        }
        Some(Reach::Strip { length }) => {
            let strip = Strip::in_front_of(area, facing, length);
            let (start, end, ahead) = (spot(strip.start), spot(strip.end()), heading(facing));
            for side in [-1.0, 1.0].map(|side| ahead.perp() * side * strip.half_width.cells()) {
                canvas.line(start + side, end + side, 0.04, fade(colour, 0.75));
                canvas.line(end + side, end, 0.04, fade(colour, 0.75));
            }
            for along in 0..length.cells() as u32 {
                let arrow =
                    Stamp { angle: ahead.to_angle(), tint: colour, ..Stamp::new("chevron", 0.7) };
                canvas.stamp(start + ahead * (along as f32 + 0.5), arrow);
            }
        }
        Some(Reach::Neighbours) => {
            canvas.tile(middle(area), area.grown().side as f32, 0.04, fade(colour, 0.75));
        }
    }
}

/// A dotted arc from a catapult to a spot.
fn trajectory(canvas: &mut Canvas, area: Area, to: Cell, colour: Color32) {
    for share in (2..14).map(|dot| dot as f32 / 14.0) {
        canvas.disc(
            middle(area).lerp(middle(to), share) - Vec2::Y * 5.0 * share * (1.0 - share),
            0.07,
            colour,
        );
    }
    canvas.stamp(middle(to), Stamp { tint: colour, ..Stamp::new("target", 0.9) });
}
