//! The recipe for each sound effect. Frequent sounds are short and soft.

use serde::Deserialize;

use super::synth::Timbre::{Bell, Noise, Pure, Reed};
use super::synth::{Timbre, Tone, in_samples, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Sound {
    Click,
    Refuse,
    Build,
    Upgrade,
    Sell,
    Wave,
    Gun,
    Mortar,
    Blast,
    Frost,
    Flak,
    Throw,
    Pull,
    Push,
    Beam,
    Bash,
    Knock,
    Crash,
    Death,
    Fall,
    Escape,
    Heal,
    Jump,
    Deed,
    Theft,
    Boss,
    Door,
    Message,
    Rewind,
    Victory,
    Defeat,
}

impl Sound {
    pub const ALL: [Self; 31] = {
        use Sound::*;
        [
            Click, Refuse, Build, Upgrade, Sell, Wave, Gun, Mortar, Blast, Frost, Flak, Throw,
            Pull, Push, Beam, Bash, Knock, Crash, Death, Fall, Escape, Heal, Jump, Deed, Theft,
            Boss, Door, Message, Rewind, Victory, Defeat,
        ]
    };

    pub fn samples(self) -> Vec<f32> {
        let tones = self.recipe();
        let mut samples =
            vec![0.0; in_samples(tones.iter().map(|tone| tone.end()).fold(0.0, f32::max)) + 2];
        for tone in tones {
            for (sum, sample) in samples.iter_mut().zip(tone.voice()) {
                *sum += sample;
            }
        }
        samples
    }

    fn recipe(self) -> Vec<Tone> {
        let thump = |pitch: f32, length: f32, loudness: f32| {
            Pure.tone(pitch, length, loudness).gliding_to(pitch / 2.5)
        };
        match self {
            Self::Click => vec![Bell.tone(880.0, 0.05, 0.16)],
            Self::Refuse => tune(Reed, &[50, 47], 0.09, 0.11, 0.22),
            Self::Build => vec![thump(260.0, 0.12, 0.45), Noise.tone(1800.0, 0.04, 0.25)],
            Self::Upgrade => tune(Bell, &[69, 74, 81], 0.06, 0.25, 0.2),
            Self::Sell => tune(Bell, &[86, 81], 0.06, 0.2, 0.17),
            Self::Wave => {
                [50, 57].map(|number| Reed.tone(key(number), 0.9, 0.17).swelling(0.12)).into()
            }
            Self::Gun => vec![thump(900.0, 0.05, 0.08), Noise.tone(3000.0, 0.025, 0.07)],
            Self::Mortar => vec![thump(190.0, 0.16, 0.26)],
            Self::Blast => {
                vec![Noise.tone(900.0, 0.35, 0.3).gliding_to(90.0), thump(110.0, 0.25, 0.22)]
            }
            Self::Frost => vec![Bell.tone(1760.0, 0.16, 0.06).gliding_to(2349.0)],
            Self::Flak => {
                vec![Noise.tone(2200.0, 0.07, 0.18), Noise.tone(1500.0, 0.06, 0.13).after(0.05)]
            }
            Self::Throw => vec![
                thump(150.0, 0.08, 0.2),
                Pure.tone(300.0, 0.35, 0.1).gliding_to(900.0).swelling(0.08),
            ],
            Self::Pull => vec![Reed.tone(220.0, 0.5, 0.09).gliding_to(130.0).swelling(0.15)],
            Self::Push => {
                vec![Noise.tone(300.0, 0.14, 0.25).gliding_to(2500.0), thump(140.0, 0.1, 0.25)]
            }
            Self::Beam => vec![Reed.tone(1300.0, 0.13, 0.05).gliding_to(650.0)],
            Self::Bash => vec![thump(120.0, 0.3, 0.35), Bell.tone(310.0, 0.3, 0.12)],
            Self::Knock => vec![thump(340.0, 0.06, 0.16)],
            Self::Crash => vec![thump(170.0, 0.16, 0.3), Noise.tone(600.0, 0.14, 0.18)],
            Self::Death => vec![Pure.tone(420.0, 0.08, 0.14).gliding_to(1100.0)],
            Self::Fall => vec![Pure.tone(1000.0, 0.55, 0.13).gliding_to(180.0)],
            Self::Escape => tune(Reed, &[68, 62], 0.12, 0.26, 0.25),
            Self::Heal => vec![Pure.tone(660.0, 0.2, 0.05).gliding_to(990.0).swelling(0.06)],
            Self::Jump => vec![Bell.tone(350.0, 0.14, 0.08).gliding_to(1400.0)],
            Self::Deed => tune(Bell, &[77, 76, 70], 0.09, 0.3, 0.17),
            Self::Theft => tune(Reed, &[76, 75, 76, 75, 68], 0.08, 0.2, 0.17),
            Self::Boss => {
                let mut tones = tune(Reed, &[38, 38, 44], 0.3, 0.8, 0.2);
                tones.extend([0.0, 0.3, 0.6].map(|start| thump(110.0, 0.3, 0.35).after(start)));
                tones
            }
            Self::Door => {
                vec![Noise.tone(160.0, 0.8, 0.3).swelling(0.2), thump(130.0, 0.3, 0.35).after(0.6)]
            }
            Self::Message => tune(Bell, &[74, 79], 0.12, 0.4, 0.14),
            Self::Rewind => vec![Reed.tone(900.0, 0.5, 0.13).gliding_to(150.0).swelling(0.35)],
            Self::Victory => tune(Bell, &[62, 66, 69, 74, 78, 81], 0.13, 1.2, 0.16),
            Self::Defeat => tune(Reed, &[57, 53, 52, 50], 0.3, 0.9, 0.18),
        }
    }
}

/// Plays piano keys in turn, one every `beat` seconds.
fn tune(timbre: Timbre, keys: &[u8], beat: f32, length: f32, loudness: f32) -> Vec<Tone> {
    let note = |(i, &number): (usize, &u8)| {
        timbre.tone(key(number), length, loudness).after(i as f32 * beat)
    };
    keys.iter().enumerate().map(note).collect()
}
