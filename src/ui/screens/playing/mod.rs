//! The screen of a game: the panels around the board, and the words over it.

mod boss_bars;
mod build_menu;
mod coach;
mod coming;
mod inspector;
mod itinerary;
mod labels;
mod puzzle_panel;
mod room_strip;
mod sandbox_bar;
mod side_panel;
mod signs;
mod status_bar;
mod timeline;
mod top_bar;
mod undo_buttons;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::ui::daily::is_puzzle;
use crate::ui::navigation::Screen;
use crate::ui::widgets::{Gui, PaintSet};
use crate::view::{Effects, FrameSet};

pub fn plugin(app: &mut App) {
    // Each panel takes its room from what the panels before it have left.
    let panels = (
        side_panel::draw.run_if(not(is_puzzle)),
        top_bar::draw.run_if(not(is_puzzle)),
        puzzle_panel::draw.run_if(is_puzzle),
        status_bar::draw,
        timeline::draw,
        sandbox_bar::draw,
    );
    let over_the_board =
        (frame_board, signs::draw, signs::draw_messages, labels::draw, coach::draw);
    let systems =
        (panels.chain().in_set(PaintSet::Screen), over_the_board.chain().in_set(PaintSet::Board));
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(Screen::Playing))).add_systems(
        Update,
        timeline::look_ahead.in_set(FrameSet::Preview).run_if(in_state(Screen::Playing)),
    );
}

fn frame_board(gui: Res<Gui>, effects: Res<Effects>) {
    gui.frame_board(effects.alarm);
}
