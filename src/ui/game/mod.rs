//! The game that is on screen: starting it, saving it, going back in it and leaving it.

mod backdrop;
mod current;
mod history;
mod origin;
mod saving;
mod starting;

use bevy::prelude::*;

pub use current::{OwnGame, SetAside};
pub use history::HistoryRequest;
pub use origin::Origin;
pub use starting::{NextGame, STRESS_SCENES, StartGame, listed_file};

use super::navigation::{Screen, Showing};
use super::rest::Attention;
use crate::session::Settings;
use crate::storage::Persisted;
use crate::view::{ActiveGame, FrameSet};

pub fn plugin(app: &mut App) {
    app.init_resource::<SetAside>()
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
