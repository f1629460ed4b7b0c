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
    /// With overtones that die quickly, like a string.
    Pluck,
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

    pub fn is_audible(&self) -> bool {
        self.loudness > 0.0
    }

    pub fn voice(self) -> Voice {
        let count = in_samples(self.length);
        Voice {
            tone: self,
            delay: in_samples(self.start),
            played: 0,
            count,
            step: self.pitch.0 / SAMPLE_RATE as f32,
            glide: (self.pitch.1 / self.pitch.0).powf(1.0 / count as f32),
            phase: 0.0,
            filtered: 0.0,
            damping: 1.0,
            rng: Xoshiro256PlusPlus::seed_from_u64(count as u64),
        }
    }
}

/// A tone that is being played, sample by sample.
pub(super) struct Voice {
    tone: Tone,
    /// The silent samples that are still to come before the tone.
    delay: usize,
    played: usize,
    count: usize,
    /// The cycles in one sample, and the factor on that from each sample to the next.
    step: f32,
    glide: f32,
    phase: f32,
    /// The output of the noise's filter.
    filtered: f32,
    /// The factor on the loudness from each sample to the next.
    damping: f32,
    rng: Xoshiro256PlusPlus,
}

impl Voice {
    pub const fn is_over(&self) -> bool {
        self.played == self.count
    }

    /// Makes the tone die away within about half a second.
    pub const fn release(&mut self) {
        self.damping = 0.9996;
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.delay > 0 {
            self.delay -= 1;
            return Some(0.0);
        } else if self.is_over() {
            return None;
        }
        let Tone { timbre, attack, length, loudness, .. } = self.tone;
        let time = self.played as f32 / SAMPLE_RATE as f32;
        let fade = ((length - time) / (length - attack)).min(1.0);
        let wave = |multiple: f32| (TAU * self.phase * multiple).sin();
        let value = match timbre {
            Timbre::Pure => wave(1.0),
            Timbre::Reed => 0.8 * wave(1.0) + 0.25 * wave(3.0) + 0.1 * wave(5.0),
            Timbre::Bell => 0.8 * wave(1.0) + 0.3 * fade.powi(4) * wave(2.75),
            Timbre::Pluck => {
                fade * (0.8 * wave(1.0) + fade.powi(6) * (0.4 * wave(2.0) + 0.2 * wave(3.0)))
            }
            Timbre::Noise => {
                let share = (TAU * self.step).min(1.0);
                self.filtered += share * (self.rng.random_range(-1.0..1.0) - self.filtered);
                self.filtered / share.sqrt()
            }
        };
        // Every overtone completes a whole number of cycles in four cycles of the base pitch.
        self.phase += self.step;
        if self.phase >= 4.0 {
            self.phase -= 4.0;
        }
        self.step *= self.glide;
        self.tone.loudness *= self.damping;
        self.played += 1;
        Some(value * loudness * (time / attack).min(1.0) * fade * fade)
    }
}

pub(super) fn in_samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// The pitch of a key of the piano, by MIDI's numbers, in which middle C is 60.
pub(super) fn key(number: u8) -> f32 {
    440.0 * ((f32::from(number) - 69.0) / 12.0).exp2()
}
