//! Draws the SVG pictures into one texture, each mipmap level straight from the vectors.

use std::fs;
use std::path::Path;

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::{Result, stems};

/// The side of one picture at full size, in pixels.
const TILE: u32 = 160;
const COLUMNS: u32 = 8;
const LEVELS: u32 = 4;

/// Writes `atlas.rgba`, which is premultiplied sRGB, and `atlas.rs`, which describes it.
pub fn draw(folder: &Path, out: &Path) -> Result<()> {
    let names = stems(folder, "svg")?;
    let rows = (names.len() as u32).div_ceil(COLUMNS);
    let mut pictures = Vec::new();
    for name in &names {
        let svg = fs::read(folder.join(format!("{name}.svg")))?;
        pictures.push(
            Tree::from_data(&svg, &Options::default(), &Resolvers::default())
                .map_err(|error| format!("{name}.svg: {error}"))?,
        );
    }
    let mut pixels = Vec::new();
    for level in 0..LEVELS {
        let side = TILE >> level;
        let mut sheet = Pixmap::new(COLUMNS * side, rows * side).ok_or("there are no pictures")?;
        for (i, picture) in (0..).zip(&pictures) {
            let mut tile = Pixmap::new(side, side).ok_or("too many levels")?;
            let scale = side as f32 / picture.size().width();
            resvg::render(picture, Transform::from_scale(scale, scale), &mut tile.as_mut());
            let (x, y) = (i % COLUMNS * side, i / COLUMNS * side);
            sheet.draw_pixmap(
                x as i32,
                y as i32,
                tile.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        }
        pixels.extend(sheet.take());
    }
    fs::write(out.join("atlas.rgba"), pixels)?;
    let layout = format!(
        "Layout {{ tile: {TILE}, columns: {COLUMNS}, rows: {rows}, levels: {LEVELS}, names: &{names:?} }}"
    );
    Ok(fs::write(out.join("atlas.rs"), layout)?)
}
