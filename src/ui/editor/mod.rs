//! The level editor's screen. [`crate::editor`] does the work, and the game's own view draws the board.

mod bar;
mod bench;
mod dialogs;
mod drafts;
pub mod files;
mod forms;
mod overlay;
mod status;
mod toolbox;

use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, egui};

pub(super) use bench::{EditorState, perform, refresh};

use super::hud;
use super::layout::{cut_bottom, cut_left, cut_right, cut_top};
use super::paint::Facts;
use super::sheet::Sheet;
use crate::editor::Project;
use crate::view::{BoardCamera, FrameSet};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(EditorState::new(Project::blank(None)))
        .add_systems(Update, drafts::offer.in_set(FrameSet::Preview))
        // The forms change the level as they are drawn.
        .add_systems(PostUpdate, drafts::keep.after(EguiPostUpdateSet::EndPass));
}

/// Returns the rectangle that is left for the board.
pub(super) fn draw(
    sheet: &mut Sheet,
    facts: &Facts,
    camera: &BoardCamera,
    bench: &mut EditorState,
) -> egui::Rect {
    let (layout, gap) = (sheet.layout, sheet.layout.pick(8.0, 4.0));
    let mut board = layout.screen.shrink(gap);
    let top = cut_top(&mut board, layout.pick(48.0, 42.0), gap);
    let left = cut_left(&mut board, layout.pick(172.0, 120.0), gap);
    let right =
        cut_right(&mut board, if layout.screen.width() < 1150.0 { 284.0 } else { 316.0 }, gap);
    let bottom = cut_bottom(&mut board, layout.pick(92.0, 62.0), gap);
    sheet.layout.board = board;

    overlay::draw(sheet, facts, camera, bench);
    hud::mask_board(sheet, 0.0);
    bar::draw(sheet, top, facts, bench);
    toolbox::draw(sheet, left, bench);
    status::draw(sheet, bottom, bench);
    forms::draw(sheet, right, bench, facts.flow.dialog.is_none());
    dialogs::draw(sheet, facts, bench);
    let context = sheet.ui.ctx();
    (bench.is_typing, bench.has_popup) =
        (context.egui_wants_keyboard_input(), egui::Popup::is_any_open(context));
    board
}
