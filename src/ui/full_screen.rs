//! Keeps the window and the full screen setting in step.

use bevy::prelude::*;

use crate::platform::{Platform, Reply};
use crate::profile::Settings;
use crate::storage::Persisted;

/// Whether the browser has left full screen by itself, as Esc makes it do. The setting is the player's, so it
/// stays, and holds again at the next visit.
#[derive(Resource, Default)]
pub struct LeftFullScreen(pub bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<LeftFullScreen>().add_systems(Update, follow_setting);
}

fn follow_setting(
    mut replies: MessageReader<Reply>,
    settings: Res<Persisted<Settings>>,
    mut has_left: ResMut<LeftFullScreen>,
    mut window: Single<&mut Window>,
    mut is_full: Local<bool>,
) {
    for _ in replies.read().filter(|reply| matches!(reply, Reply::Windowed)) {
        has_left.0 |= *is_full;
    }
    let is_wanted = settings.full_screen && !has_left.0;
    if *is_full != is_wanted {
        *is_full = is_wanted;
        Platform::set_full_screen(&mut window, is_wanted);
    }
}
