//! Pictures from the atlas: icons, towers, creeps and stars.

use std::f32::consts::{FRAC_PI_4, PI};

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Color32, Id, Mesh, Painter, Pos2, Rect, TextureId, Ui, Vec2, pos2, vec2};

use crate::daily::Medal;
use crate::level::{CreepRules, TowerRules};
use crate::profile::MAX_STARS;
use crate::view::palette::{GOLD, QUIET, fade, rgb};
use crate::view::{CreepLook, Recoil, TURRET_HEIGHT, TowerLook, TowerPictures, atlas};

/// Paints a picture, turned clockwise by `angle`, and takes no room for it.
pub fn paint(painter: &Painter, name: &str, centre: Pos2, size: f32, tint: Color32, angle: f32) {
    paint_dyed(painter, (name, None), centre, size, tint, angle);
}

fn paint_dyed(
    painter: &Painter,
    (name, dye): (&str, Option<u32>),
    centre: Pos2,
    size: f32,
    tint: Color32,
    angle: f32,
) {
    let Some((tile, tint)) = atlas::find_dyed(name, dye, tint) else { return };
    let texture: Option<TextureId> = painter.ctx().data(|data| data.get_temp(Id::NULL));
    let mut mesh = Mesh::with_texture(texture.unwrap_or_default());
    let coordinates =
        Rect::from_min_max(pos2(tile.min.x, tile.min.y), pos2(tile.max.x, tile.max.y));
    mesh.add_rect_with_uv(Rect::from_center_size(centre, Vec2::splat(size)), coordinates, tint);
    mesh.rotate(Rot2::from_angle(angle), centre);
    painter.add(mesh);
}

/// Takes room for a square picture, and returns its centre.
pub fn square(ui: &mut Ui, size: f32) -> Pos2 {
    ui.allocate_space(Vec2::splat(size)).1.center()
}

pub fn icon(ui: &mut Ui, name: &str, size: f32, tint: Color32) {
    let centre = square(ui, size);
    paint(ui.painter(), name, centre, size, tint, 0.0);
}

/// A coloured dot, to go before a line of text.
pub fn dot(ui: &mut Ui, colour: Color32) {
    let centre = square(ui, 10.0);
    ui.painter().circle_filled(centre, 4.5, colour);
}

pub fn creep(ui: &mut Ui, rules: &CreepRules, size: f32, tint: Color32) {
    let centre = square(ui, size);
    paint_creep(ui.painter(), rules, centre, size, tint);
}

pub fn paint_creep(painter: &Painter, rules: &CreepRules, centre: Pos2, size: f32, tint: Color32) {
    let look = CreepLook::of(rules);
    paint_dyed(painter, (&look.frames[0], rules.colour), centre, size, tint, 0.0);
    if rules.is_boss() {
        let head = vec2(look.head().x, look.head().y - 10.0) / 96.0;
        paint(painter, "crown", centre + head * size, size * 0.5, tint, 0.0);
    }
}

/// A tower as it looks on the board, at a level that is counted from 0.
pub fn tower(ui: &mut Ui, rules: &TowerRules, level: u8, size: f32, tint: Color32) {
    let centre = square(ui, size);
    paint_tower(ui.painter(), rules, level, centre, size, tint);
}

pub fn paint_tower(
    painter: &Painter,
    rules: &TowerRules,
    level: u8,
    centre: Pos2,
    size: f32,
    tint: Color32,
) {
    let pictures = TowerPictures::of(rules, level);
    let Some(turret) = pictures.turret else {
        return paint_dyed(painter, (pictures.base, rules.dye()), centre, size * 0.72, tint, 0.0);
    };
    paint_dyed(painter, (pictures.base, rules.dye()), centre, size, tint, 0.0);
    let recoil = &TowerLook::of(rules).recoil;
    let angle = if rules.faces() || *recoil == Recoil::Still { 0.0 } else { -FRAC_PI_4 };
    let pivot = centre - Vec2::Y * TURRET_HEIGHT * size;
    paint_dyed(painter, (turret, rules.dye()), pivot, size, tint, angle);
    if let Recoil::Swing { arm } = recoil {
        paint_dyed(painter, (arm, rules.dye()), pivot, size, tint, angle + PI);
    }
}

/// A level's stars. Those not won are hollow.
pub fn stars(ui: &mut Ui, size: f32, won: u8) {
    let (_, rect) = ui.allocate_space(vec2(f32::from(MAX_STARS) * size, size));
    for index in 0..MAX_STARS {
        let (name, colour) = if index < won { ("star", GOLD) } else { ("star-empty", QUIET) };
        let centre = rect.left_center() + Vec2::X * size * (f32::from(index) + 0.5);
        paint(ui.painter(), name, centre, size, colour, 0.0);
    }
}

/// A daily maze's medal, or a faint one if there is none.
pub fn medal(ui: &mut Ui, size: f32, medal: Option<Medal>) {
    let colour = match medal {
        Some(Medal::Bronze) => rgb(0xd98c54),
        Some(Medal::Silver) => rgb(0xdfe6f0),
        Some(Medal::Gold) => GOLD,
        None => fade(QUIET, 0.35),
    };
    icon(ui, "medal", size, colour);
}
