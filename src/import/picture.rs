//! Pixels, and the colour of a cell of them.

use std::ops::Range;

use super::Rgb;
use crate::grid::Direction;

/// In a cell smaller than this many pixels, the corners and the middle cannot be told apart.
const MIN_DETAILED_CELL: f32 = 10.0;

pub struct Picture {
    pub(super) name: String,
    /// Width and height, so that code can be written once for either axis.
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<Rgb>,
}

impl Picture {
    pub(super) fn bounds(&self) -> Bounds {
        self.size.map(|length| 0..length)
    }

    /// `bounds` with `pixels` more on each side, as far as the picture goes.
    pub(super) fn grown(&self, bounds: &Bounds, pixels: usize) -> Bounds {
        [0, 1].map(|axis| {
            bounds[axis].start.saturating_sub(pixels)
                ..(bounds[axis].end + pixels).min(self.size[axis])
        })
    }

    pub(super) fn cropped(&self, bounds: &Bounds) -> Self {
        Self {
            name: self.name.clone(),
            size: bounds.each_ref().map(ExactSizeIterator::len),
            pixels: bounds[1].clone().flat_map(|y| self.line(bounds, 1, y)).collect(),
        }
    }

    /// Which pixels are a drawn path or a marker: vivid, and no blend of the main colours.
    pub(super) fn highlights(&self) -> Vec<bool> {
        let sample = || self.pixels.iter().copied().step_by(7);
        let mut main = Vec::new();
        for _ in 0..3 {
            let rest = sample().filter(|pixel| !main.iter().any(|&colour| pixel.is_like(colour)));
            let colour = Rgb::commonest(rest);
            if 10 * sample().filter(|pixel| pixel.is_like(colour)).count() > sample().len() {
                main.push(colour);
            }
        }
        let is_ground = |pixel: Rgb| {
            main.iter().any(|&a| pixel.is_like(a) || main.iter().any(|&b| pixel.is_between(a, b)))
        };
        self.pixels.iter().map(|&pixel| pixel.is_vivid() && !is_ground(pixel)).collect()
    }

    /// Whether the picture is all one colour, give or take noise.
    pub(super) fn is_flat(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel.distance(self.pixels[0]) <= Rgb::ALIKE / 2)
    }

    /// The pixels within `bounds` of the column (axis 0) or the row (axis 1) at `along`.
    pub(super) fn line(
        &self,
        bounds: &Bounds,
        axis: usize,
        along: usize,
    ) -> impl Iterator<Item = Rgb> {
        bounds[1 - axis].clone().map(move |across| self.on_axis(axis, along, across))
    }

    /// The usual colour of the outermost pixels within `bounds`.
    pub(super) fn edge_colour(&self, bounds: &Bounds) -> Rgb {
        let mut edge = Vec::new();
        for axis in [0, 1] {
            edge.extend(self.line(bounds, axis, bounds[axis].start));
            edge.extend(self.line(bounds, axis, bounds[axis].end - 1));
        }
        Rgb::median(&mut edge)
    }

    /// The pixel that is `along` the axis numbered `axis`, and `across` the other.
    pub(super) fn on_axis(&self, axis: usize, along: usize, across: usize) -> Rgb {
        self.pixels[self.index(axis, along, across)]
    }

    /// The place in reading order of the pixel that [`on_axis`](Self::on_axis) gives.
    pub(super) fn index(&self, axis: usize, along: usize, across: usize) -> usize {
        let (x, y) = if axis == 0 { (along, across) } else { (across, along) };
        y * self.size[0] + x
    }

    /// The pixel nearest to a point, which may be off the picture.
    pub(super) fn near(&self, x: f32, y: f32) -> Rgb {
        self.on_axis(0, (x as usize).min(self.size[0] - 1), (y as usize).min(self.size[1] - 1))
    }

    /// Icons sit in the middle of a cell and grid lines at its edge, so the colour is the one that
    /// shows near the corners.
    pub(super) fn cell_colour(&self, [x, y]: [f32; 2], side: f32, line: f32) -> Rgb {
        if side < MIN_DETAILED_CELL {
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

    /// Whether the cell has one colour near all four corners.
    pub(super) fn has_even_corners(&self, [x, y]: [f32; 2], side: f32, line: f32) -> bool {
        let colour = self.cell_colour([x, y], side, line);
        let reach = (side * 0.37).min((side - line) / 2.0 - 1.0).max(0.0);
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter().all(|(dx, dy)| {
            self.near(x + dx * reach, y + dy * reach).distance(colour) <= 2 * Rgb::ALIKE
        })
    }

    /// The colour in the middle of a cell, if it is vivid and stands out from the cell's `ground`.
    pub(super) fn icon(&self, [x, y]: [f32; 2], side: f32, ground: Rgb) -> Option<Rgb> {
        let reach = side * 0.07;
        let mut middle = [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]
            .map(|(dx, dy)| self.near(x + dx * reach, y + dy * reach));
        let colour = Rgb::median(&mut middle);
        (colour.is_vivid() && colour.distance(ground) > 2 * Rgb::ALIKE).then_some(colour)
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

/// For each axis, a range of pixels.
pub(super) type Bounds = [Range<usize>; 2];
