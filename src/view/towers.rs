//! Towers: they drop into place, turn to their targets and recoil.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::looks::{Recoil, TowerLook};
use super::palette::{GOLD, RAIDER, fade, rgb};
use super::terrain::{draw_belt, travel};
use super::{
    ActiveGame, GameChanged, GameEvent, Overlays, heading, interpolate, middle, spot, turn_towards,
};
use crate::grid::Area;
use crate::level::TowerRules;
use crate::session::Site;
use crate::sim::{Event, Simulation, TowerId};

/// A tower has room for this many marks of its level.
const MOST_PIPS: u8 = 7;

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub angle: f32,
    /// 1 just after a shot, falling to 0.
    pub recoil: f32,
    /// 1 just after the tower is built or upgraded, falling to 0.
    pub fresh: f32,
    pub level: u8,
    pub opacity: f32,
    /// The boost that the tower is getting, in per cent.
    pub boost: u8,
}

impl Default for Pose {
    fn default() -> Self {
        Self { angle: -FRAC_PI_4, recoil: 0.0, fresh: 0.0, level: 0, opacity: 1.0, boost: 0 }
    }
}

/// Draws a tower that has not been built yet.
pub(super) fn draw_ghost(canvas: &mut Canvas, site: Site, game: &Simulation, opacity: f32) {
    let rules = &game.rules()[site.kind];
    let facing = rules.faces().then(|| site.facing_in(game));
    match facing {
        Some(facing) if rules.belt => draw_belt(canvas, middle(site.area), facing, 0.25, opacity),
        _ => {
            let angle = facing.map_or(Pose::default().angle, |facing| heading(facing).to_angle());
            draw_tower(canvas, rules, site.area, Pose { angle, opacity, ..default() });
        }
    }
}

/// Conveyors lie flat, so the routes are drawn over them.
pub(super) fn draw_belts(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    for tower in active.game().towers().filter(|tower| active.game().rules()[tower.kind].belt) {
        draw_belt(&mut canvas, middle(tower.area), tower.facing, travel(&active), 1.0);
    }
}

fn draw_tower(canvas: &mut Canvas, rules: &TowerRules, area: Area, pose: Pose) {
    let at = middle(area);
    let size = area.side as f32 * (1.0 + 0.25 * pose.fresh * pose.fresh);
    let base = Stamp {
        tint: fade(Color32::WHITE, pose.opacity),
        flash: pose.fresh * 0.4,
        dye: rules.dye(),
        ..Stamp::new(&rules.picture, size)
    };
    if !rules.is_armed() {
        canvas.stamp(at, base);
        return;
    }
    canvas.stamp(at, Stamp { name: "plate", ..base });
    let (ahead, recoil) = (Vec2::from_angle(pose.angle), pose.recoil);
    let turret = Stamp {
        angle: pose.angle,
        size: size * (0.9 + 0.09 * f32::from(rules.rank(pose.level).min(3))),
        ..base
    };
    match &TowerLook::of(rules).recoil {
        Recoil::Swing { arm } => {
            let swing = PI * (1.0 - (1.6 * recoil).min(1.0));
            canvas.stamp(at, turret);
            canvas.stamp(
                at,
                Stamp {
                    name: arm,
                    angle: pose.angle + swing,
                    size: turret.size * (1.0 + 0.3 * recoil),
                    ..turret
                },
            );
        }
        Recoil::Thrust => {
            let head = at + ahead * 1.1 * recoil;
            canvas.line(at, head, 0.16 * recoil, fade(rgb(rules.colour), recoil * 4.0));
            canvas.stamp(head, turret);
        }
        Recoil::Spin => canvas.stamp(
            at,
            Stamp {
                size: turret.size * (1.0 + 0.45 * recoil),
                flash: 0.6 * recoil,
                angle: FRAC_PI_2 * recoil,
                ..turret
            },
        ),
        Recoil::Still => canvas.stamp(at, Stamp { angle: 0.0, ..turret }),
        Recoil::Kick => canvas.stamp(at - ahead * 0.13 * recoil, turret),
    }
    if pose.boost > 0 {
        canvas.stamp(
            at + vec2(0.34, 0.33) * size,
            Stamp { angle: -FRAC_PI_2, tint: GOLD, ..Stamp::new("chevron", 0.26 * size) },
        );
    }
    let rank = rules.rank(pose.level);
    if rank != pose.level {
        canvas.stamp(
            at + vec2(-0.33, -0.33) * size,
            Stamp { tint: GOLD, ..Stamp::new("star", 0.24 * size) },
        );
    }
    for pip in 0..=rank.min(MOST_PIPS - 1) {
        canvas.disc(
            at + vec2(-0.36 + 0.095 * f32::from(pip), 0.355) * size,
            0.034 * size,
            fade(GOLD, pose.opacity),
        );
    }
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    mut poses: Local<HashMap<TowerId, Pose>>,
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<GameEvent>,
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
    for tower in game.towers().filter(|tower| !game.rules()[tower.kind].belt) {
        let rules = &game.rules()[tower.kind];
        let pose = poses.entry(tower.id).or_insert(Pose { fresh: 1.0, ..default() });
        pose.boost = if rules.hits().is_some() { tower.boost } else { 0 };
        if rules.faces() {
            pose.angle = turn_towards(pose.angle, heading(tower.facing), time.delta_secs() * 18.0);
        }
        if std::mem::replace(&mut pose.level, tower.level) != tower.level {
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
        pose.opacity = if tower.jammed > 0 { 0.45 } else { 1.0 };
        draw_tower(&mut canvas, rules, tower.area, *pose);
        if tower.jammed > 0 {
            canvas.stamp(
                middle(tower.area),
                Stamp { tint: RAIDER, ..Stamp::new("pause", 0.5 * tower.area.side as f32) },
            );
        }
        pose.recoil =
            (pose.recoil - elapsed * if rules.flight().is_some() { 5.0 } else { 1.8 }).max(0.0);
        pose.fresh = (pose.fresh - time.delta_secs() * 5.0).max(0.0);
    }
}
