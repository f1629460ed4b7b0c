//! A creep's body: its picture, its walk and its shadow.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::level::CreepRules;
use crate::sim::Creep;
use crate::view::canvas::{Canvas, SHADOW, Stamp};
use crate::view::looks::CreepLook;

/// The side of a creep's picture for each unit of its size, in cells.
const SCALE: f32 = 1.2;
/// Raiders are drawn larger, since one matters as much as a wave.
const RAIDER_SCALE: f32 = 1.5;
/// The tint of a slowed creep.
const FROSTED: Color32 = Color32::from_rgb(150, 225, 255);
/// A creep is never drawn smaller than this, in logical pixels.
const MIN_PIXELS: f32 = 9.0;

/// A creep's body at one moment.
#[derive(Clone, Copy)]
pub struct Figure {
    pub stamp: Stamp<'static>,
    /// How far up the screen the picture's middle is from the creep's place, in cells.
    pub lift: f32,
}

impl Figure {
    /// `seconds` is how long the creep has been walking. At 0 it stands still.
    pub fn walking(rules: &CreepRules, seconds: f32, faces_west: bool, pixel: f32) -> Self {
        let look = CreepLook::of(rules);
        // A larger creep takes slower steps.
        let steps = seconds * look.pace / rules.size.max(1.0);
        let swing = (steps * PI).sin();
        let scale = if rules.raids.is_some() { RAIDER_SCALE } else { SCALE };
        let size = (scale * rules.size).max(MIN_PIXELS * pixel);
        let squash = look.squash * swing;
        let stamp = Stamp {
            angle: look.rock * swing,
            stretch: vec2(if faces_west { -1.0 - squash } else { 1.0 + squash }, 1.0 - squash),
            dye: rules.colour,
            ..Stamp::new(&look.frames[steps as usize % 2], size)
        };
        Self { stamp, lift: size * (0.2 + look.bounce * swing.abs() - 0.4 * squash) }
    }

    /// A slowed creep is frosted. One in a crowd has no health bar, so it darkens as it weakens.
    pub fn show_condition(&mut self, creep: &Creep, is_in_crowd: bool) {
        if is_in_crowd {
            let health = creep.health as f32 / creep.full_health as f32;
            self.stamp.tint = Color32::from_gray((165.0 + 90.0 * health) as u8);
        }
        if creep.slow > 0 {
            self.stamp.tint = self.stamp.tint * FROSTED;
            self.stamp.flash = self.stamp.flash.max(0.1);
        }
    }

    /// Where a point of the picture is on the board. The point is in the picture's units, of which it is 96 across.
    pub fn place(&self, at: Vec2, point: Vec2) -> Vec2 {
        let offset = point / 96.0 * self.stamp.size * self.stamp.stretch;
        at - Vec2::Y * self.lift + Vec2::from_angle(self.stamp.angle).rotate(offset)
    }

    pub fn draw_shadow(&self, canvas: &mut Canvas, at: Vec2) {
        let size = self.stamp.size;
        canvas.oval(at + vec2(0.05, 0.21) * size, vec2(0.36, 0.14) * size, SHADOW);
    }

    pub fn draw(&self, canvas: &mut Canvas, at: Vec2) {
        canvas.stamp(at - Vec2::Y * self.lift, self.stamp);
    }
}
