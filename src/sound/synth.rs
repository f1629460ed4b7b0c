//! A very small synthesiser: one oscillator with a glide and an envelope.

use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const SAMPLE_RATE: u32 = 22_050;

#[derive(Clone, Copy)]
pub(super) enum Timbre {
    Pure,
    /// With odd overtones, like a soft square wave.
    Reed,
    /// With an overtone that is out of tune and dies first.
    Bell,
    /// Noise whose pitch is the cut-off of a low-pass filter.
    Noise,
}

/// Times are in seconds, and pitches in hertz.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    timbre: Timbre,
    pitch: (f32, f32),
    start: f32,
    attack: f32,
    length: f32,
    loudness: f32,
}

impl Timbre {
    pub const fn tone(self, pitch: f32, length: f32, loudness: f32) -> Tone {
        Tone { timbre: self, pitch: (pitch, pitch), start: 0.0, attack: 0.003, length, loudness }
    }
}

impl Tone {
    pub const fn gliding_to(self, pitch: f32) -> Self {
        Self { pitch: (self.pitch.0, pitch), ..self }
    }

    pub const fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub const fn end(self) -> f32 {
        self.start + self.length
    }

    /// Adds the tone to `samples`, wrapping from the end to the start so that a loop has no seam.
    pub fn add_to(self, samples: &mut [f32]) {
        let count = in_samples(self.length);
        let glide = (self.pitch.1 / self.pitch.0).powf(1.0 / count as f32);
        let (mut step, mut phase, mut filtered) = (self.pitch.0 / SAMPLE_RATE as f32, 0.0_f32, 0.0);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(count as u64);
        for i in 0..count {
            let time = i as f32 / SAMPLE_RATE as f32;
            let fade = ((self.length - time) / (self.length - self.attack)).min(1.0);
            let wave = |multiple: f32| (TAU * phase * multiple).sin();
            let value = match self.timbre {
                Timbre::Pure => wave(1.0),
                Timbre::Reed => 0.8 * wave(1.0) + 0.25 * wave(3.0) + 0.1 * wave(5.0),
                Timbre::Bell => 0.8 * wave(1.0) + 0.3 * fade.powi(4) * wave(2.75),
                Timbre::Noise => {
                    let share = (TAU * step).min(1.0);
                    filtered += share * (rng.random_range(-1.0..1.0) - filtered);
                    filtered / share.sqrt()
                }
            };
            samples[(in_samples(self.start) + i) % samples.len()] +=
                value * self.loudness * (time / self.attack).min(1.0) * fade * fade;
            // Every overtone completes a whole number of cycles in four cycles of the base pitch.
            phase = (phase + step) % 4.0;
            step *= glide;
        }
    }
}

pub(super) fn in_samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// The pitch of a key of the piano, by MIDI's numbers, in which middle C is 60.
pub(super) fn key(number: u8) -> f32 {
    440.0 * ((f32::from(number) - 69.0) / 12.0).exp2()
}
