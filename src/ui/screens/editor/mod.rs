//! The level editor's screen. [`crate::editor`] does the work, and the game's own view draws the board.

mod balance;
mod bar;
mod conflict;
mod discard_draft;
mod draft_list;
mod drafts;
mod editing;
mod files;
mod form_state;
mod forms;
mod listing;
mod overlay;
mod save_as;
mod state;
mod status;
mod switching;
mod text_part;
mod text_view;
mod toolbox;
mod writing;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::ui::navigation::Screen;
use crate::ui::schedule::PaintSet;

pub use state::EditorState;
pub use switching::{level_from_wave, open_project};

pub fn plugin(app: &mut App) {
    // Each panel takes its room from what the panels before it have left.
    let panels = (bar::draw, toolbox::draw, forms::draw, status::draw, text_view::draw).chain();
    let systems = (panels.in_set(PaintSet::Screen), overlay::draw.in_set(PaintSet::Board));
    app.add_plugins((
        state::plugin,
        editing::plugin,
        listing::plugin,
        switching::plugin,
        files::plugin,
        drafts::plugin,
    ))
    .add_plugins((
        balance::plugin,
        conflict::plugin,
        discard_draft::plugin,
        draft_list::plugin,
        save_as::plugin,
    ))
    .add_systems(EguiPrimaryContextPass, systems.run_if(in_state(Screen::Editor)));
}
