//! Orders: the only way that anything outside changes the game.

mod by_cell;
pub mod consequences;
pub mod construction;
mod contesting;
pub mod history;
pub mod order;
pub mod settings;
mod stored;
pub mod undo;
pub mod undo_preview;
pub mod waiting;
