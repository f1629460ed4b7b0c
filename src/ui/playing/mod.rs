//! The screen of a game: the panels around the board, and the words over it. Each mode chooses its main panels.

mod boss_bars;
pub mod build_menu;
pub mod coach_mark;
mod coming;
mod hint;
mod inspector;
mod itinerary;
mod labels;
mod messages;
mod room_strip;
pub mod side_panel;
mod signs;
mod status_bar;
mod timeline;
pub mod top_bar;
pub mod undo_buttons;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::navigation::Screen;
use super::schedule::PaintSet;
use super::widgets::Gui;
use crate::view::{Effects, FrameSet};

/// Where a mode draws. Each panel takes its room from what the panels before it have left.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PanelSet {
    /// Along the window's edges.
    Main,
    Status,
    /// Between the status bar and the board.
    Inner,
    Labels,
    /// Over the board and its labels.
    Overlay,
}

pub fn plugin(app: &mut App) {
    let panels =
        (PanelSet::Main, PanelSet::Status, PanelSet::Inner).chain().in_set(PaintSet::Screen);
    let over_the_board = (PanelSet::Labels, PanelSet::Overlay).chain().in_set(PaintSet::Board);
    let status = (status_bar::draw, timeline::draw).chain().in_set(PanelSet::Status);
    let labels =
        (frame_board, signs::draw, messages::draw, labels::draw).chain().in_set(PanelSet::Labels);
    app.add_plugins(hint::plugin)
        .configure_sets(EguiPrimaryContextPass, (panels, over_the_board))
        .add_systems(EguiPrimaryContextPass, (status, labels).run_if(in_state(Screen::Playing)))
        .add_systems(
            Update,
            timeline::look_ahead.in_set(FrameSet::Preview).run_if(in_state(Screen::Playing)),
        );
}

/// The main panels of a game against waves: the towers at the side, and the waves and the clock at the top.
pub fn wave_panels() -> ScheduleConfigs<ScheduleSystem> {
    (side_panel::draw, top_bar::draw).chain().in_set(PanelSet::Main)
}

fn frame_board(gui: Res<Gui>, effects: Res<Effects>) {
    gui.frame_board(effects.alarm);
}
