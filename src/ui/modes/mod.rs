//! The modes. To add one, write a [`Mode`](super::game::Mode) with a plugin, and list that here.

mod campaign;
mod daily;
mod endless;
mod own_level;
mod puzzle;
mod sandbox;
mod versus;

use bevy::prelude::*;

pub use daily::{Calendar, MakeDaily};
pub use endless::EndlessDialog;
pub use versus::VersusDialog;

pub fn plugin(app: &mut App) {
    // A level belongs to the first mode that recognises it.
    app.add_plugins((
        versus::plugin,
        daily::plugin,
        puzzle::plugin,
        sandbox::plugin,
        endless::plugin,
        campaign::plugin,
        own_level::plugin,
    ));
}
