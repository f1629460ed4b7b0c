//! Every sound, synthesised by the game. There are no recordings.

mod band;
mod effects;
mod mixer;
mod scores;
mod synth;

pub use band::{Band, Mood};
pub use effects::Sound;
pub use mixer::{Mixer, Note};
pub use synth::SAMPLE_RATE;
