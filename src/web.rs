//! What the page can call. It is to the browser what `cli` is to a terminal.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::sim::{Replay, play_out};
use crate::source::Source;
use crate::ui::{self, Launch};

/// Opens the game, at a level of the campaign if one is named.
#[wasm_bindgen]
pub fn start(level: Option<String>) {
    ui::run(level.map_or(Launch::Title, Launch::Named));
}

/// Does what `longway sim --json` does, for the texts of a level and a replay.
#[wasm_bindgen]
pub fn simulate(level: String, replay: String) -> Result<String, JsError> {
    let level = Level::read(&Source::new("level", level))?;
    let replay = Replay::read(&Source::new("replay", replay), &level.rules)?;
    Ok(serde_json::to_string(&play_out(Arc::new(level), replay, None))?)
}
