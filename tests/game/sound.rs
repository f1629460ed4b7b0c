//! What can be told of sound without ears.

use longway::sound::{Mixer, Note, SAMPLE_RATE, Sound, music};

fn peak(samples: impl IntoIterator<Item = f32>) -> f32 {
    samples.into_iter().map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn every_effect_is_its_own_is_audible_and_neither_clips_nor_clicks() {
    let all = Sound::ALL.map(Sound::samples);
    for (i, (sound, samples)) in Sound::ALL.into_iter().zip(&all).enumerate() {
        assert_eq!((sound as usize, all.iter().position(|other| other == samples)), (i, Some(i)));
        assert!((0.03..0.9).contains(&peak(samples.clone())), "{sound:?}");
        assert!(peak([samples[0], samples[samples.len() - 1]]) < 0.001, "{sound:?}");
    }
}

#[test]
fn the_music_is_quiet_never_stops_and_loops_with_no_seam() {
    let music = music();
    for second in music.chunks(SAMPLE_RATE as usize) {
        assert!((0.02..0.3).contains(&peak(second.to_vec())));
    }
    let steepest = peak(music.windows(2).map(|pair| pair[1] - pair[0]));
    assert!((music[0] - music[music.len() - 1]).abs() < steepest && steepest < 0.05);
}

#[test]
fn the_mixer_keeps_pitch_at_any_rate_pans_and_never_overflows() {
    let mut mixer = Mixer::default();
    for rate in [22_050, 48_000] {
        mixer.play(Note { sound: Sound::Click, gain: 1.0, pan: -1.0, rate: 1.0 });
        let frames = Vec::from_iter((0..rate).map(|_| mixer.next(rate)));
        // The click is 880 Hz for a twentieth of a second.
        let cycles = frames.windows(2).filter(|pair| pair[0][0] <= 0.0 && pair[1][0] > 0.0).count();
        assert!((43..=45).contains(&cycles), "{cycles} at {rate}");
        assert_eq!(peak(frames.iter().map(|frame| frame[1])), 0.0);
    }
    (0..500).for_each(|_| mixer.play(Note { sound: Sound::Blast, gain: 1.0, pan: 0.0, rate: 1.0 }));
    assert!((0.9..=1.0).contains(&peak((0..9000).flat_map(|_| mixer.next(44_100)))));
}
