//! What is shown on and around a creep: its crown, its loot, its health and what hinders it.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::figure::Figure;
use crate::sim::{Creep, Locomotion, Owner, Simulation, Tumble};
use crate::view::canvas::{Canvas, Stamp};
use crate::view::looks::CreepLook;
use crate::view::palette::{
    ALLOWED, AMBER, BACKDROP, CREEP, GOLD, PADS, TEXT, destination_colour, fade,
};
use crate::view::{PAD_PICTURES, spot};

/// Where a creep shows its active teleporter colour, relative to its place.
const BADGE: Vec2 = Vec2::new(0.36, 0.24);

/// A creep as it is being drawn.
pub(super) struct Drawn<'a> {
    pub creep: &'a Creep,
    pub locomotion: &'a Locomotion,
    pub at: Vec2,
    pub figure: Figure,
    /// Whether the creep is one of so many that a bar and a badge on each would hide them all.
    pub is_in_crowd: bool,
}

/// `clock` is in seconds, and stands still if motion is reduced.
pub(super) fn draw(canvas: &mut Canvas, drawn: &Drawn, game: &Simulation, clock: f32) {
    let &Drawn { creep, locomotion, at, figure, is_in_crowd } = drawn;
    let (rules, size) = (&game.rules()[creep.kind], figure.stamp.size);
    let head = figure.place(at, CreepLook::of(rules).head());
    if rules.is_boss() {
        let crown = Stamp { angle: figure.stamp.angle, ..Stamp::new("crown", 0.4 * size) };
        canvas.stamp(head - Vec2::Y * 0.1 * size, crown);
    }
    if let Some(healing) = &rules.heals {
        let beat = (clock + 0.6).fract();
        let colour = fade(ALLOWED, 0.5 * (1.0 - beat));
        canvas.ring(at, healing.range.cells() * beat.sqrt(), 0.04, colour);
    }
    if locomotion.is_waiting() {
        canvas.badge(head + vec2(0.3, -0.3), Stamp { tint: AMBER, ..Stamp::new("puzzled", 0.45) });
    }
    if creep.stun > 0 {
        canvas.stamp(head, Stamp { angle: clock * 5.0, ..Stamp::new("stars", size * 0.8) });
    }
    let resistance = 1.0 - creep.susceptibility(game.rules()) as f32 / 100.0;
    if resistance > 0.0 {
        canvas.ring(
            figure.place(at, Vec2::ZERO),
            size * 0.5,
            0.05,
            fade(TEXT, 0.3 + 0.7 * resistance),
        );
    }
    if is_in_crowd {
        return;
    }
    if let Some(destination) = locomotion.destination().filter(|_| game.fields().len() > 1) {
        let badge = at + BADGE * vec2(-1.0, 1.0);
        canvas.disc(badge, 0.15, BACKDROP);
        canvas.disc(badge, 0.1, destination_colour(destination));
    }
    if game.board().pads().len() > 0
        && let Some(colour) = locomotion.colour(game.board()).map(usize::from)
    {
        canvas.stamp(
            at + BADGE,
            Stamp { tint: PADS[colour], ..Stamp::new(PAD_PICTURES[colour], 0.5) },
        );
    }
    if let Some(plan) = game.raid().plan(Owner::Raider(creep.id)) {
        if let Some((objective, script)) = plan.working.zip(game.level().script.as_ref()) {
            let whole = script.objectives[objective].work(rules.speed.0);
            let done = 1.0 - plan.work_left.cells() / whole.cells();
            draw_bar(canvas, at + Vec2::Y * 0.6, 0.4, done, GOLD);
        }
        if plan.loot > 0 {
            let sack = figure.place(at, vec2(-30.0, -34.0));
            canvas.glow(sack, 1.4, fade(GOLD, 0.7));
            canvas.stamp(
                sack,
                Stamp { angle: 2.0 * figure.stamp.angle, ..Stamp::new("loot", 0.8 * size) },
            );
        }
    }
    if creep.health < creep.full_health {
        let share = creep.health as f32 / creep.full_health as f32;
        let top = at - Vec2::Y * (figure.lift + size * if rules.is_boss() { 0.68 } else { 0.52 });
        draw_bar(canvas, top, 0.22 * size, share, if share > 0.35 { ALLOWED } else { CREEP });
    }
}

/// Draws a skid mark or, for a creep in the air, a trail and a ring where it will land.
/// Returns how far up the screen to draw the creep.
pub(super) fn draw_wake(canvas: &mut Canvas, at: Vec2, tumble: &Tumble, between: f32) -> f32 {
    let velocity = spot(tumble.velocity);
    let Some(air) = &tumble.air else {
        canvas.line(at - velocity * 7.0, at, 0.3, fade(TEXT, 2.0 * velocity.length()));
        return 0.0;
    };
    let height = |ticks_ago: f32| air.height_before(ticks_ago + 1.0 - between).max(0.0);
    canvas.ring(
        spot(air.landing),
        0.3 + air.left as f32 / 90.0,
        0.06,
        fade(GOLD, 1.1 - air.left as f32 / 80.0),
    );
    for ago in (1..12).map(|puff| puff as f32 * 2.5).take_while(|&ago| height(ago) > 0.0) {
        let faint = 1.0 - ago / 30.0;
        canvas.disc(at - velocity * ago - Vec2::Y * height(ago), 0.13 * faint, fade(GOLD, faint));
    }
    height(0.0)
}

fn draw_bar(canvas: &mut Canvas, middle: Vec2, half_width: f32, share: f32, colour: Color32) {
    let (left, span) = (middle - Vec2::X * half_width, Vec2::X * 2.0 * half_width);
    canvas.line(left, left + span, 0.13, BACKDROP);
    canvas.line(left, left + span * share, 0.07, colour);
}
