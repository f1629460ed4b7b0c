//! The pictures in `assets/art/`, which the build script has drawn into one texture.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

pub const TEXTURE: Handle<Image> = uuid_handle!("5f0c1c5e-6b0a-4d0b-9d57-0c6f4b1f7a01");

/// The number of mipmap levels. With more, a picture would run into its neighbours.
const LEVELS: u32 = 4;

struct Layout {
    tile: u32,
    columns: u32,
    rows: u32,
    /// The pictures' names, sorted.
    names: &'static [&'static str],
}

const LAYOUT: Layout = include!(concat!(env!("OUT_DIR"), "/atlas.rs"));

/// Where a picture lies in the texture, from 0 to 1.
pub fn find(name: &str) -> Option<Rect> {
    let index = LAYOUT.names.binary_search(&name).ok()? as u32;
    let tile = 1.0 / UVec2::new(LAYOUT.columns, LAYOUT.rows).as_vec2();
    let corner = UVec2::new(index % LAYOUT.columns, index / LAYOUT.columns).as_vec2() * tile;
    Some(Rect::from_corners(corner, corner + tile))
}

pub(super) fn plugin(app: &mut App) {
    let size = Extent3d {
        width: LAYOUT.columns * LAYOUT.tile,
        height: LAYOUT.rows * LAYOUT.tile,
        ..default()
    };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    let mut level = side_by_side(include_bytes!(concat!(env!("OUT_DIR"), "/atlas.rgba")));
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

/// Lays out pictures that follow one another, as [`LAYOUT`] has them.
fn side_by_side(pictures: &[u8]) -> Vec<u8> {
    let [side, columns, rows] =
        [LAYOUT.tile, LAYOUT.columns, LAYOUT.rows].map(|count| count as usize);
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
