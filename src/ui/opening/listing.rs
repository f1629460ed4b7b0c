//! Lists under My levels whatever level is played from outside the campaign.

use bevy::prelude::*;

use crate::platform::now;
use crate::profile::{MyLevel, MyLevels};
use crate::storage::Persisted;
use crate::ui::game::{CurrentMode, LevelSource};
use crate::view::ActiveGame;

pub fn plugin(app: &mut App) {
    // Until the list is loaded, there is no telling whether the level is in one of its packs.
    let is_loaded = |levels: Res<Persisted<MyLevels>>| levels.is_loaded();
    app.add_systems(Update, list_level_in_play.run_if(is_loaded));
}

fn list_level_in_play(
    mode: Option<Res<CurrentMode>>,
    active: Res<ActiveGame>,
    mut levels: ResMut<Persisted<MyLevels>>,
) {
    let Some(mode) = mode.filter(DetectChanges::is_changed) else { return };
    if let LevelSource::File(file) = &mode.source {
        levels.edit().note_use(MyLevel::of(active.game().level(), file.path.as_deref()), now());
    }
}
