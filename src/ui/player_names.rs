//! The names of those who have played the game on screen. A save does not hold them.

use bevy::prelude::*;

use super::widgets::{Font, Text};
use crate::room::protocol::unnamed_player;
use crate::view::PlayerLook;
use crate::view::palette::TEXT;

/// By player number. The names outlast the room, until another game is started.
#[derive(Resource, Default)]
pub struct PlayerNames(pub Vec<String>);

impl PlayerNames {
    pub fn of(&self, player: u8) -> String {
        self.0.get(usize::from(player)).cloned().unwrap_or_else(|| unnamed_player(player))
    }

    /// Adds a player's shape and name to `text`.
    pub fn append(&self, text: Text, player: u8, font: Font) -> Text {
        let look = PlayerLook::of(player);
        text.then(format!("{}\u{a0}", look.glyph), font, look.colour).then(
            self.of(player),
            font,
            TEXT,
        )
    }
}
