//! The game that is on screen: starting it, saving it, going back in it and leaving it.

mod backdrop;
mod choice;
mod current;
mod history;
mod listed;
mod menu;
mod mode;
mod saving;
mod source;
mod starting;

use bevy::prelude::*;

use super::navigation::{Screen, Showing};
use super::rest::Attention;
use crate::profile::Settings;
use crate::storage::Persisted;
use crate::view::{ActiveGame, FrameSet};

pub use choice::{GameChoice, HistoryRequest};
pub use current::{OwnGame, SetAside};
pub use history::WatchOther;
pub use listed::{listed_file, read_listed, saved_since};
pub use menu::{Controls, GameMenu};
pub use mode::{AddMode, CurrentMode, GameMode, LevelSeries, Mode, new_session};
pub use source::LevelSource;
pub use starting::{NextGame, StartGame};

pub fn plugin(app: &mut App) {
    app.init_resource::<SetAside>()
        .add_sub_state::<GameMode>()
        .add_plugins((backdrop::plugin, history::plugin, saving::plugin, starting::plugin))
        .add_systems(Update, hold_while_covered.before(FrameSet::Advance));
}

fn hold_while_covered(
    mut active: ResMut<ActiveGame>,
    showing: Showing,
    settings: Res<Persisted<Settings>>,
    attention: Res<Attention>,
) {
    active.is_held = match showing.screen() {
        Screen::Title | Screen::Levels => {
            let is_unwanted =
                settings.reduced_motion || showing.has_dialog() || attention.is_away();
            is_unwanted && active.game().status().tick > 0
        }
        Screen::Playing => showing.has_dialog() && !active.session.is_shared(),
        Screen::Editor => true,
    };
}
