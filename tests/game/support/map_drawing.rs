//! Maps, drawn as pictures.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbImage};
use longway::import::Rgb;
use longway::source::UserFile;
use rand::RngExt;

use crate::support::TestRng;

#[derive(Debug, Default)]
pub struct Style {
    pub side: u32,
    /// Its width and colour.
    pub line: (u32, u32),
    /// Left, top, right and bottom, and then the colour.
    pub border: [u32; 5],
    /// The share of cells that have one.
    pub icons: f64,
    pub scale: Option<f32>,
    pub jpeg: Option<u8>,
}

pub fn draw(
    rows: &[String],
    colours: &[(char, u32)],
    style: &Style,
    rng: &mut TestRng,
) -> UserFile {
    let (&Style { side, line: (line, ink), border: [left, top, right, bottom, paper], .. }, pixel) =
        (style, |hex: u32| image::Rgb(Rgb::from_hex(hex).0));
    let (width, height) = (rows[0].len() as u32 * side + line, rows.len() as u32 * side + line);
    let icons: Vec<Option<(bool, u32)>> = (0..rows.len() * rows[0].len())
        .map(|_| rng.random_bool(style.icons).then(|| (rng.random(), rng.random_range(0..1 << 24))))
        .collect();
    let mut image = RgbImage::from_fn(left + width + right, top + height + bottom, |x, y| {
        let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(top));
        if x >= width || y >= height {
            return pixel(paper);
        } else if x % side < line || y % side < line {
            return pixel(ink);
        }
        let (column, row) = ((x / side) as usize, (y / side) as usize);
        let [dx, dy] =
            [x, y].map(|at| (((at % side - line) as f32 + 0.5) / (side - line) as f32 - 0.5).abs());
        match icons[row * rows[0].len() + column] {
            Some((true, colour)) if dx.hypot(dy) < 0.36 => pixel(colour),
            Some((false, colour)) if dx.max(dy) < 0.25 => pixel(colour),
            _ => pixel(
                colours
                    .iter()
                    .find(|entry| entry.0 == rows[row].as_bytes()[column] as char)
                    .unwrap()
                    .1,
            ),
        }
    });
    if let Some(scale) = style.scale {
        let [width, height] =
            [image.width(), image.height()].map(|length| (length as f32 * scale).round() as u32);
        image = resize(&image, width, height, FilterType::Triangle);
    }
    let mut bytes = Cursor::new(Vec::new());
    match style.jpeg {
        Some(quality) => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))
        }
        None => image.write_to(&mut bytes, ImageFormat::Png),
    }
    .unwrap();
    UserFile::new("old_town.png", bytes.get_ref()).unwrap()
}

pub const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSWO.\n";

/// A walled room of 12 x 8 cells of 16 pixels, with a pillar, a brown patch and a yellow key.
pub fn picture() -> UserFile {
    let pixel = |x: u32, y: u32| match (x / 16, y / 16) {
        _ if x.is_multiple_of(16) || y.is_multiple_of(16) => image::Rgb([150, 150, 150]),
        (0 | 11, _) | (_, 0 | 7) | (5, 2..=4) => image::Rgb([30, 30, 30]),
        (8, 2) => image::Rgb([248, 224, 56]),
        (2..=3, 5) => image::Rgb([144, 88, 40]),
        _ => image::Rgb([240, 240, 240]),
    };
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_fn(192, 128, pixel)
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    UserFile::new("room.png", bytes.get_ref()).unwrap()
}
