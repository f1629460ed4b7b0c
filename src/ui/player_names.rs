//! The names of those who have played a game.

use crate::room::protocol::{clean_name, unnamed_player};
use crate::sim::People;
use crate::ui::widgets::{Font, Text};
use crate::view::PlayerLook;
use crate::view::palette::TEXT;

pub fn name_of(player: u8, people: &People) -> String {
    if let Some(opponent) = people.built_in.get(&player) {
        return format!("the {}", opponent.name());
    }
    let name = people.players.get(&player).map(|person| clean_name(&person.name));
    name.filter(|name| !name.is_empty()).unwrap_or_else(|| unnamed_player(player))
}

/// Adds a player's shape and name to `text`.
pub fn append_name(text: Text, player: u8, people: &People, font: Font) -> Text {
    let look = PlayerLook::of(player);
    text.then(format!("{}\u{a0}", look.glyph), font, look.colour).then(
        name_of(player, people),
        font,
        TEXT,
    )
}
