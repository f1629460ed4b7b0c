//! Levels and replays that come from outside: at launch, as files, as links, and when a file is saved again.

mod arrival;
mod files;
mod launch;
mod listing;
mod reloading;
mod watching;

use bevy::prelude::*;

pub use launch::Launch;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        arrival::plugin,
        files::plugin,
        launch::plugin,
        listing::plugin,
        reloading::plugin,
        watching::plugin,
    ));
}
