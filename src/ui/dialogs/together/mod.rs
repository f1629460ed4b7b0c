//! The dialogs of playing together.

mod fields;
mod lost;
mod pick_level;
mod room;
mod seats;
mod start;

use bevy::prelude::*;

pub use pick_level::PickLevel;
pub use room::RoomDialog;
pub use start::PlayTogether;

pub fn plugin(app: &mut App) {
    app.add_plugins((lost::plugin, pick_level::plugin, room::plugin, start::plugin));
}
