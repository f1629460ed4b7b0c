//! Which sound goes with each event and each action.

use bevy::prelude::*;

use super::action::{Action, Go, Play};
use super::flow::{Dialog, Flow, Screen};
use super::notice::Notice;
use crate::platform::Platform;
use crate::session::Settings;
use crate::sim::{Event, Outcome, Simulation};
use crate::sound::{Note, Sound};
use crate::storage::Persisted;
use crate::view::TowerLook;
use crate::view::{ActiveGame, BoardCamera, FrameSet, GameEvent, middle, spot};

/// The same sound is not played again sooner than this, so that a battle is a patter and not a roar.
const REST_SECONDS: f64 = 0.075;

#[derive(Default)]
struct Memory {
    last_played: [f64; Sound::ALL.len()],
    music: u8,
    refusals: u32,
    had_result: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.after(FrameSet::Advance));
}

fn play(
    (mut events, mut actions): (MessageReader<GameEvent>, MessageReader<Action>),
    mut memory: Local<Memory>,
    (flow, active, camera, notice): (Res<Flow>, Res<ActiveGame>, Res<BoardCamera>, Res<Notice>),
    (settings, platform, time): (Res<Persisted<Settings>>, Res<Platform>, Res<Time<Real>>),
) {
    // Loudness is heard by ratios, so a square makes a slider feel even.
    let gain = |volume: u8| 1.5 * (f32::from(volume) / 100.0).powi(2);
    if settings.is_loaded()
        && std::mem::replace(&mut memory.music, settings.music) != settings.music
    {
        platform.set_music(gain(settings.music));
    }
    let has_result = flow.dialog == Some(Dialog::Result);
    let ending = (!memory.had_result && has_result).then(|| {
        if active.game().status().outcome == Outcome::Won { Sound::Victory } else { Sound::Defeat }
    });
    memory.had_result = has_result || memory.had_result && active.session.is_over();
    let refusal = (std::mem::replace(&mut memory.refusals, notice.refusals) != notice.refusals)
        .then_some(Sound::Refuse);
    let interface =
        actions.read().filter_map(|&action| of_action(action)).chain(ending).chain(refusal);
    let board = events
        .read()
        .filter(|_| flow.screen == Screen::Playing)
        .filter_map(|event| of_event(**event, active.game()));

    let now = time.elapsed_secs_f64();
    for (sound, at) in interface.map(|sound| (sound, None)).chain(board) {
        let last = &mut memory.last_played[sound as usize];
        let pixel = at.map(|at| camera.to_window(at));
        if now - *last < REST_SECONDS
            || settings.effects == 0
            || pixel.is_some_and(|pixel| !camera.viewport.inflate(80.0).contains(pixel))
        {
            continue;
        }
        *last = now;
        let pan = pixel.map_or(0.0, |pixel| {
            (pixel.x - camera.viewport.center().x) / camera.viewport.width().max(1.0)
        });
        // A little drift in pitch keeps a row of guns from sounding like one.
        let rate = pixel.map_or(1.0, |_| 0.94 + 0.12 * (now * 997.0).fract() as f32);
        platform.play(Note {
            sound,
            gain: gain(settings.effects),
            pan: pan.clamp(-0.6, 0.6),
            rate,
        });
    }
}

/// An order is heard through its event, or its refusal.
const fn of_action(action: Action) -> Option<Sound> {
    use Play::*;
    match action {
        Action::Go(Go::Rewind(_)) => Some(Sound::Rewind),
        Action::Play(
            Pan(_)
            | Zoom { .. }
            | Point(_)
            | Press { .. }
            | Abort
            | Step { .. }
            | Seek(_)
            | Upgrade
            | Sell
            | SendWave,
        ) => None,
        _ => Some(Sound::Click),
    }
}

/// With the place that it comes from, unless it is to be heard wherever the player is looking.
fn of_event(event: Event, game: &Simulation) -> Option<(Sound, Option<Vec2>)> {
    let (sound, at) = match event {
        Event::Built { area } => return Some((Sound::Build, Some(middle(area)))),
        Event::Upgraded { .. } => return Some((Sound::Upgrade, None)),
        Event::Removed { .. } => return Some((Sound::Sell, None)),
        Event::WaveBegan { .. } => return Some((Sound::Wave, None)),
        Event::Escaped { .. } => return Some((Sound::Escape, None)),
        Event::Did { .. } => return Some((Sound::Deed, None)),
        Event::Opened { .. } => return Some((Sound::Door, None)),
        Event::Cued { .. } => return Some((Sound::Message, None)),
        Event::Jumped { from, .. } => return Some((Sound::Jump, Some(middle(from)))),
        // It is heard as any other refusal is.
        Event::GaveUp { .. } => return None,
        Event::Fired { kind, from, .. } => (TowerLook::of(&game.rules()[kind]).sound?, from),
        Event::Landed { kind, at, .. } => (TowerLook::of(&game.rules()[kind]).landing_sound?, at),
        Event::Died { at, fell, .. } => (if fell { Sound::Fall } else { Sound::Death }, at),
        Event::Healed { at } => (Sound::Heal, at),
        Event::Thrown { from } => (Sound::Throw, from),
        Event::Crashed { at, .. } => (Sound::Crash, at),
        Event::Knocked { at } => (Sound::Knock, at),
    };
    Some((sound, Some(spot(at))))
}
