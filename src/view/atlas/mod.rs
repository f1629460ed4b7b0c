//! The pictures in `assets/art/`, side by side in one texture.

mod outline_format;
mod painting;

use std::sync::LazyLock;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui::Color32;

use super::palette::rgb;
use crate::level::Rules;
use painting::Painter;

pub const TEXTURE: Handle<Image> = uuid_handle!("5f0c1c5e-6b0a-4d0b-9d57-0c6f4b1f7a01");
/// The side of one picture, in pixels.
pub const TILE: usize = 144;
const COLUMNS: usize = 18;
/// The number of mipmap levels. With more, a picture would run into its neighbours.
const LEVELS: u32 = 4;

/// The pictures' names, sorted.
pub const NAMES: &[&str] = include!(concat!(env!("OUT_DIR"), "/pictures.rs"));

/// Premultiplied sRGB.
type Pixel = [u8; 4];

/// The pictures that also have a grey copy, by their indexes. A level gives a tower or a creep a colour of its own
/// by tinting that copy. The copies follow the pictures in the texture.
static GREYED: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let rules = Rules::standard();
    let towers = rules.towers.iter().map(|tower| &tower.picture);
    let kinds = Vec::from_iter(towers.chain(rules.creeps.iter().map(|creep| &creep.picture)));
    // A part has its owner's name and more, as "catapult-arm" does. A base keeps its own colours.
    let is_wanted = |name: &str| {
        kinds.iter().any(|kind| name.split('-').next() == Some(kind)) && !name.contains("-base-")
    };
    (0..NAMES.len()).filter(|&index| is_wanted(NAMES[index])).collect()
});

/// Where a picture lies in the texture, from 0 to 1.
pub fn find(name: &str) -> Option<Rect> {
    NAMES.binary_search(&name).ok().map(place)
}

/// The name of the picture that these parts spell, if there is such a picture.
pub(super) fn name_of(parts: &[&str]) -> Option<&'static str> {
    NAMES.binary_search(&parts.concat().as_str()).ok().map(|index| NAMES[index])
}

/// Where a picture lies and what to tint it with, to show it in the colour `dye` and with `tint` on top.
pub fn find_dyed(name: &str, dye: Option<u32>, tint: Color32) -> Option<(Rect, Color32)> {
    let index = NAMES.binary_search(&name).ok();
    debug_assert!(index.is_some(), "there is no picture called {name}");
    let index = index?;
    Some(match dye.and_then(|dye| Some((dye, GREYED.binary_search(&index).ok()?))) {
        Some((dye, copy)) => (place(NAMES.len() + copy), tint * rgb(dye)),
        None => (place(index), tint),
    })
}

fn place(index: usize) -> Rect {
    let tile = 1.0 / vec2(COLUMNS as f32, rows() as f32);
    let corner = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * tile;
    Rect::from_corners(corner, corner + tile)
}

fn rows() -> usize {
    (NAMES.len() + GREYED.len()).div_ceil(COLUMNS)
}

/// Each picture's pixels, in the order of [`NAMES`].
pub fn pictures() -> impl Iterator<Item = Vec<Pixel>> {
    let mut painter = Painter::new(TILE as u16);
    NAMES.iter().map(move |_| painter.next_picture().data_as_u8_slice().as_chunks().0.to_vec())
}

pub(super) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    let (width, height) = (COLUMNS * TILE, rows() * TILE);
    let mut image = Image::new_uninit(
        Extent3d { width: width as u32, height: height as u32, ..default() },
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    // The smaller levels add a third.
    let mut pixels: Vec<Pixel> = Vec::with_capacity(width * height * 4 / 3);
    pixels.resize(width * height, [0; 4]);
    for (index, picture) in pictures().enumerate() {
        paste(&picture, index, &mut pixels);
        if let Ok(copy) = GREYED.binary_search(&index) {
            paste(&Vec::from_iter(picture.into_iter().map(grey)), NAMES.len() + copy, &mut pixels);
        }
    }
    let mut start = 0;
    for halvings in 0..LEVELS - 1 {
        let smaller = halved(&pixels[start..], width >> halvings);
        start = pixels.len();
        pixels.extend(smaller);
    }
    image.data = Some(pixels.into_flattened());
    image.texture_descriptor.mip_level_count = LEVELS;
    image.sampler = ImageSampler::linear();
    app.world_mut()
        .resource_mut::<Assets<Image>>()
        .insert(&TEXTURE, image)
        .expect("a UUID is always a valid id");
}

fn paste(picture: &[Pixel], index: usize, sheet: &mut [Pixel]) {
    for (y, line) in picture.chunks_exact(TILE).enumerate() {
        let start = ((index / COLUMNS * TILE + y) * COLUMNS + index % COLUMNS) * TILE;
        sheet[start..start + TILE].copy_from_slice(line);
    }
}

fn grey([red, green, blue, alpha]: Pixel) -> Pixel {
    let value = red.max(green).max(blue);
    [value, value, value, alpha]
}

/// The next mipmap level.
fn halved(pixels: &[Pixel], width: usize) -> Vec<Pixel> {
    // The mean of each of the four bytes at once.
    let mean = |a: u32, b: u32| (a | b) - (((a ^ b) >> 1) & 0x7f7f_7f7f);
    let across = |&[a, b]: &[Pixel; 2]| mean(u32::from_le_bytes(a), u32::from_le_bytes(b));
    let mut smaller = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        let (upper, lower) = rows.as_chunks().0.split_at(width / 2);
        for (above, below) in upper.iter().zip(lower) {
            smaller.push(mean(across(above), across(below)).to_le_bytes());
        }
    }
    smaller
}
