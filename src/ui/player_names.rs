//! The names of those who have played a game.

use crate::room::protocol::{clean_name, unnamed_player};
use crate::sim::{People, Side};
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

/// One side of a match, such as "you and Ada", or "the regular".
pub fn names_on(side: Side, people: &People) -> String {
    let built_in = people.built_in.keys().copied().filter(|&player| Side::of(player) == side);
    let mut players: Vec<u8> = people.persons_on(side).chain(built_in).collect();
    players.sort_by_key(|&player| Some(player) != people.own);
    let name = |&player: &u8| {
        if Some(player) == people.own { "you".to_owned() } else { name_of(player, people) }
    };
    match Vec::from_iter(players.iter().take(2).map(name)).join(" and ") {
        names if !names.is_empty() => names,
        _ if people.own.map(Side::of) == Some(side) => "you".to_owned(),
        _ => ["the first side", "the second side"][side.index()].to_owned(),
    }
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
