//! Towers: they drop into place, turn to their targets and recoil.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::terrain::{draw_belt, travel};
use crate::grid::Area;
use crate::level::TowerRules;
use crate::session::Site;
use crate::sim::{Event, Simulation, Tower, TowerId};
use crate::view::canvas::{Canvas, SHADOW, Stamp};
use crate::view::idle::IdleTowers;
use crate::view::looks::{Recoil, TURRET_HEIGHT, TowerLook, TowerPictures, is_plain_wall};
use crate::view::palette::{AMBER, GOLD, RAIDER, fade, rgb};
use crate::view::{
    ActiveGame, GameChanged, GameEvent, Overlays, heading, interpolate, middle, spot, turn_towards,
};

/// A tower has room for this many marks of its level.
const MAX_PIPS: u8 = 7;
/// The tint of a tower that is idle or jammed.
const DIMMED: Color32 = Color32::from_gray(175);

#[derive(Clone, Copy)]
pub(in crate::view) struct Pose {
    angle: f32,
    /// 1 just after a shot, falling to 0.
    recoil: f32,
    /// 1 just after the tower is built or upgraded, falling to 0.
    fresh: f32,
    level: u8,
    tint: Color32,
    /// Whether the tower is washed out, as one that is only planned.
    is_plan: bool,
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            angle: -FRAC_PI_4,
            recoil: 0.0,
            fresh: 0.0,
            level: 0,
            tint: Color32::WHITE,
            is_plan: false,
        }
    }
}

/// How to draw a tower that has not been built yet.
#[derive(Clone, Copy)]
pub(in crate::view) enum Ghost {
    /// In its own colours, but half clear. It is the tower in hand.
    Preview,
    /// Washed out, and tinted with this colour.
    Plan(Color32),
}

pub(in crate::view) fn draw_ghost(
    canvas: &mut Canvas,
    site: Site,
    game: &Simulation,
    ghost: Ghost,
) {
    let rules = &game.rules()[site.kind];
    let facing = rules.faces().then(|| site.facing_in(game));
    let angle = facing.map_or(Pose::default().angle, |facing| heading(facing).to_angle());
    let (tint, is_plan) = match ghost {
        Ghost::Preview => (fade(Color32::WHITE, 0.75), false),
        Ghost::Plan(colour) => (colour, true),
    };
    match facing {
        Some(_) if rules.belt && is_plan => {
            canvas.stamp(middle(site.area), Stamp { angle, tint, ..Stamp::new("chevron", 0.9) });
        }
        Some(facing) if rules.belt => draw_belt(canvas, middle(site.area), facing, 0.25, 0.75),
        _ => draw_tower(canvas, rules, site.area, Pose { angle, tint, is_plan, ..default() }),
    }
}

/// Conveyors lie flat, so the routes are drawn over them.
pub(in crate::view) fn draw_belts(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    for tower in active.game().towers().filter(|tower| active.game().rules()[tower.kind].belt) {
        draw_belt(&mut canvas, middle(tower.area), tower.facing, travel(&active), 1.0);
    }
}

fn draw_tower(canvas: &mut Canvas, rules: &TowerRules, area: Area, pose: Pose) {
    let pictures = TowerPictures::of(rules, pose.level);
    let size = area.side as f32 * (1.03 + 0.12 * pose.fresh * pose.fresh);
    let at = middle(area) - Vec2::Y * 0.5 * pose.fresh * pose.fresh;
    let base = Stamp {
        tint: pose.tint,
        flash: if pose.is_plan { 0.2 } else { 0.15 * pose.fresh },
        dye: rules.dye().filter(|_| !pose.is_plan),
        ..Stamp::new(pictures.base, size)
    };
    let Some(turret) = pictures.turret else { return canvas.stamp(at, base) };
    canvas.stamp(at, base);

    let pivot = at - Vec2::Y * TURRET_HEIGHT * size;
    let (ahead, recoil) = (Vec2::from_angle(pose.angle), pose.recoil);
    let turret = Stamp { name: turret, angle: pose.angle, ..base };
    match &TowerLook::of(rules).recoil {
        Recoil::Swing { arm } => {
            let swing = PI * (1.0 - (1.6 * recoil).min(1.0));
            draw_raised(canvas, pivot, turret);
            let size = turret.size * (1.0 + 0.3 * recoil);
            draw_raised(
                canvas,
                pivot,
                Stamp { name: arm, angle: pose.angle + swing, size, ..turret },
            );
        }
        Recoil::Thrust => {
            let head = pivot + ahead * 1.1 * recoil;
            canvas.line(pivot, head, 0.2, fade(rgb(rules.colour), recoil * 4.0));
            draw_raised(canvas, head, turret);
        }
        Recoil::Spin => {
            let size = turret.size * (1.0 + 0.45 * recoil);
            draw_raised(canvas, pivot, Stamp { size, angle: FRAC_PI_2 * recoil, ..turret });
        }
        Recoil::Still => canvas.stamp(pivot, Stamp { angle: 0.0, ..turret }),
        Recoil::Kick => {
            let stretch = vec2(1.0 - 0.14 * recoil, 1.0 + 0.08 * recoil);
            draw_raised(canvas, pivot - ahead * 0.1 * size * recoil, Stamp { stretch, ..turret });
        }
    }
}

/// Draws a picture that turns over its shadow and a darker copy, which give it thickness.
fn draw_raised(canvas: &mut Canvas, at: Vec2, stamp: Stamp) {
    if stamp.tint.is_opaque() {
        canvas.stamp(at + vec2(0.05, 0.09) * stamp.size, Stamp { tint: SHADOW, ..stamp });
        let side = Stamp { tint: Color32::from_gray(95), ..stamp };
        canvas.stamp(at + Vec2::Y * 0.04 * stamp.size, side);
    }
    canvas.stamp(at, stamp);
}

/// The signs on a tower: that it is boosted, jammed or idle, and its level if its pictures cannot show that.
fn draw_signs(canvas: &mut Canvas, tower: &Tower, rules: &TowerRules, is_idle: bool) {
    let (at, side) = (middle(tower.area), tower.area.side as f32);
    if tower.boost > 0 && rules.hits().is_some() {
        let arrow = Stamp { angle: -FRAC_PI_2, tint: GOLD, ..Stamp::new("chevron", 0.24 * side) };
        canvas.badge(at + vec2(0.34, 0.33) * side, arrow);
    }
    let corner = at + vec2(0.3, -0.32) * side;
    if tower.jammed > 0 {
        canvas.badge(corner, Stamp { tint: RAIDER, ..Stamp::new("pause", 0.3 * side) });
    } else if is_idle {
        canvas.badge(corner, Stamp { tint: AMBER, ..Stamp::new("idle", 0.3 * side) });
    }
    if rules.levels.len() > TowerPictures::STAGES {
        for pip in 0..=rules.rank(tower.level).min(MAX_PIPS - 1) {
            canvas.disc(at + vec2(-0.36 + 0.095 * f32::from(pip), 0.4) * side, 0.034 * side, GOLD);
        }
    }
}

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    mut poses: Local<HashMap<TowerId, Pose>>,
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<GameEvent>,
    idle: Res<IdleTowers>,
    (active, overlays, time): (Res<ActiveGame>, Res<Overlays>, Res<Time>),
) {
    let is_new = changes.read().last().is_some();
    if is_new {
        poses.clear();
    }
    for event in events.read() {
        if let Event::Fired { tower, from, towards, .. } = **event
            && let Some(pose) = poses.get_mut(&tower)
        {
            pose.angle = turn_towards(pose.angle, spot(towards) - spot(from), 1.0);
            pose.recoil = 1.0;
        }
    }
    let game = active.game();
    let elapsed = active.scale_time(time.delta_secs());
    // The board's shader draws walls, unless they have a colour of their own.
    let has_picture =
        |rules: &TowerRules| !rules.belt && (!is_plain_wall(rules) || rules.dye().is_some());
    let mut towers =
        Vec::from_iter(game.towers().filter(|tower| has_picture(&game.rules()[tower.kind])));
    towers.sort_by_key(|tower| tower.area.corner.y);
    for tower in towers {
        let rules = &game.rules()[tower.kind];
        let pose = poses.entry(tower.id).or_insert(Pose { fresh: 1.0, ..default() });
        if rules.faces() {
            pose.angle = turn_towards(pose.angle, heading(tower.facing), time.delta_secs() * 18.0);
        }
        if pose.level != tower.level {
            pose.level = tower.level;
            pose.fresh = 1.0;
        }
        if let Some(target) = tower.target.and_then(|id| game.creep_position(id)) {
            let direction =
                interpolate(target, active.session.between_ticks()) - middle(tower.area);
            pose.angle = turn_towards(pose.angle, direction, elapsed * 18.0);
        }
        if is_new || overlays.is_calm {
            pose.fresh = 0.0;
            pose.recoil = 0.0;
        }
        let is_idle = idle.contains(tower.id);
        pose.tint = if is_idle || tower.jammed > 0 { DIMMED } else { Color32::WHITE };
        draw_tower(&mut canvas, rules, tower.area, *pose);
        draw_signs(&mut canvas, tower, rules, is_idle);
        pose.recoil =
            (pose.recoil - elapsed * if rules.flight().is_some() { 5.0 } else { 1.8 }).max(0.0);
        pose.fresh = (pose.fresh - time.delta_secs() * 5.0).max(0.0);
    }
}
