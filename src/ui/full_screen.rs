//! Keeps the window and the full screen setting in step.

use bevy::prelude::*;

use crate::platform::{Platform, Reply};
use crate::session::Settings;
use crate::storage::Persisted;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_setting);
}

fn follow_setting(
    mut replies: MessageReader<Reply>,
    mut settings: ResMut<Persisted<Settings>>,
    mut window: Single<&mut Window>,
    mut is_full: Local<bool>,
) {
    for _ in replies.read().filter(|reply| matches!(reply, Reply::Windowed)) {
        settings.edit().full_screen = false;
    }
    if *is_full != settings.full_screen {
        *is_full = settings.full_screen;
        Platform::set_full_screen(&mut window, settings.full_screen);
    }
}
