//! What the player is pointing at and planning: ranges, outlines and towers that are not there yet.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::Canvas;
use super::palette::{ALLOWED, AMBER, CREEP, TEXT, fade, rgb};
use super::towers::{Pose, draw_tower};
use super::{Stage, middle};
use crate::grid::{Area, Cell};
use crate::level::WeaponLevel;
use crate::session::Site;
use crate::sim::Refusal;

/// The interface writes this, and the view draws it.
#[derive(Resource, Default)]
pub struct Marks {
    /// A cell of the selected tower.
    pub selected: Option<Cell>,
    pub hovered: Option<Cell>,
    /// Builds that wait for creeps to pass.
    pub ghosts: Vec<Site>,
    /// Builds that the level suggests.
    pub suggestions: Vec<Site>,
    /// Whether the whole field is shown, as contours and arrows.
    pub field: bool,
}

pub(super) fn draw_under(
    mut canvas: ResMut<Canvas>,
    stage: Res<Stage>,
    marks: Res<Marks>,
    time: Res<Time>,
) {
    let game = stage.game();
    let pulse = 0.5 + 0.2 * (time.elapsed_secs() * 4.0).sin();
    let pencilled = marks.suggestions.iter().map(|site| (site, TEXT));
    for (site, colour) in pencilled.chain(marks.ghosts.iter().map(|site| (site, AMBER))) {
        draw_tower(
            &mut canvas,
            &game.rules()[site.kind],
            site.area,
            Pose { opacity: pulse * 0.7, ..default() },
        );
        outline(&mut canvas, site.area, fade(colour, pulse + 0.1));
    }
}

pub(super) fn draw_over(mut canvas: ResMut<Canvas>, stage: Res<Stage>, marks: Res<Marks>) {
    let game = stage.game();
    let hovered = marks.hovered.filter(|&cell| {
        marks
            .selected
            .and_then(|at| game.tower_at(at))
            .is_none_or(|tower| !tower.area.contains(cell))
    });
    for (cell, strength) in [(hovered, 0.55), (marks.selected, 1.0)] {
        let Some(tower) = cell.and_then(|cell| game.tower_at(cell)) else { continue };
        let rules = &game.rules()[tower.kind];
        range(
            &mut canvas,
            tower.area,
            rules.at_level(tower.level),
            fade(rgb(rules.colour), strength),
        );
        outline(&mut canvas, tower.area, fade(TEXT, strength));
    }

    let verdicts = stage.forecast.verdicts();
    for (i, &(site, verdict)) in verdicts.iter().enumerate() {
        let rules = &game.rules()[site.kind];
        let colour = match verdict {
            Ok(()) => ALLOWED,
            Err(Refusal::Occupied) => AMBER,
            Err(_) => CREEP,
        };
        if i + 1 == verdicts.len() {
            range(&mut canvas, site.area, rules.at_level(0), colour);
        }
        let at = middle(site.area);
        draw_tower(&mut canvas, rules, site.area, Pose { opacity: 0.7, ..default() });
        outline(&mut canvas, site.area, colour);
        if colour == CREEP {
            // A cross, so that a refusal does not rest on colour alone.
            let arm = site.area.side as f32 * 0.27;
            canvas.line(at - arm, at + arm, 0.12, CREEP);
            canvas.line(at + vec2(arm, -arm), at + vec2(-arm, arm), 0.12, CREEP);
        }
    }
}

fn outline(canvas: &mut Canvas, area: Area, colour: Color32) {
    let width = (1.5 * canvas.pixel).max(0.05);
    canvas.tile(middle(area), area.side as f32 - 0.06, width, colour);
}

fn range(canvas: &mut Canvas, area: Area, weapon: Option<&WeaponLevel>, colour: Color32) {
    if let Some(weapon) = weapon {
        canvas.disc(middle(area), weapon.range.cells(), fade(colour, 0.16));
        canvas.ring(middle(area), weapon.range.cells(), 0.04, fade(colour, 0.75));
    }
}
