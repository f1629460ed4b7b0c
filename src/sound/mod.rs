//! Every sound, synthesised when the game starts. There are no recordings.

mod effects;
mod mixer;
mod music;
mod synth;

pub use effects::Sound;
pub use mixer::{Mixer, Note};
pub use music::music;
pub use synth::SAMPLE_RATE;
