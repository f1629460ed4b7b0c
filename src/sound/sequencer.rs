//! The music, which is made as it is played. As danger rises the beat quickens, and a bass, drums and a running
//! figure join in, one after another.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::scores::{BEATS_IN_A_BAR, R, SCORES, Score};
use super::synth::Timbre::{Noise, Pluck, Pure, Reed};
use super::synth::{Tone, Voice, in_samples, key};

const STEPS_IN_A_BAR: usize = 2 * BEATS_IN_A_BAR;
/// How far the danger that is heard can rise, and fall, in half a beat.
const RISE: f32 = 0.08;
const FALL: f32 = 0.025;

/// What the music is to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mood {
    /// The index of a chapter of the campaign.
    pub chapter: usize,
    /// From 0 to 1.
    pub danger: f32,
}

pub struct Sequencer {
    pub mood: Mood,
    /// The mood that is being played, which follows `mood` gradually.
    heard: Mood,
    /// The half beats since the piece began.
    step: usize,
    samples_to_next_step: usize,
    voices: Vec<Voice>,
    rng: Xoshiro256PlusPlus,
}

impl Default for Sequencer {
    fn default() -> Self {
        Self {
            mood: Mood::default(),
            heard: Mood::default(),
            step: 0,
            samples_to_next_step: 0,
            voices: Vec::new(),
            rng: SeedableRng::seed_from_u64(0),
        }
    }
}

impl Sequencer {
    pub fn next_sample(&mut self) -> f32 {
        if self.samples_to_next_step == 0 {
            self.take_step();
        }
        self.samples_to_next_step -= 1;
        self.voices.iter_mut().filter_map(Voice::next).sum()
    }

    fn take_step(&mut self) {
        if self.heard.chapter != self.mood.chapter {
            self.heard.chapter = self.mood.chapter;
            self.step = 0;
            for voice in &mut self.voices {
                voice.release();
            }
        }
        self.heard.danger += (self.mood.danger - self.heard.danger).clamp(-FALL, RISE);
        let score = &SCORES[self.heard.chapter % SCORES.len()];
        let beat = score.beat * (1.0 - 0.25 * self.heard.danger);
        self.voices.retain(|voice| !voice.is_over());
        let tones = self.tones(score, beat);
        self.voices.extend(tones.into_iter().map(Tone::voice));
        self.samples_to_next_step = in_samples(beat / 2.0);
        self.step += 1;
    }

    /// The tones that begin on this half beat.
    fn tones(&mut self, score: &Score, beat: f32) -> Vec<Tone> {
        let (bar, place) = (self.step / STEPS_IN_A_BAR, self.step % STEPS_IN_A_BAR);
        let (bass, chord, tune) = score.bars[bar % score.bars.len()];
        let is_repeat = bar >= score.bars.len();
        let danger = self.heard.danger;
        // A part fades in as the danger passes its threshold.
        let part = |threshold: f32| ((danger - threshold) / 0.15).clamp(0.0, 1.0);
        let mut tones = Vec::new();
        if place == 0 {
            let length = 1.5 * beat * BEATS_IN_A_BAR as f32;
            for number in chord.into_iter().chain([bass + 12]) {
                tones.push(Pure.tone(key(number), length, 0.035).swelling(0.2 * length));
            }
        }
        let mut lead = if place % 2 == 0 { tune[place / 2] } else { R };
        // After the first time through, the tune is varied with notes of the chord.
        if is_repeat && self.rng.random_bool(if lead == R { 0.07 } else { 0.25 }) {
            lead = chord[self.rng.random_range(0..chord.len())] + 12;
        }
        if lead != R {
            let note =
                |loudness: f32| score.lead.tone(key(lead), 2.6 * beat, loudness).swelling(0.012);
            tones.extend([note(0.065), note(0.018).after(1.5 * beat)]);
        }
        if score.bass[place] == b'x' {
            tones.push(Reed.tone(key(bass), 0.9 * beat, 0.1 * part(0.08)).swelling(0.012));
        }
        if score.drums[place] == b'x' {
            tones.push(Pure.tone(130.0, 0.2, 0.17 * part(0.3)).gliding_to(45.0));
        }
        let running = chord[[0, 1, 2, 1][place % 4]] + if place % 8 < 4 { 0 } else { 12 };
        tones.push(Pluck.tone(key(running), 0.8 * beat, 0.05 * part(0.5)));
        tones.push(match place % 4 {
            2 => Noise.tone(1900.0, 0.12, 0.08 * part(0.7)),
            _ => Noise.tone(6000.0, 0.035, 0.035 * part(0.7)),
        });
        tones.retain(Tone::is_audible);
        tones
    }
}
