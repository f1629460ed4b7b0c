//! What cutting a picture comes to.

use super::Rgb;
use crate::grid::Size;

/// A picture that is narrower than this has no room for grid lines and icons.
pub(super) const TINY: usize = 48;

pub(super) struct Cutting {
    /// A cell's side, in pixels.
    pub side: f32,
    pub size: Size,
    /// Each cell's colour, in reading order.
    pub colours: Vec<Rgb>,
    /// The index of each cell that has a vivid icon in its middle, and the icon's colour.
    pub icons: Vec<(usize, Rgb)>,
}
