//! Sparks, flashes, ripples and rising numbers. They use a random generator separate from the game's.

mod event_effects;
mod particles;

use std::f32::consts::TAU;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::canvas::Canvas;
use super::palette::{CREEP, GOLD};
use super::{ActiveGame, BossArrived, GameChanged, GameEvent, Overlays};
use crate::grid::Cell;
use particles::{Form, Particle};

/// With this many particles, as in a large battle, new events get none.
const MAX_PARTICLES: usize = 3000;
const MAX_CAPTIONS: usize = 60;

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
    /// The cells that have a flash. Light adds up, so more flashes in one place would be a white blot.
    lit: HashSet<Cell>,
    pub captions: Vec<Caption>,
    /// 1 when a life is lost, falling to 0.
    pub alarm: f32,
    /// Whether the end of the game has had its effects.
    has_marked_the_end: bool,
    rng: Xoshiro256PlusPlus,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Vec::new(),
            lit: HashSet::new(),
            captions: Vec::new(),
            alarm: 0.0,
            has_marked_the_end: false,
            rng: SeedableRng::seed_from_u64(0),
        }
    }
}

impl Effects {
    fn add(&mut self, form: Form, at: Vec2, colour: Color32, seconds: f32) {
        self.add_later(form, at, colour, seconds, 0.0);
    }

    /// `delay` is in seconds.
    fn add_later(&mut self, form: Form, at: Vec2, colour: Color32, seconds: f32, delay: f32) {
        if matches!(form, Form::Flash { .. }) && !self.lit.insert(Cell::containing(at)) {
            return;
        }
        if self.particles.len() < MAX_PARTICLES
            || matches!(form, Form::Beacon { .. }) && self.particles.len() < 2 * MAX_PARTICLES
        {
            self.particles.push(Particle { form, at, colour, progress: -delay / seconds, seconds });
        }
    }

    /// A way in any direction, up to `reach` long.
    fn any_way(&mut self, reach: f32) -> Vec2 {
        Vec2::from_angle(self.rng.random_range(0.0..TAU)) * reach * self.rng.random_range(0.45..1.0)
    }

    fn puffs(&mut self, at: Vec2, count: u32, reach: f32, colour: Color32) {
        for _ in 0..count {
            let (travel, seconds) = (self.any_way(reach), self.rng.random_range(0.4..0.65));
            self.add(Form::Puff { travel, size: 0.3 + 0.35 * reach }, at, colour, seconds);
        }
    }

    fn burst(&mut self, at: Vec2, count: u32, reach: f32, colour: Color32) {
        for _ in (self.particles.len()..MAX_PARTICLES).take(count as usize) {
            let travel = self.any_way(reach);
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
        } else if amount != 0 && self.captions.len() < MAX_CAPTIONS {
            self.captions.push(Caption { amount, at, progress: 0.0 });
        }
    }
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    mut effects: ResMut<Effects>,
    mut changes: MessageReader<GameChanged>,
    (mut events, mut arrivals): (MessageReader<GameEvent>, MessageReader<BossArrived>),
    (active, overlays, time): (Res<ActiveGame>, Res<Overlays>, Res<Time>),
) {
    if changes.read().last().is_some() {
        *effects = Effects { has_marked_the_end: active.session.is_over(), ..default() };
    }
    // Effects speed up a little with the game, but stay long enough to be seen.
    let speed = if active.session.is_over() { 1.0 } else { active.session.clock().speed as f32 };
    let elapsed = time.delta_secs() * speed.sqrt().min(3.0);
    effects.alarm = (effects.alarm - elapsed * 1.5).max(0.0);
    effects.captions.retain_mut(|caption| {
        caption.progress += elapsed;
        caption.progress < 1.0
    });
    effects.particles.retain_mut(|particle| {
        particle.progress += elapsed / particle.seconds;
        particle.progress < 1.0
    });
    let flashes =
        effects.particles.iter().filter(|particle| matches!(particle.form, Form::Flash { .. }));
    effects.lit = flashes.map(|flash| Cell::containing(flash.at)).collect();
    for event in events.read() {
        effects.mark(**event, active.game());
    }
    for boss in arrivals.read() {
        effects.mark_entrance(boss.at);
    }
    if active.session.is_over() && !effects.has_marked_the_end {
        effects.has_marked_the_end = true;
        effects.mark_the_end(active.game());
    }

    if overlays.is_calm {
        effects.particles.retain(|particle| matches!(particle.form, Form::Beacon { .. }));
    }
    for particle in effects.particles.iter().filter(|particle| particle.progress >= 0.0) {
        particle.draw(&mut canvas, active.game().rules());
    }
}
