//! Every sound, synthesised by the game. There are no recordings.

mod effects;
mod mixer;
mod scores;
mod sequencer;
mod synth;

pub use effects::Sound;
pub use mixer::{Mixer, Note};
pub use sequencer::{Mood, Sequencer};
pub use synth::SAMPLE_RATE;
