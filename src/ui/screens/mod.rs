//! The screens that are not a game. Each draws itself while the [`Screen`](super::navigation::Screen) state names it.

pub mod editor;
mod levels;
mod title;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((editor::plugin, levels::plugin, title::plugin));
}
