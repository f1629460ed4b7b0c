//! From a file's bytes to pixels.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits,
};

use super::{Picture, Rgb};
use crate::source::{Diagnostics, UserFile};

const MAX_PIXELS_ACROSS: u32 = 8192;
/// The background behind transparent pixels: a floor colour that is not mistaken for white walls.
const PAPER: [u8; 3] = [208, 216, 224];

impl Picture {
    pub fn decode(file: &UserFile) -> Result<Self, Diagnostics> {
        let image = load(&file.bytes)
            .map_err(|error| Diagnostics::about_file(&file.name, explain(&error, &file.bytes)))?;
        let image = image.into_rgba8();
        let flatten = |pixel: &image::Rgba<u8>| {
            let alpha = u32::from(pixel[3]);
            Rgb([0, 1, 2].map(|i| {
                ((u32::from(pixel[i]) * alpha + u32::from(PAPER[i]) * (255 - alpha)) / 255) as u8
            }))
        };
        Ok(Self {
            name: file.name.clone(),
            size: [image.width() as usize, image.height() as usize],
            pixels: image.pixels().map(flatten).collect(),
        })
    }
}

fn explain(error: &ImageError, bytes: &[u8]) -> String {
    if let Some(advice) = map_editor_advice(bytes).filter(|_| image::guess_format(bytes).is_err()) {
        return advice.to_owned();
    }
    match (error, other_format(bytes)) {
        (_, Some(format)) => {
            format!("this picture is in {format} format; save it as PNG or JPEG, and import that")
        }
        (ImageError::Limits(_), _) => {
            format!("the picture is larger than the limit of {0} x {0} pixels", MAX_PIXELS_ACROSS)
        }
        (ImageError::Unsupported(_), _) => "this is not a PNG or JPEG picture".to_owned(),
        _ => format!("the picture is damaged: {error}"),
    }
}

/// How to get a picture out of the map editor whose file this is, if it is one's.
fn map_editor_advice(bytes: &[u8]) -> Option<&'static str> {
    let has = |mark: &[u8]| bytes.windows(mark.len()).any(|window| window == mark);
    if has(b"LDtk") {
        Some(
            "this is an LDtk project, which cannot be read; turn on Export as PNG in its project settings, save, and import the level's picture",
        )
    } else if has(b"tilewidth") {
        Some(
            "this is a Tiled map, which cannot be read; choose File, Export As Image in Tiled, and import that picture",
        )
    } else {
        None
    }
}

/// The name of the picture's format, if it is a known one other than PNG and JPEG.
fn other_format(bytes: &[u8]) -> Option<String> {
    let start = &bytes[..bytes.len().min(1024)];
    let name = match (start.get(4..12), image::guess_format(start)) {
        (_, Ok(ImageFormat::Png | ImageFormat::Jpeg)) => return None,
        (Some(b"ftypavif" | b"ftypavis"), _) => "AVIF",
        (Some(b"ftypheic" | b"ftypheix" | b"ftypmif1"), _) => "HEIC",
        (_, Ok(ImageFormat::WebP)) => "WebP",
        (_, Ok(format)) => return format.extensions_str().first().map(|name| name.to_uppercase()),
        _ if start.starts_with(b"%PDF") => "PDF",
        _ if start.windows(4).any(|window| window == b"<svg") => "SVG",
        _ => return None,
    };
    Some(name.to_owned())
}

fn load(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PIXELS_ACROSS);
    limits.max_image_height = Some(MAX_PIXELS_ACROSS);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}
