//! Trees, stalls, furnaces and the like. They are placed from the map, and stand only on rock.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::grid::{Area, Cell};
use crate::level::{Level, Tile};
use crate::view::canvas::{Canvas, SHADOW, Stamp};
use crate::view::palette::fade;
use crate::view::scenery::{Scenery, lamp_of};
use crate::view::{ActiveGame, DecorClock, GameChanged, middle, scatter};

/// When a pixel spans more of a cell than this, props are too small to draw.
const MAX_CELLS_PER_PIXEL: f32 = 0.14;
/// How far up the screen a prop is drawn, since the top of the rock is.
const RAISED: f32 = 0.24;
/// The tint that keeps props behind the things that matter.
const MUTED: Color32 = Color32::from_gray(228);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub picture: &'static str,
    pub area: Area,
}

/// A level's props, row by row.
pub fn props_of(level: &Level) -> Vec<Prop> {
    let (map, scenery) = (&level.map, Scenery::of(level.theme));
    let size = map.size();
    let mut is_free = Vec::from_iter(size.cells().map(|cell| map.tile(cell) == Tile::Rock));
    let mut props = Vec::new();
    for cell in size.cells() {
        let chance = scatter(u64::from(cell.y as u32) << 32 | u64::from(cell.x as u32));
        let fits = |side: i32| {
            let is_clear = |cell: Cell| size.index(cell).is_some_and(|index| is_free[index]);
            Area::new(cell, side).cells().all(is_clear)
        };
        // A large prop is likeliest at the corner of a rock, so that a rock that just fits one gets it.
        let is_open = |cell: Cell| size.contains(cell) && map.tile(cell) != Tile::Rock;
        let is_corner = is_open(cell.offset(-1, 0)) && is_open(cell.offset(0, -1));
        let (pictures, side) = if fits(2) && chance.x < if is_corner { 0.95 } else { 0.18 } {
            (&scenery.large, 2)
        } else if fits(1) && chance.x > 0.72 {
            (&scenery.small, 1)
        } else {
            continue;
        };
        let area = Area::new(cell, side);
        for index in area.cells().filter_map(|cell| size.index(cell)) {
            is_free[index] = false;
        }
        props.push(Prop { picture: &pictures[(chance.y * pictures.len() as f32) as usize], area });
    }
    props
}

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    mut placed: Local<Option<Vec<Prop>>>,
    mut changes: MessageReader<GameChanged>,
    (active, decor): (Res<ActiveGame>, Res<DecorClock>),
) {
    if changes.read().last().is_some() {
        *placed = None;
    }
    if canvas.pixel > MAX_CELLS_PER_PIXEL {
        return;
    }
    let props = placed.get_or_insert_with(|| props_of(active.game().level()));
    let view = canvas.visible.inflate(3.0);
    let first_below = |y: f32| props.partition_point(|prop| (prop.area.corner.y as f32) < y);
    let rows = &props[first_below(view.min.y)..first_below(view.max.y)];
    let in_view = rows.iter().filter(|prop| view.contains(middle(prop.area)));
    for prop in in_view.clone() {
        let Some(colour) = lamp_of(prop.picture) else { continue };
        let at = middle(prop.area);
        let flicker = (decor.seconds() * 5.0 + at.x * 1.7 + at.y).sin();
        canvas.glow(at, 1.8 + prop.area.side as f32, fade(colour, 0.6 + 0.03 * flicker));
    }
    for prop in in_view {
        let (at, side) = (middle(prop.area) - Vec2::Y * RAISED, prop.area.side as f32);
        let stamp = Stamp { tint: MUTED, ..Stamp::new(prop.picture, side * 0.96) };
        canvas.stamp(at + vec2(0.07, 0.05) * side, Stamp { tint: SHADOW, ..stamp });
        canvas.stamp(at, stamp);
    }
}
