//! Menus, the HUD and input. All of them produce [`Action`]s, and only `hand` turns those into orders.

mod action;
mod controls;
mod editor;
mod engine;
mod flow;
mod hand;
mod hud;
mod input;
mod layout;
mod meter;
mod notice;
mod opening;
mod paint;
mod preferences;
mod probe;
mod saving;
mod screens;
mod sheet;
mod sounds;
mod theme;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use action::Action;
pub use opening::Launch;

use crate::view::{self, FrameSet};
use crate::{platform, storage};

/// Opens the game. Natively it returns when the window closes.
pub fn run(launch: Launch) -> AppExit {
    App::new()
        .add_plugins((engine::EnginePlugins, EguiPlugin::default(), platform::plugin, view::plugin))
        .add_message::<Action>()
        .init_resource::<input::DoubleClickGuard>()
        .insert_resource(launch)
        .add_plugins((
            storage::plugin,
            saving::plugin,
            meter::plugin,
            sounds::plugin,
            editor::plugin,
            flow::plugin,
            opening::plugin,
            hand::plugin,
            notice::plugin,
            paint::plugin,
            probe::plugin,
        ))
        .add_systems(
            Update,
            (
                input::read,
                hand::perform,
                editor::perform,
                preferences::perform,
                flow::navigate,
                saving::receive,
                opening::receive,
                editor::files::receive,
                editor::refresh,
            )
                .chain()
                .in_set(FrameSet::Input),
        )
        .run()
}
