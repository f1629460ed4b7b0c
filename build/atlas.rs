//! Draws the SVG pictures into one texture.

use std::fs;
use std::path::Path;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::{Result, stems};

/// The side of one picture, in pixels.
const TILE: u32 = 144;
const COLUMNS: u32 = 8;

/// Writes `atlas.rgba`, which is premultiplied sRGB, and `atlas.rs`, which describes it. The pictures
/// follow one another, since they compress better that way than laid out side by side.
pub fn draw(folder: &Path, out: &Path) -> Result<()> {
    let names = stems(folder, "svg")?;
    let mut pictures = Vec::new();
    for name in &names {
        let svg = fs::read(folder.join(format!("{name}.svg")))?;
        pictures.push(
            Tree::from_data(&svg, &Options::default(), &Resolvers::default())
                .map_err(|error| format!("{name}.svg: {error}"))?,
        );
    }
    let mut pixels = Vec::new();
    for picture in &pictures {
        let mut tile = Pixmap::new(TILE, TILE).ok_or("a picture has no size")?;
        let scale = TILE as f32 / picture.size().width();
        resvg::render(picture, Transform::from_scale(scale, scale), &mut tile.as_mut());
        pixels.extend_from_slice(tile.data());
    }
    // Six bits a channel look the same, and compress to three fifths of the size.
    let coarse = |channel: &u8| channel & 0xfc | channel >> 6;
    fs::write(out.join("atlas.rgba"), Vec::from_iter(pixels.iter().map(coarse)))?;
    let layout = format!("Layout {{ tile: {TILE}, columns: {COLUMNS}, names: &{names:?} }}");
    Ok(fs::write(out.join("atlas.rs"), layout)?)
}
