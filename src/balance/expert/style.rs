//! What the expert believes and prefers as it designs. Real games decide between styles, which makes up for what
//! the model gets wrong.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::arsenal::Piece;
use super::brief::Brief;
use super::rehearsal::Rehearsal;
use crate::level::Rules;

pub type Rng = Xoshiro256PlusPlus;

#[derive(Clone)]
pub struct Style {
    /// The factor on creeps' health that the design is for.
    pub health: f32,
    /// For each threat of the forecast, a factor on how much it matters.
    pub worries: Vec<f32>,
    /// For each kind of tower, a factor on what it does, and another for its second form.
    pub likings: Vec<[f32; 2]>,
    pub belt_liking: f32,
    /// How much earlier waves count in a maze that is designed for later ones, and later waves in an earlier one.
    pub hindsight: f32,
    pub foresight: f32,
    pub works_gates: bool,
}

impl Style {
    pub fn plain(brief: &Brief, health: f32) -> Self {
        Self {
            health,
            worries: vec![1.0; brief.forecast.threats.len()],
            likings: vec![[1.0; 2]; brief.level.rules.towers.len()],
            belt_liking: 1.0,
            hindsight: 0.7,
            foresight: 0.3,
            works_gates: false,
        }
    }

    pub fn liking(&self, piece: &Piece, rules: &Rules) -> f32 {
        let [first, second] = self.likings[piece.kind.index()];
        if usize::from(piece.level) == rules[piece.kind].levels.len() {
            first * second
        } else {
            first
        }
    }

    /// How much a wave counts for a layout with `ratio` times the gold that there will be for that wave. A defence grows
    /// about as the square of its gold, since it has both more weapons and a longer route.
    pub fn weight_of_wave(&self, ratio: f32) -> f32 {
        let square: f32 = ratio * ratio;
        if ratio > 1.0 {
            self.hindsight * ratio * ratio.sqrt()
        } else {
            square * (self.foresight + (1.0 - self.foresight) * square)
        }
    }

    /// Worries more about what got out, and most about what cost most lives.
    pub fn learn(&mut self, rehearsal: &Rehearsal, brief: &Brief, rng: &mut Rng) {
        let (rules, lives) = (&brief.level.rules, brief.start.status().lives as f32);
        for (threat, worry) in brief.forecast.threats.iter().zip(&mut self.worries) {
            let is_its = |kind| {
                kind == threat.kind || rules.descent(threat.kind).any(|(_, young)| young == kind)
            };
            let leaks =
                rehearsal.leaks.iter().filter(|leak| leak.wave == threat.wave && is_its(leak.kind));
            let lost = leaks.map(|leak| leak.lives).sum::<u64>() as f32;
            *worry *= 1.0 + rng.random_range(0.2..0.6) * (lost / lives).min(1.0).sqrt();
        }
        // Only their proportions matter.
        let greatest: f32 = self.worries.iter().copied().fold(1.0, f32::max);
        for worry in &mut self.worries {
            *worry /= greatest;
        }
    }

    /// Changes a few beliefs at random.
    pub fn vary(&mut self, brief: &Brief, rng: &mut Rng) {
        let nudge = |value: &mut f32, rng: &mut Rng| {
            let factor: f32 = rng.random_range(1.1..1.7);
            *value *= if rng.random() { factor } else { 1.0 / factor };
        };
        for _ in 0..2 {
            if let Some(kind) = brief.arsenal.weapons.choose(rng) {
                nudge(&mut self.likings[kind.index()][usize::from(rng.random_ratio(1, 4))], rng);
            }
        }
        match rng.random_range(0..6) {
            0 => nudge(&mut self.belt_liking, rng),
            1 => self.hindsight = rng.random_range(0.4..1.0),
            2 => self.foresight = rng.random_range(0.3..1.0),
            _ => {}
        }
    }
}
