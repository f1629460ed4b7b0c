//! Sound on the desktop.

use std::error::Error;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use bevy::log::warn_once;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, FromSample, I24, SampleFormat, SizedSample, Stream, StreamConfig};

use crate::sound::{Mixer, Mood, Note};

/// How long to wait before looking for a device again.
const BETWEEN_TRIES: Duration = Duration::from_secs(2);

pub(super) enum Cue {
    Play(Note),
    Music { mood: Mood, gain: f32 },
}

pub(super) struct Speaker(SyncSender<Cue>);

/// What each stream in turn plays from.
struct MixerState {
    mixer: Mixer,
    cues: Receiver<Cue>,
}

impl Speaker {
    /// Opens the audio device on a separate thread, since opening can be slow or hang.
    pub fn open() -> Self {
        let (sender, cues) = sync_channel(256);
        thread::spawn(|| {
            keep_playing(&Arc::new(Mutex::new(MixerState { mixer: Mixer::default(), cues })))
        });
        Self(sender)
    }

    pub fn send(&self, cue: Cue) {
        self.0.try_send(cue).ok();
    }
}

/// Plays on the default device. If there is none, or it goes away, this plays on the next that appears.
fn keep_playing(mixer_state: &Arc<Mutex<MixerState>>) -> ! {
    loop {
        // ALSA would otherwise print its complaints at every try.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let (failed, failure) = channel();
        match start(mixer_state, failed) {
            Ok(_stream) => _ = failure.recv(),
            Err(error) => warn_once!("playing without sound for now: {error}"),
        }
        thread::sleep(BETWEEN_TRIES);
    }
}

fn start(
    mixer_state: &Arc<Mutex<MixerState>>,
    failed: Sender<()>,
) -> Result<Stream, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    let supported = device.default_output_config()?;
    let open_stream = match supported.sample_format() {
        SampleFormat::F32 => open_stream::<f32>,
        SampleFormat::F64 => open_stream::<f64>,
        SampleFormat::I8 => open_stream::<i8>,
        SampleFormat::I16 => open_stream::<i16>,
        SampleFormat::I24 => open_stream::<I24>,
        SampleFormat::I32 => open_stream::<i32>,
        SampleFormat::U8 => open_stream::<u8>,
        SampleFormat::U16 => open_stream::<u16>,
        SampleFormat::U32 => open_stream::<u32>,
        other => return Err(format!("the audio device takes only {other} samples").into()),
    };
    // The sounds that were asked for during the silence are stale.
    if let Ok(mixer_state) = mixer_state.lock() {
        while mixer_state.cues.try_recv().is_ok() {}
    }
    let stream = open_stream(&device, supported.config(), mixer_state.clone(), failed)?;
    stream.play()?;
    Ok(stream)
}

fn open_stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mixer_state: Arc<Mutex<MixerState>>,
    failed: Sender<()>,
) -> Result<Stream, cpal::Error> {
    let (rate, channels) = (config.sample_rate, config.channels.into());
    let fill = move |output: &mut [T], _: &cpal::OutputCallbackInfo| {
        let Ok(mut mixer_state) = mixer_state.lock() else { return };
        let MixerState { mixer, cues } = &mut *mixer_state;
        for cue in cues.try_iter() {
            match cue {
                Cue::Play(note) => mixer.play(note),
                Cue::Music { mood, gain } => {
                    mixer.sequencer.mood = mood;
                    mixer.music_gain = gain;
                }
            }
        }
        for frame in output.chunks_mut(channels) {
            for (sample, value) in frame.iter_mut().zip(mixer.next_frame(rate, channels)) {
                *sample = T::from_sample(value);
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        let goes_on = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        if !goes_on {
            failed.send(()).ok();
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}
