//! A slow loop in D Dorian: held chords, a bass, and a bell that wanders over them.

use super::synth::Timbre::{Bell, Pure};
use super::synth::{in_samples, key};

const BEAT_SECONDS: f32 = 0.75;
const BEATS_IN_A_BAR: usize = 8;
const REST: u8 = 0;

/// For each bar: the bass, the chord, and the bell's key on each beat.
const SCORE: [(u8, [u8; 3], [u8; BEATS_IN_A_BAR]); 8] = [
    (38, [57, 62, 65], [69, REST, REST, 74, 76, REST, 77, REST]),
    (43, [59, 62, 67], [74, REST, REST, REST, 71, REST, REST, REST]),
    (41, [57, 60, 65], [72, REST, 69, REST, 72, 77, REST, 76]),
    (36, [55, 60, 64], [REST, REST, 67, REST, REST, REST, REST, REST]),
    (38, [57, 62, 65], [69, REST, REST, 74, 76, REST, 81, REST]),
    (43, [59, 62, 67], [79, REST, REST, 74, REST, 71, REST, REST]),
    (45, [57, 60, 64], [72, REST, 76, REST, 74, 72, REST, 69]),
    (38, [57, 62, 64], [REST, REST, 74, REST, REST, REST, REST, REST]),
];

pub fn music() -> Vec<f32> {
    let bar_seconds = BEAT_SECONDS * BEATS_IN_A_BAR as f32;
    let mut samples = vec![0.0; in_samples(bar_seconds * SCORE.len() as f32)];
    for (bar, (bass, chord, melody)) in SCORE.into_iter().enumerate() {
        let start = bar as f32 * bar_seconds;
        for number in chord.into_iter().chain([bass + 12]) {
            Pure.tone(key(number), 1.6 * bar_seconds, 0.035)
                .swelling(2.0)
                .after(start)
                .add_to(&mut samples);
        }
        for (beat, number) in melody.into_iter().enumerate().filter(|&(_, number)| number != REST) {
            // Each note has an echo.
            for (delay, loudness) in [(0.0, 0.07), (1.5, 0.02)] {
                let at = start + (beat as f32 + delay) * BEAT_SECONDS;
                Bell.tone(key(number), 1.8, loudness).swelling(0.01).after(at).add_to(&mut samples);
            }
        }
    }
    samples
}
