//! A creep's body: its picture, its walk and its shadow.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::level::CreepRules;
use crate::view::canvas::{Canvas, SHADOW, Stamp};
use crate::view::looks::CreepLook;

/// The side of a creep's picture for each unit of its size, in cells.
const SCALE: f32 = 1.2;
/// A creep is never drawn smaller than this, in logical pixels.
const LEAST_PIXELS: f32 = 9.0;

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
        let size = (SCALE * rules.size).max(LEAST_PIXELS * pixel);
        let squash = look.squash * swing;
        let stamp = Stamp {
            angle: look.rock * swing,
            stretch: vec2(if faces_west { -1.0 - squash } else { 1.0 + squash }, 1.0 - squash),
            dye: rules.colour,
            ..Stamp::new(&look.frames[steps as usize % 2], size)
        };
        Self { stamp, lift: size * (0.2 + look.bounce * swing.abs() - 0.4 * squash) }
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
