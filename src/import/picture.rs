//! Pixels, and the colour of a cell of them.

use std::fmt;
use std::io::Cursor;
use std::str::FromStr;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits};

use crate::grid::Direction;
use crate::source::{Diagnostics, UserFile};

const MOST_PIXELS_ACROSS: u32 = 8192;
/// The background behind transparent pixels: a floor colour that is not mistaken for white walls.
const PAPER: [u8; 3] = [208, 216, 224];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Colours closer than this count as one colour with noise.
    pub(super) const ALIKE: u32 = 34;

    pub const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn distance(self, other: Self) -> u32 {
        self.0
            .iter()
            .zip(other.0)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
            .isqrt()
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        self.distance(other) <= Self::ALIKE
    }

    pub(super) fn lightness(self) -> u32 {
        self.0.iter().zip([3, 6, 1]).map(|(&channel, weight)| u32::from(channel) * weight).sum()
    }

    /// The median of each channel. `colours` must not be empty.
    pub(super) fn median(colours: &mut [Self]) -> Self {
        let middle = colours.len() / 2;
        Self(
            [0, 1, 2]
                .map(|i| colours.select_nth_unstable_by_key(middle, |colour| colour.0[i]).1.0[i]),
        )
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl FromStr for Rgb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim().trim_start_matches('#');
        let hex = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        hex.map(Self::from_hex).ok_or("expected a colour of six hex digits, such as ff8800")
    }
}

pub struct Picture {
    pub(super) name: String,
    /// Width and height, so that code can be written once for either axis.
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<Rgb>,
}

impl Picture {
    pub fn decode(file: &UserFile) -> Result<Self, Diagnostics> {
        let image = load(&file.bytes).map_err(|error| {
            let message = match error {
                ImageError::Limits(_) => format!(
                    "the picture is larger than the limit of {0} x {0} pixels",
                    MOST_PIXELS_ACROSS
                ),
                ImageError::Unsupported(_) => "this is not a PNG or JPEG picture".to_owned(),
                error => format!("the picture is damaged: {error}"),
            };
            Diagnostics::about_file(&file.name, message)
        })?;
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

    /// The pixel that is `along` the axis numbered `axis`, and `across` the other.
    pub(super) fn on_axis(&self, axis: usize, along: usize, across: usize) -> Rgb {
        let (x, y) = if axis == 0 { (along, across) } else { (across, along) };
        self.pixels[y * self.size[0] + x]
    }

    /// The pixel nearest to a point, which may be off the picture.
    pub(super) fn near(&self, x: f32, y: f32) -> Rgb {
        self.on_axis(0, (x as usize).min(self.size[0] - 1), (y as usize).min(self.size[1] - 1))
    }

    /// Icons sit in the middle of a cell and grid lines at its edge, so the colour is the one that
    /// shows near the corners.
    pub(super) fn cell_colour(&self, [x, y]: [f32; 2], side: f32, line: f32) -> Rgb {
        if side < 10.0 {
            return self.near(x, y);
        }
        let reach = (side * 0.37).min((side - line) / 2.0 - 1.0).max(0.0);
        let at = |(dx, dy): (f32, f32)| self.near(x + dx * reach, y + dy * reach);
        let corner = |(sx, sy): (f32, f32)| {
            [(1.0, 1.0), (0.85, 0.85), (1.0, 0.7), (0.7, 1.0)]
                .map(|(dx, dy)| at((dx * sx, dy * sy)))
        };
        let mut corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(corner);
        Rgb::median(corners.as_flattened_mut())
    }

    /// Whether the cell has one colour all round its rim, whatever is in its middle.
    pub(super) fn has_plain_rim(&self, [x, y]: [f32; 2], side: f32, line: f32) -> bool {
        let (colour, reach) =
            (self.cell_colour([x, y], side, line), (side * 0.43).min((side - line) / 2.0 - 1.0));
        Direction::ALL.map(Direction::offset).into_iter().all(|(dx, dy)| {
            self.near(x + dx as f32 * reach, y + dy as f32 * reach).distance(colour)
                <= 2 * Rgb::ALIKE
        })
    }
}

fn load(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MOST_PIXELS_ACROSS);
    limits.max_image_height = Some(MOST_PIXELS_ACROSS);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}
