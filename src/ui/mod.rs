//! Screens, dialogs and input.
//!
//! Each screen, dialog and mode is a state, and a plugin of its own: see `navigation` and `modes`. A frame reads
//! input (`schedule`), changes state, runs and draws the game ([`view`]), and then draws the panels (`widgets`).

mod action;
mod browser_back;
mod dialogs;
mod engine;
mod full_screen;
pub mod game;
mod hotspots;
mod input;
mod links;
mod modes;
mod music;
mod navigation;
mod notice;
mod opening;
mod performance;
mod player_input;
mod player_names;
mod playing;
mod pointer;
pub mod probe;
mod rest;
mod schedule;
mod screens;
mod sounds;
mod storage_events;
mod together;
mod tower_figures;
mod widgets;
mod wording;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

pub use action::OpenToPlay;
pub use opening::Launch;
pub use playing::wave_panels;

use crate::platform::{self, Platform};
use crate::{storage, view};

/// Opens the game. Natively, this returns when the window closes.
pub fn run(launch: Launch) -> AppExit {
    App::new()
        .insert_resource(launch)
        .insert_resource(Platform::store())
        .add_plugins((engine::EnginePlugins, plugin))
        .add_systems(Startup, |mut platform: ResMut<Platform>| platform.claim_devices())
        .run()
}

/// The whole game with no window, graphics or sound. The caller sends it events, and runs its frames.
#[cfg(not(target_arch = "wasm32"))]
pub fn headless(launch: Launch, store: platform::Store) -> App {
    let mut app = App::new();
    app.insert_resource(launch)
        .insert_resource(store)
        .add_plugins((engine::EnginePlugins::headless(), plugin));
    app.finish();
    app.cleanup();
    app
}

fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), platform::plugin, storage::plugin, view::plugin))
        .add_message::<action::Action>()
        .add_message::<action::EditFile>()
        .add_plugins((schedule::plugin, navigation::plugin, widgets::plugin, input::plugin))
        .add_plugins((
            (hotspots::plugin, links::plugin),
            (playing::plugin, modes::plugin),
            dialogs::plugin,
            (browser_back::plugin, full_screen::plugin, rest::plugin),
            game::plugin,
            performance::plugin,
            notice::plugin,
            opening::plugin,
            player_input::plugin,
            probe::plugin,
            screens::plugin,
            (music::plugin, sounds::plugin),
            storage_events::plugin,
            together::plugin,
        ));
}
