//! Which sound goes with each event and each action.

use bevy::prelude::*;

use super::action::{Action, PlayAction, ViewAction};
use super::navigation::Screen;
use super::widgets::ButtonClicked;
use crate::platform::Platform;
use crate::profile::Settings;
use crate::sim::{Event, Simulation};
use crate::sound::{Note, Sound};
use crate::storage::Persisted;
use crate::view::{
    ActiveGame, BoardCamera, BossArrived, FrameSet, GameEvent, TowerLook, middle, spot,
};

/// The same sound is not played again sooner than this, so that a battle does not get too loud.
const REST_SECONDS: f64 = 0.075;

/// Asks for a sound that comes from no place on the board.
#[derive(Message, Clone, Copy)]
pub struct PlaySound(pub Sound);

pub fn plugin(app: &mut App) {
    app.add_message::<PlaySound>()
        .add_systems(Update, (sound_actions, sound_bosses, play).chain().after(FrameSet::Preview));
}

/// Hearing is logarithmic, so squaring the volume makes a slider feel even.
pub(super) fn gain(volume: u8) -> f32 {
    1.5 * (f32::from(volume) / 100.0).powi(2)
}

fn sound_bosses(
    mut arrivals: MessageReader<BossArrived>,
    mut sounds: MessageWriter<PlaySound>,
    screen: Res<State<Screen>>,
) {
    if arrivals.read().count() > 0 && *screen == Screen::Playing {
        sounds.write(PlaySound(Sound::Boss));
    }
}

/// A button that sends an action plays that action's sound.
fn sound_actions(
    mut actions: MessageReader<Action>,
    mut clicks: MessageReader<ButtonClicked>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let actions = Vec::from_iter(actions.read().copied());
    let is_clicked =
        clicks.read().count() > 0 && !actions.iter().copied().any(is_heard_in_the_game);
    if is_clicked
        || actions.into_iter().any(|action| !is_heard_in_the_game(action) && !is_silent(action))
    {
        sounds.write(PlaySound(Sound::Click));
    }
}

/// Whether an action's sound comes from its game event or its refusal, instead of a click.
const fn is_heard_in_the_game(action: Action) -> bool {
    matches!(
        action,
        Action::Play(
            PlayAction::Upgrade
                | PlayAction::Fork
                | PlayAction::Sell
                | PlayAction::SendWave
                | PlayAction::Send(_)
        )
    )
}

const fn is_silent(action: Action) -> bool {
    match action {
        Action::View(view) => !matches!(view, ViewAction::Fit | ViewAction::Release),
        Action::Play(play) => {
            matches!(play, PlayAction::Indicate(_) | PlayAction::Step { .. } | PlayAction::Seek(_))
        }
        _ => false,
    }
}

fn play(
    (mut requests, mut events): (MessageReader<PlaySound>, MessageReader<GameEvent>),
    mut last_played: Local<[f64; Sound::ALL.len()]>,
    (screen, active, camera): (Res<State<Screen>>, Res<ActiveGame>, Res<BoardCamera>),
    (settings, platform, time): (Res<Persisted<Settings>>, Res<Platform>, Res<Time<Real>>),
) {
    let interface = requests.read().map(|request| request.0);
    let board = events
        .read()
        .filter(|_| *screen == Screen::Playing)
        .filter_map(|event| of_event(**event, active.game()));

    let now = time.elapsed_secs_f64();
    for (sound, at) in interface.map(|sound| (sound, None)).chain(board) {
        let last = &mut last_played[sound as usize];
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

/// An event's sound and its place. A sound with no place is heard wherever the player is looking.
fn of_event(event: Event, game: &Simulation) -> Option<(Sound, Option<Vec2>)> {
    let (sound, at) = match event {
        Event::Built { area } => return Some((Sound::Build, Some(middle(area)))),
        Event::Upgraded { .. } => return Some((Sound::Upgrade, None)),
        Event::Removed { .. } => return Some((Sound::Sell, None)),
        Event::WaveBegan { .. } => return Some((Sound::Wave, None)),
        Event::Escaped { .. } => return Some((Sound::Escape, None)),
        Event::Did { objective, .. } if game.level().objectives().get(objective)?.loot > 0 => {
            return Some((Sound::Theft, None));
        }
        Event::Did { .. } | Event::Recovered { .. } => return Some((Sound::Deed, None)),
        Event::Opened { .. } => return Some((Sound::Door, None)),
        Event::Cued { .. } => return Some((Sound::Message, None)),
        Event::Jumped { from, .. } => return Some((Sound::Jump, Some(middle(from)))),
        Event::Sent { .. } => return Some((Sound::Throw, None)),
        Event::GotThrough { sender, .. } if sender == game.side() => {
            return Some((Sound::Theft, None));
        }
        Event::Paid { .. } => return Some((Sound::Sell, None)),
        Event::FogCame => return Some((Sound::Frost, None)),
        Event::DoorsShut => return Some((Sound::Door, None)),
        Event::GotThrough { .. } => return None,
        // The notice plays this event's sound, as for any other refusal.
        Event::GaveUp { .. } => return None,
        Event::Fired { kind, from, .. } => (TowerLook::of(&game.rules()[kind]).sound?, from),
        Event::Landed { kind, at, .. } => (TowerLook::of(&game.rules()[kind]).landing_sound?, at),
        Event::Died { at, fell, .. } => (if fell { Sound::Fall } else { Sound::Death }, at),
        Event::Healed { at } => (Sound::Heal, at),
        Event::Thrown { from } => (Sound::Throw, from),
        Event::Crashed { at, .. } => (Sound::Crash, at),
        Event::Restless { .. } => return Some((Sound::Message, None)),
        Event::LostPatience { at } => (Sound::Throw, at),
        Event::PowerUsed { at, .. } => (Sound::Crash, at),
        Event::Knocked { at } | Event::HeldOn { at } => (Sound::Knock, at),
    };
    Some((sound, Some(spot(at))))
}
