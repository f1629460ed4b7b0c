//! Tells the sequencer which chapter to play, how dangerous the game is, and how loud to be.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::sounds::gain;
use crate::level::Theme;
use crate::level::campaign::{LEVELS, LEVELS_IN_A_CHAPTER};
use crate::platform::Platform;
use crate::profile::Settings;
use crate::session::danger;
use crate::sound::Mood;
use crate::storage::Persisted;
use crate::ui::game::CurrentMode;
use crate::view::{ActiveGame, FrameSet};

const BETWEEN_CUES: Duration = Duration::from_millis(150);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, conduct.run_if(on_real_timer(BETWEEN_CUES)).after(FrameSet::Preview));
}

fn conduct(
    mode: Option<Res<CurrentMode>>,
    active: Res<ActiveGame>,
    (settings, platform): (Res<Persisted<Settings>>, Res<Platform>),
) {
    let mut mood = Mood::default();
    if let Some(mode) = mode {
        let entry = mode.source.entry();
        mood.chapter = match LEVELS.iter().position(|&level| Some(level) == entry) {
            Some(index) => index / LEVELS_IN_A_CHAPTER,
            None => chapter_like(active.game().level().theme),
        };
        if !active.is_held && !active.session.clock().is_paused {
            mood.danger = danger(active.game(), active.route_preview.routes().shortest());
        }
    }
    if settings.is_loaded() {
        platform.play_music(mood, gain(settings.music));
    }
}

/// The chapter whose music suits a level that is outside the campaign.
const fn chapter_like(theme: Theme) -> usize {
    match theme {
        Theme::Night | Theme::Moss | Theme::Cloud | Theme::Clover => 0,
        Theme::Fog | Theme::Copper | Theme::Stone => 1,
        Theme::Lantern | Theme::Salt | Theme::Stars => 2,
        Theme::Ember | Theme::Storm => 3,
    }
}
