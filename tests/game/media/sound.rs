//! What can be told of sound without ears.

use longway::level::campaign::CHAPTERS;
use longway::session::danger;
use longway::sound::{Mixer, Mood, Note, SAMPLE_RATE, Sequencer, Sound};

use crate::support::{lone, open_map};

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

fn play(sequencer: &mut Sequencer, mood: Mood, seconds: u32) -> Vec<f32> {
    sequencer.mood = mood;
    (0..seconds * SAMPLE_RATE).map(|_| sequencer.next_sample()).collect()
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn each_chapter_has_its_own_music_which_never_stops_and_rises_and_falls_with_danger() {
    let mut openings = Vec::new();
    for chapter in 0..CHAPTERS.len() {
        let sequencer = &mut Sequencer::default();
        let [calm, tense, after] =
            [0.0, 1.0, 0.0].map(|danger| play(sequencer, Mood { chapter, danger }, 24));
        for second in
            [&calm, &tense, &after].iter().flat_map(|part| part.chunks(SAMPLE_RATE as usize))
        {
            assert!((0.02..0.7).contains(&peak(second.to_vec())), "chapter {chapter}");
        }
        let settled = |part: &[f32]| loudness(&part[part.len() / 2..]);
        assert!(settled(&tense) > 1.2 * settled(&calm).max(settled(&after)), "chapter {chapter}");
        assert!(!openings.contains(&calm));
        openings.push(calm);
    }
}

#[test]
fn a_change_of_chapter_makes_no_click() {
    let sequencer = &mut Sequencer::default();
    let music = [0, 1, 0].map(|chapter| play(sequencer, Mood { chapter, danger: 0.0 }, 3)).concat();
    assert!(peak(music.windows(2).map(|pair| pair[1] - pair[0])) < 0.06);
}

#[test]
fn danger_rises_as_a_creep_nears_the_exit_and_is_higher_for_a_boss() {
    let [walker, boss] = ["walker", "boss walker"].map(|creep| {
        let mut game = lone(&open_map(30, 3), creep);
        game.send();
        [2, 27].map(|x| {
            game.run_until(|game| game.creeps().any(|(_, position, _)| position.now.cell().x >= x));
            danger(&game, 29.0)
        })
    });
    assert!(
        0.0 < walker[0] && walker[0] + 0.3 < walker[1] && walker[0] < boss[0] && boss[1] <= 1.0
    );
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

#[test]
fn a_sound_on_the_right_is_heard_on_a_single_channel_and_not_on_a_third() {
    let peaks = |channels: usize| {
        let mut mixer = Mixer::default();
        mixer.play(Note { sound: Sound::Click, gain: 1.0, pan: 1.0, rate: 1.0 });
        let frames =
            Vec::from_iter((0..2000).map(|_| Vec::from_iter(mixer.next_frame(48_000, channels))));
        Vec::from_iter(
            (0..channels).map(|channel| peak(frames.iter().map(|frame| frame[channel])) > 0.0),
        )
    };
    assert_eq!((peaks(1), peaks(3)), (vec![true], vec![false, true, false]));
}
