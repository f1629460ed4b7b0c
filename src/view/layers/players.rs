//! Each player's colour and shape, and the marks that show who built what.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::view::canvas::{Canvas, Stamp};
use crate::view::palette::{BACKDROP, rgb};
use crate::view::{ActiveGame, middle};

/// The shape tells players apart where the colour does not.
#[derive(Clone, Copy)]
pub struct PlayerLook {
    pub colour: Color32,
    pub picture: &'static str,
    /// The same shape, for use in text.
    pub glyph: char,
}

const LOOKS: [PlayerLook; 4] = [
    PlayerLook { colour: rgb(0x74b9ff), picture: "player-1", glyph: '●' },
    PlayerLook { colour: rgb(0xffa94d), picture: "player-2", glyph: '▲' },
    PlayerLook { colour: rgb(0x8ce99a), picture: "player-3", glyph: '■' },
    PlayerLook { colour: rgb(0xff8fd8), picture: "player-4", glyph: '◆' },
];

impl PlayerLook {
    /// Players after the fourth have the same shapes in other colours.
    pub const fn of(player: u8) -> Self {
        let (place, round) = (player as usize % LOOKS.len(), player as usize / LOOKS.len());
        Self { colour: LOOKS[(place + round) % LOOKS.len()].colour, ..LOOKS[place] }
    }
}

/// A game that one person has played alone has no marks.
pub(in crate::view) fn draw_builders(mut canvas: ResMut<Canvas>, active: Res<ActiveGame>) {
    let game = active.game();
    let is_alone: bool = match game.level().is_arena() {
        true => {
            game.towers().zip(game.towers().skip(1)).all(|(one, next)| one.builder == next.builder)
        }
        false => !active.session.is_shared() && game.towers().all(|tower| tower.builder == 0),
    };
    if is_alone {
        return;
    }
    for tower in game.towers() {
        let look = PlayerLook::of(tower.builder);
        let (side, size) = (tower.area.side as f32, if tower.area.side > 1 { 0.5 } else { 0.3 });
        let corner = middle(tower.area) - Vec2::splat(side / 2.0 - size * 0.6);
        canvas.stamp(corner, Stamp { tint: BACKDROP, ..Stamp::new(look.picture, 1.35 * size) });
        canvas.stamp(corner, Stamp { tint: look.colour, ..Stamp::new(look.picture, size) });
    }
}
