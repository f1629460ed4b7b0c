//! Orders: the only way that anything outside changes the game.

pub mod consequences;
pub mod construction;
pub mod history;
pub mod order;
pub mod settings;
pub mod undo;
pub mod undo_preview;
pub mod waiting;

mod by_cell;
mod stored;
