//! A piece for each chapter of the campaign. Keys go by MIDI's numbers, in which middle C is 60.

use super::synth::Timbre::{self, Bell, Pluck, Pure, Reed};

pub(super) const BEATS_IN_A_BAR: usize = 8;
/// A beat on which the tune rests.
pub(super) const R: u8 = 0;

/// The bass, the chord, and the tune's key on each beat.
pub(super) type Bar = (u8, [u8; 3], [u8; BEATS_IN_A_BAR]);

pub(super) struct Score {
    /// The length of a beat when there is no danger, in seconds.
    pub beat: f32,
    pub lead: Timbre,
    /// Which half beats of a bar have a bass note, and which a drum.
    pub bass: &'static [u8; 2 * BEATS_IN_A_BAR],
    pub drums: &'static [u8; 2 * BEATS_IN_A_BAR],
    pub bars: [Bar; 12],
}

pub(super) const SCORES: [Score; 4] = [
    // The Long Way: a stroll in D Dorian.
    Score {
        beat: 0.62,
        lead: Bell,
        bass: b"x...x...x...x.x.",
        drums: b"x.......x...x...",
        bars: [
            (38, [57, 62, 65], [69, R, R, 74, 76, R, 77, R]),
            (43, [59, 62, 67], [74, R, R, R, 71, R, R, R]),
            (41, [57, 60, 65], [72, R, 69, R, 72, 77, R, 76]),
            (36, [55, 60, 64], [R, R, 67, R, R, R, R, R]),
            (38, [57, 62, 65], [69, R, R, 74, 76, R, 81, R]),
            (43, [59, 62, 67], [79, R, R, 74, R, 71, R, R]),
            (45, [57, 60, 64], [72, R, 76, R, 74, 72, R, 69]),
            (38, [57, 62, 64], [R, R, 74, R, R, R, R, R]),
            (41, [57, 60, 65], [77, R, 76, 77, 81, R, 77, R]),
            (36, [55, 60, 64], [79, R, 76, R, 72, R, R, R]),
            (43, [59, 62, 67], [74, R, 71, 74, 79, R, 74, R]),
            (45, [57, 60, 64], [76, R, R, 72, 69, R, R, R]),
        ],
    },
    // Fog and Iron: a slow engine in E Phrygian.
    Score {
        beat: 0.7,
        lead: Pure,
        bass: b"x..x..x.x..x..x.",
        drums: b"x...x...x...x..x",
        bars: [
            (40, [55, 59, 64], [71, R, R, R, 72, 71, R, R]),
            (41, [57, 60, 65], [69, R, R, R, R, R, 65, R]),
            (40, [55, 59, 64], [64, R, 67, R, 71, R, 76, R]),
            (38, [57, 62, 65], [77, R, R, 74, R, R, R, R]),
            (45, [57, 60, 64], [76, R, R, R, 72, R, 69, R]),
            (41, [57, 60, 65], [72, R, R, 69, R, R, 65, R]),
            (43, [55, 59, 62], [67, R, 71, R, 74, R, 71, R]),
            (40, [55, 59, 64], [64, R, R, R, R, R, R, R]),
            (36, [55, 60, 64], [79, R, R, R, 76, R, 72, R]),
            (38, [57, 62, 65], [74, R, 77, R, R, R, 69, R]),
            (41, [57, 60, 65], [72, R, R, 69, 65, R, R, R]),
            (40, [56, 59, 64], [68, R, R, R, 64, R, R, R]),
        ],
    },
    // Thieves: on tiptoe, in A harmonic minor.
    Score {
        beat: 0.44,
        lead: Pluck,
        bass: b"x...x.x.x...x.x.",
        drums: b"x.....x...x.....",
        bars: [
            (45, [57, 60, 64], [69, R, 72, R, 76, 75, 76, R]),
            (45, [57, 60, 64], [81, R, 76, R, 72, R, R, R]),
            (38, [57, 62, 65], [74, R, 77, R, 81, 80, 81, R]),
            (40, [56, 59, 64], [80, R, 76, R, 71, R, 68, R]),
            (45, [57, 60, 64], [69, 72, R, 76, R, 72, 69, R]),
            (41, [57, 60, 65], [77, R, 72, R, 69, R, 77, R]),
            (40, [56, 59, 62], [76, 77, 76, 74, 71, R, 68, R]),
            (45, [57, 60, 64], [69, R, R, R, 57, R, R, R]),
            (38, [57, 62, 65], [R, 74, R, 77, R, 74, 69, R]),
            (45, [57, 60, 64], [R, 72, R, 76, R, 72, 69, R]),
            (47, [59, 63, 66], [71, R, 75, R, 78, R, 75, R]),
            (40, [56, 59, 64], [76, R, 64, R, 68, R, 71, R]),
        ],
    },
    // The Flood: a march in C minor.
    Score {
        beat: 0.52,
        lead: Reed,
        bass: b"x.x.x.x.x.x.x.xx",
        drums: b"x..xx...x..xx.x.",
        bars: [
            (36, [55, 60, 63], [60, R, R, 63, 67, R, R, R]),
            (44, [56, 60, 63], [68, R, 67, R, 63, R, R, R]),
            (39, [55, 58, 63], [67, R, R, 70, 75, R, 70, R]),
            (46, [58, 62, 65], [74, R, R, R, 70, R, R, R]),
            (41, [56, 60, 65], [72, R, R, 68, 65, R, 68, R]),
            (36, [55, 60, 63], [67, R, 63, R, 60, R, 63, R]),
            (44, [56, 60, 63], [68, R, 72, R, 75, R, 72, R]),
            (43, [55, 59, 62], [74, R, R, 71, 67, R, R, R]),
            (44, [56, 60, 63], [75, R, R, R, 72, R, 75, R]),
            (46, [58, 62, 65], [77, R, R, R, 74, R, 70, R]),
            (36, [55, 60, 63], [79, R, 75, R, 72, R, 67, R]),
            (43, [55, 59, 62], [71, R, 74, R, 67, R, R, R]),
        ],
    },
];
