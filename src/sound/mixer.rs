//! Mixes the music and the sounds that are playing. A browser has a mixer of its own.

use super::{SAMPLE_RATE, Sequencer, Sound};

/// With this many sounds playing, a new one would not be heard anyway.
const MAX_VOICES: usize = 32;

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
    pub sequencer: Sequencer,
    effects: Vec<Vec<f32>>,
    /// The two samples of music that the present lies between, and how far it is from the first.
    music: [f32; 2],
    music_at: f64,
    /// Each note, and how far it has got in samples.
    voices: Vec<(Note, f64)>,
}

impl Default for Mixer {
    fn default() -> Self {
        let effects = Sound::ALL.map(Sound::samples).into();
        Self {
            music_gain: 0.0,
            sequencer: Sequencer::default(),
            music: [0.0; 2],
            effects,
            music_at: 0.0,
            voices: Vec::new(),
        }
    }
}

impl Mixer {
    pub fn play(&mut self, note: Note) {
        if self.voices.len() < MAX_VOICES {
            self.voices.push((note, 0.0));
        }
    }

    /// The next sample for each of a device's channels. A single channel gets both sides, and a third gets nothing.
    pub fn next_frame(&mut self, rate: u32, channels: usize) -> impl Iterator<Item = f32> + use<> {
        let [left, right] = self.next(rate);
        let first = if channels == 1 { left.midpoint(right) } else { left };
        [first, right].into_iter().chain(std::iter::repeat(0.0)).take(channels)
    }

    /// The next left and right samples, for a device that takes `rate` of them a second.
    pub fn next(&mut self, rate: u32) -> [f32; 2] {
        let step = f64::from(SAMPLE_RATE) / f64::from(rate);
        let mut sum = [self.music_gain * between(&self.music, self.music_at); 2];
        self.music_at += step;
        while self.music_at >= 1.0 {
            self.music_at -= 1.0;
            self.music = [self.music[1], self.sequencer.next_sample()];
        }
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
