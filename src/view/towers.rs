//! Towers: they drop into place, turn to their targets and recoil.

use std::f32::consts::FRAC_PI_4;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::palette::{GOLD, fade};
use super::{Happened, Stage, interpolate, middle, spot, turn_towards};
use crate::grid::Area;
use crate::level::TowerRules;
use crate::sim::{Event, TowerId};

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub angle: f32,
    /// 1 just after a shot, falling to 0.
    pub recoil: f32,
    /// 1 just after it is built, falling to 0.
    pub fresh: f32,
    pub level: u8,
    pub opacity: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { angle: -FRAC_PI_4, recoil: 0.0, fresh: 0.0, level: 0, opacity: 1.0 }
    }
}

pub(super) fn draw_tower(canvas: &mut Canvas, rules: &TowerRules, area: Area, pose: Pose) {
    let at = middle(area);
    let size = area.side as f32 * (1.0 + 0.25 * pose.fresh * pose.fresh);
    let base = Stamp {
        tint: fade(Color32::WHITE, pose.opacity),
        flash: pose.fresh * 0.4,
        ..Stamp::new(&rules.name, size)
    };
    if rules.weapon.is_none() {
        canvas.stamp(at, base);
        return;
    }
    canvas.stamp(at, Stamp { name: "plate", ..base });
    let kick = Vec2::from_angle(pose.angle) * 0.13 * pose.recoil;
    canvas.stamp(
        at - kick,
        Stamp { angle: pose.angle, size: size * (0.9 + 0.09 * f32::from(pose.level)), ..base },
    );
    for pip in 0..=pose.level {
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
    mut seen: Local<u64>,
    mut happened: MessageReader<Happened>,
    stage: Res<Stage>,
    time: Res<Time>,
) {
    if stage.is_new(&mut seen) {
        poses.clear();
    }
    for event in happened.read() {
        if let Event::Fired { tower, from, towards, .. } = **event
            && let Some(pose) = poses.get_mut(&tower)
        {
            (pose.angle, pose.recoil) =
                (turn_towards(pose.angle, spot(towards) - spot(from), 1.0), 1.0);
        }
    }
    let game = stage.game();
    let elapsed = stage.scale_time(time.delta_secs());
    for tower in game.towers() {
        let pose = poses.entry(tower.id).or_insert(Pose { fresh: 1.0, ..default() });
        if std::mem::replace(&mut pose.level, tower.level) != tower.level {
            pose.fresh = 1.0;
        }
        if let Some(target) = tower.target.and_then(|id| game.creep_position(id)) {
            let direction = interpolate(target, stage.session.between_ticks()) - middle(tower.area);
            pose.angle = turn_towards(pose.angle, direction, elapsed * 18.0);
        }
        draw_tower(&mut canvas, &game.rules()[tower.kind], tower.area, *pose);
        pose.recoil = (pose.recoil - elapsed * 5.0).max(0.0);
        pose.fresh = (pose.fresh - time.delta_secs() * 5.0).max(0.0);
    }
}
