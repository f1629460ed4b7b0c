//! Sparks, flashes, ripples and rising numbers. They use a random generator separate from the game's.

mod event_effects;

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::canvas::{Canvas, Stamp};
use super::palette::{CREEP, GOLD, fade};
use super::{ActiveGame, GameChanged, GameEvent, Overlays};
use crate::level::CreepKind;

/// With this many particles, as in a large battle, new events get none.
const MOST_PARTICLES: usize = 3000;
const MOST_CAPTIONS: usize = 60;

#[derive(Clone, Copy)]
enum Form {
    Spark {
        travel: Vec2,
    },
    Flash {
        radius: f32,
    },
    Ripple {
        radius: f32,
    },
    /// A creep going down a pit.
    Fall {
        kind: CreepKind,
        towards: Vec2,
    },
}

struct Particle {
    form: Form,
    at: Vec2,
    colour: Color32,
    /// From 0 to 1.
    progress: f32,
    seconds: f32,
}

/// A number that rises from the board. The interface draws captions, since it has the fonts.
pub struct Caption {
    /// Gold gained or, if negative, lives lost.
    amount: i64,
    pub at: Vec2,
    /// From 0 to 1.
    pub progress: f32,
}

impl Caption {
    pub fn text(&self) -> (String, Color32) {
        if self.amount < 0 {
            (format!("−{} ♥", -self.amount), CREEP)
        } else {
            (format!("+{}", self.amount), GOLD)
        }
    }
}

#[derive(Resource)]
pub struct Effects {
    particles: Vec<Particle>,
    pub captions: Vec<Caption>,
    /// 1 when a life is lost, falling to 0.
    pub alarm: f32,
    rng: Xoshiro256PlusPlus,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Vec::new(),
            captions: Vec::new(),
            alarm: 0.0,
            rng: SeedableRng::seed_from_u64(0),
        }
    }
}

impl Effects {
    fn add(&mut self, form: Form, at: Vec2, colour: Color32, seconds: f32) {
        if self.particles.len() < MOST_PARTICLES {
            self.particles.push(Particle { form, at, colour, progress: 0.0, seconds });
        }
    }

    fn burst(&mut self, at: Vec2, count: u32, reach: f32, colour: Color32) {
        for _ in (self.particles.len()..MOST_PARTICLES).take(count as usize) {
            let travel = Vec2::from_angle(self.rng.random_range(0.0..TAU))
                * reach
                * self.rng.random_range(0.45..1.0);
            let seconds = self.rng.random_range(0.3..0.55);
            self.add(Form::Spark { travel }, at, colour, seconds);
        }
    }

    /// Adds a caption. Amounts that would be printed over each other are added up.
    fn caption(&mut self, at: Vec2, amount: i64) {
        let is_alike = |other: &&mut Caption| {
            other.progress < 0.5
                && other.at.distance(at) < 1.5
                && (other.amount < 0) == (amount < 0)
        };
        if let Some(other) = self.captions.iter_mut().find(is_alike) {
            other.amount += amount;
        } else if amount != 0 && self.captions.len() < MOST_CAPTIONS {
            self.captions.push(Caption { amount, at, progress: 0.0 });
        }
    }
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    mut effects: ResMut<Effects>,
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<GameEvent>,
    (active, overlays, time): (Res<ActiveGame>, Res<Overlays>, Res<Time>),
) {
    if changes.read().last().is_some() {
        *effects = default();
    }
    // Effects speed up a little with the game, but stay long enough to be seen.
    let elapsed = time.delta_secs() * (active.session.speed() as f32).sqrt().min(3.0);
    effects.alarm = (effects.alarm - elapsed * 1.5).max(0.0);
    effects.captions.retain_mut(|caption| {
        caption.progress += elapsed;
        caption.progress < 1.0
    });
    effects.particles.retain_mut(|particle| {
        particle.progress += elapsed / particle.seconds;
        particle.progress < 1.0
    });
    for event in events.read() {
        effects.mark(**event, active.game());
    }

    if overlays.is_calm {
        effects.particles.clear();
    }
    for &Particle { form, at, colour, progress, .. } in &effects.particles {
        let left = 1.0 - progress;
        let eased = 1.0 - left * left * left * 0.75;
        match form {
            Form::Spark { travel } => canvas.line(
                at + travel * (eased - 0.18 * left),
                at + travel * eased,
                0.1 * left,
                fade(colour, left * 1.6),
            ),
            Form::Flash { radius } => canvas.glow(
                at,
                radius,
                fade(colour.lerp_to_gamma(Color32::WHITE, 0.35 * left), left),
            ),
            Form::Fall { kind, towards } => {
                let rules = &active.game().rules()[kind];
                let picture = Stamp::creep(rules, 1.12 * rules.size * left);
                canvas.stamp(
                    at.lerp(towards, eased),
                    Stamp { angle: 9.0 * progress, tint: fade(colour, 2.0 * left), ..picture },
                );
            }
            Form::Ripple { radius } => {
                canvas.ring(at, radius * eased, 0.1 * left, fade(colour, left))
            }
        }
    }
}
