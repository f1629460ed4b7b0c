//! Menus, the HUD and input. All of them produce [`Action`]s, and only `hand` turns those into orders.

mod action;
mod engine;
mod flow;
mod hand;
mod hud;
mod input;
mod layout;
mod notice;
mod paint;
mod probe;
mod records;
mod screens;
mod sheet;
mod theme;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use action::Action;
pub use flow::Launch;

use crate::platform;
use crate::view::{self, Frame};

/// Opens the game. Natively it returns when the window closes.
pub fn run(launch: Launch) -> AppExit {
    App::new()
        .add_plugins((engine::EnginePlugins, EguiPlugin::default(), platform::plugin, view::plugin))
        .add_message::<Action>()
        .add_plugins((
            flow::FlowPlugin(launch),
            hand::plugin,
            notice::plugin,
            paint::plugin,
            probe::plugin,
            records::plugin,
        ))
        .add_systems(
            Update,
            (input::read, hand::perform, flow::navigate).chain().in_set(Frame::Input),
        )
        .run()
}
