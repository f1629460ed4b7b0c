//! Changing the settings, and putting them into effect.

use bevy::prelude::*;

use super::action::{Action, Set};
use super::flow::Flow;
use super::meter::Meter;
use crate::platform::{Platform, Reply};
use crate::session::Settings;
use crate::storage::Persisted;

pub(super) fn perform(
    mut actions: MessageReader<Action>,
    mut replies: MessageReader<Reply>,
    (mut settings, mut flow, mut meter): (ResMut<Persisted<Settings>>, ResMut<Flow>, ResMut<Meter>),
    mut window: Single<&mut Window>,
    mut is_full: Local<bool>,
) {
    for &action in actions.read() {
        let Action::Set(set) = action else { continue };
        flow.listening = None;
        match set {
            Set::Effects(volume) => settings.edit().effects = volume,
            Set::Music(volume) => settings.edit().music = volume,
            Set::Scale(scale) => settings.edit().scale = scale,
            Set::ToggleMotion => settings.edit().reduced_motion ^= true,
            Set::ToggleFullScreen => settings.edit().full_screen ^= true,
            Set::ToggleMeter => meter.is_shown ^= true,
            Set::Difficulty(difficulty) => settings.edit().difficulty = difficulty,
            Set::Listen(command) => flow.listening = Some(command),
            Set::ResetKeys => settings.edit().reset_keys(),
        }
    }
    if replies.read().any(|reply| matches!(reply, Reply::Windowed)) {
        settings.edit().full_screen = false;
    }
    if std::mem::replace(&mut *is_full, settings.full_screen) != settings.full_screen {
        Platform::set_full_screen(&mut window, settings.full_screen);
    }
}
