//! Sound on the desktop.

use std::error::Error;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use bevy::log::warn;
use cpal::Stream;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::sound::{Mixer, Mood, Note};

pub(super) enum Cue {
    Play(Note),
    Music { mood: Mood, gain: f32 },
}

pub(super) struct Speaker(SyncSender<Cue>);

impl Speaker {
    /// Opens the audio device on a separate thread, since opening can be slow or hang.
    pub fn open() -> Self {
        let (sender, cues) = sync_channel(256);
        thread::spawn(|| match start(cues) {
            Ok(_stream) => loop {
                thread::park();
            },
            Err(error) => warn!("playing without sound: {error}"),
        });
        Self(sender)
    }

    pub fn send(&self, cue: Cue) {
        self.0.try_send(cue).ok();
    }
}

fn start(cues: Receiver<Cue>) -> Result<Stream, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    let config = device.default_output_config()?.config();
    let (rate, channels, mut mixer) =
        (config.sample_rate, config.channels.into(), Mixer::default());
    let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for cue in cues.try_iter() {
            match cue {
                Cue::Play(note) => mixer.play(note),
                Cue::Music { mood, gain } => {
                    mixer.band.mood = mood;
                    mixer.music_gain = gain;
                }
            }
        }
        for frame in output.chunks_mut(channels) {
            let sides = mixer.next(rate).into_iter().chain(std::iter::repeat(0.0));
            for (sample, side) in frame.iter_mut().zip(sides) {
                *sample = side;
            }
        }
    };
    let stream = device.build_output_stream(config, fill, drop, None)?;
    stream.play()?;
    Ok(stream)
}
