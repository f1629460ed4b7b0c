//! Mixes the music and the sounds that are playing. A browser has a mixer of its own.

use super::{SAMPLE_RATE, Sound, music};

/// With this many sounds playing, a new one would not be heard anyway.
const MOST_VOICES: usize = 32;

/// One playing of a sound.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub sound: Sound,
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// The playback rate: 1 is the sound's original speed and pitch.
    pub rate: f32,
}

pub struct Mixer {
    pub music_gain: f32,
    music: Vec<f32>,
    effects: Vec<Vec<f32>>,
    /// How far the music and each note have got, in samples.
    music_at: f64,
    voices: Vec<(Note, f64)>,
}

impl Default for Mixer {
    fn default() -> Self {
        let effects = Sound::ALL.map(Sound::samples).into();
        Self { music_gain: 0.0, music: music(), effects, music_at: 0.0, voices: Vec::new() }
    }
}

impl Mixer {
    pub fn play(&mut self, note: Note) {
        if self.voices.len() < MOST_VOICES {
            self.voices.push((note, 0.0));
        }
    }

    /// The next left and right samples, for a device that takes `rate` of them a second.
    pub fn next(&mut self, rate: u32) -> [f32; 2] {
        let step = f64::from(SAMPLE_RATE) / f64::from(rate);
        let mut sum = [self.music_gain * between(&self.music, self.music_at); 2];
        self.music_at = (self.music_at + step) % self.music.len() as f64;
        self.voices.retain_mut(|(note, at)| {
            let samples = &self.effects[note.sound as usize];
            let value = note.gain * between(samples, *at);
            sum[0] += value * (0.5 - note.pan / 2.0).sqrt();
            sum[1] += value * (0.5 + note.pan / 2.0).sqrt();
            *at += step * f64::from(note.rate);
            *at < samples.len() as f64
        });
        // Loud peaks are compressed rather than clipped.
        sum.map(f32::tanh)
    }
}

fn between(samples: &[f32], at: f64) -> f32 {
    let [before, after] = [0, 1].map(|step| samples[(at as usize + step) % samples.len()]);
    before + (after - before) * at.fract() as f32
}
