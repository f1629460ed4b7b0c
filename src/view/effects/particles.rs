//! The forms that an effect can take, and how each is drawn as it ages.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::level::{CreepKind, Rules};
use crate::view::canvas::{Canvas, Stamp};
use crate::view::layers::creeps::Figure;
use crate::view::palette::fade;

#[derive(Clone, Copy)]
pub(super) enum Form {
    Spark {
        travel: Vec2,
    },
    Flash {
        radius: f32,
    },
    Ripple {
        radius: f32,
    },
    /// A ring that fades where it is. It is the only form that reduced motion keeps.
    Beacon {
        radius: f32,
    },
    /// A cloud that drifts, swells and thins out.
    Puff {
        travel: Vec2,
        size: f32,
    },
    /// A creep that has been killed: it keels over and is gone.
    Pop {
        kind: CreepKind,
    },
    /// A creep that shrinks away, down a pit or through an exit.
    Vanish {
        kind: CreepKind,
        towards: Vec2,
        spin: f32,
    },
    /// A picture that is tossed up and comes down at `towards`.
    Toss {
        picture: &'static str,
        size: f32,
        towards: Vec2,
    },
    /// A picture that sinks into the ground.
    Sink {
        picture: &'static str,
    },
    Confetti {
        travel: Vec2,
    },
}

pub(super) struct Particle {
    pub form: Form,
    pub at: Vec2,
    pub colour: Color32,
    /// From 0 to 1. Below 0, the particle has yet to appear.
    pub progress: f32,
    pub seconds: f32,
}

impl Particle {
    pub fn draw(&self, canvas: &mut Canvas, rules: &Rules) {
        let &Self { form, at, colour, progress, .. } = self;
        let left = 1.0 - progress;
        let eased = 1.0 - left * left * left * 0.75;
        match form {
            Form::Spark { travel } => canvas.line(
                at + travel * (eased - 0.18 * left),
                at + travel * eased,
                0.1 * left,
                fade(colour, left * 1.6),
            ),
            Form::Flash { radius } => {
                canvas.glow(
                    at,
                    radius,
                    fade(colour.lerp_to_gamma(Color32::WHITE, 0.35 * left), left),
                );
            }
            Form::Ripple { radius } => {
                canvas.ring(at, radius * eased, 0.12 * left, fade(colour, left))
            }
            Form::Beacon { radius } => canvas.ring(at, radius, 0.14, fade(colour, 1.5 * left)),
            Form::Puff { travel, size } => {
                let cloud = Stamp::new("puff", size * eased * (3.0 * left).min(1.0));
                canvas.stamp(
                    at + travel * eased,
                    Stamp { angle: travel.x, tint: fade(colour, 2.0 * left), ..cloud },
                );
            }
            Form::Pop { kind } => {
                let mut figure = Figure::walking(&rules[kind], 0.0, false, canvas.pixel);
                figure.lift += 0.7 * (progress * PI).sin();
                figure.stamp.angle = -2.4 * progress;
                figure.stamp.size *= (2.2 * left).min(1.1);
                figure.stamp.flash = 0.5 * left * left;
                figure.draw(canvas, at);
            }
            Form::Vanish { kind, towards, spin } => {
                let mut figure = Figure::walking(&rules[kind], 0.0, false, canvas.pixel);
                figure.lift *= left;
                figure.stamp.angle = spin * progress;
                figure.stamp.size *= left;
                figure.stamp.tint = Color32::WHITE.lerp_to_gamma(Color32::DARK_GRAY, progress);
                figure.draw(canvas, at.lerp(towards, eased));
            }
            Form::Toss { picture, size, towards } => {
                let arc = (progress * PI).sin();
                let place = at.lerp(towards, progress) - Vec2::Y * 1.3 * size * arc;
                let stamp = Stamp::new(picture, size * (0.7 + 0.8 * arc));
                canvas.stamp(place, Stamp { tint: fade(colour, 5.0 * left), ..stamp });
            }
            Form::Sink { picture } => {
                let height = 1.0 - progress * progress;
                let shudder = 0.04 * (progress * 60.0).sin();
                let stamp = Stamp { stretch: vec2(1.0, height), ..Stamp::new(picture, 1.06) };
                canvas.stamp(at + vec2(shudder, 0.5 * (1.0 - height)), stamp);
            }
            Form::Confetti { travel } => {
                let turn = travel.x * 9.0 + progress * 14.0;
                let scrap = Stamp {
                    angle: travel.y + progress * 4.0,
                    stretch: vec2(1.0, turn.sin().abs().max(0.2)),
                    tint: fade(colour, 4.0 * left),
                    ..Stamp::new("confetti", 0.5)
                };
                let burst = 1.0 - left.powi(5);
                canvas.stamp(at + travel * burst + Vec2::Y * 2.5 * progress * progress, scrap);
            }
        }
    }
}
