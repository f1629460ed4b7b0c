//! The pictures in `assets/art/`, which the build script has drawn into one texture.

use std::sync::LazyLock;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui::Color32;

use super::palette::rgb;
use crate::level::Rules;

pub const TEXTURE: Handle<Image> = uuid_handle!("5f0c1c5e-6b0a-4d0b-9d57-0c6f4b1f7a01");

/// The number of mipmap levels. With more, a picture would run into its neighbours.
const LEVELS: u32 = 4;

struct Layout {
    tile: u32,
    columns: u32,
    /// The pictures' names, sorted.
    names: &'static [&'static str],
}

const LAYOUT: Layout = include!(concat!(env!("OUT_DIR"), "/atlas.rs"));

/// The pictures that also have a grey copy, by their indexes. A level gives a tower or a creep a colour of its own
/// by tinting that copy. The copies follow the pictures in the texture, and are made at run time.
static GREYED: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let rules = Rules::standard();
    let towers = rules.towers.iter().map(|tower| &tower.picture);
    let pictures = Vec::from_iter(towers.chain(rules.creeps.iter().map(|creep| &creep.picture)));
    // A part of a tower has its name and more, as "catapult-arm" does.
    let is_wanted =
        |name: &str| pictures.iter().any(|picture| name.split('-').next() == Some(picture));
    (0..LAYOUT.names.len()).filter(|&index| is_wanted(LAYOUT.names[index])).collect()
});

/// Where a picture lies in the texture, from 0 to 1.
pub fn find(name: &str) -> Option<Rect> {
    LAYOUT.names.binary_search(&name).ok().map(place)
}

/// Where a picture lies and what to tint it with, to show it in the colour `dye` and with `tint` on top.
pub fn find_dyed(name: &str, dye: Option<u32>, tint: Color32) -> Option<(Rect, Color32)> {
    let index = LAYOUT.names.binary_search(&name).ok()?;
    Some(match dye.and_then(|dye| Some((dye, GREYED.binary_search(&index).ok()?))) {
        Some((dye, copy)) => (place(LAYOUT.names.len() + copy), tint * rgb(dye)),
        None => (place(index), tint),
    })
}

fn place(index: usize) -> Rect {
    let tile = 1.0 / UVec2::new(LAYOUT.columns, rows()).as_vec2();
    let corner =
        UVec2::new(index as u32 % LAYOUT.columns, index as u32 / LAYOUT.columns).as_vec2() * tile;
    Rect::from_corners(corner, corner + tile)
}

fn rows() -> u32 {
    ((LAYOUT.names.len() + GREYED.len()) as u32).div_ceil(LAYOUT.columns)
}

pub(super) fn plugin(app: &mut App) {
    let size =
        Extent3d { width: LAYOUT.columns * LAYOUT.tile, height: rows() * LAYOUT.tile, ..default() };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    let mut level =
        side_by_side(&with_grey_copies(include_bytes!(concat!(env!("OUT_DIR"), "/atlas.rgba"))));
    for halvings in 0..LEVELS {
        image.data.get_or_insert_default().extend(&level);
        level = halved(&level, size.width as usize >> halvings);
    }
    image.texture_descriptor.mip_level_count = LEVELS;
    image.sampler = ImageSampler::linear();
    app.world_mut()
        .resource_mut::<Assets<Image>>()
        .insert(&TEXTURE, image)
        .expect("a UUID is always a valid id");
}

fn with_grey_copies(pictures: &[u8]) -> Vec<u8> {
    let (mut all, length) = (pictures.to_vec(), 4 * (LAYOUT.tile * LAYOUT.tile) as usize);
    for &index in GREYED.iter() {
        for &[red, green, blue, alpha] in pictures[index * length..][..length].as_chunks().0 {
            let grey = red.max(green).max(blue);
            all.extend([grey, grey, grey, alpha]);
        }
    }
    all
}

/// Lays out pictures that follow one another, as [`LAYOUT`] has them.
fn side_by_side(pictures: &[u8]) -> Vec<u8> {
    let [side, columns, rows] = [LAYOUT.tile, LAYOUT.columns, rows()].map(|count| count as usize);
    let mut sheet = vec![0; 4 * side * side * columns * rows];
    for (index, line) in pictures.chunks_exact(4 * side).enumerate() {
        let (picture, y) = (index / side, index % side);
        let start = ((picture / columns * side + y) * columns + picture % columns) * line.len();
        sheet[start..start + line.len()].copy_from_slice(line);
    }
    sheet
}

/// The next mipmap level. Making the levels at run time keeps them out of the download.
fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let row = 4 * width;
    let mean = |rows: &[u8], i: usize| {
        let first = i / 4 * 8 + i % 4;
        (([0, 4, row, row + 4].iter().map(|step| u16::from(rows[first + step])).sum::<u16>() + 2)
            / 4) as u8
    };
    pixels.chunks_exact(2 * row).flat_map(|rows| (0..row / 2).map(move |i| mean(rows, i))).collect()
}
