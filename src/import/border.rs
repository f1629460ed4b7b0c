//! Separating a picture's border from its map.
//!
//! Plain margins are removed, colour by colour. But a map may well end in a row of plain floor or
//! rock, so whole cells of a margin are kept if the map has that colour too.

use std::ops::Range;

use super::lattice::Lattice;
use super::picture::Bounds;
use super::{Picture, Rgb};
use crate::grid::Size;
use crate::level::MAX_SIDE;

const MAX_MARGINS: usize = 3;
/// A cell counts if no more than this share of it is missing, since a grid line may have been removed.
const MISSING: f32 = 0.35;

/// For each axis, a range of the lattice's cells.
pub(super) type Extent = [Range<i32>; 2];

pub(super) struct Sheet<'a> {
    pub picture: &'a Picture,
    pub lattice: Lattice,
}

impl Sheet<'_> {
    /// `None` if a level cannot have so many cells, or so few.
    pub fn size_of(extent: &Extent) -> Option<Size> {
        let fits = extent.iter().all(|range| (1..=MAX_SIDE).contains(&range.len()));
        fits.then(|| Size::new(extent[0].len() as i32, extent[1].len() as i32))
    }

    fn middle(&self, [x, y]: [i32; 2]) -> [f32; 2] {
        [self.lattice.edge(0, x as f32 + 0.5), self.lattice.edge(1, y as f32 + 0.5)]
    }

    pub fn colour(&self, cell: [i32; 2]) -> Rgb {
        self.picture.cell_colour(self.middle(cell), self.lattice.side, self.lattice.line)
    }

    /// In reading order.
    pub fn colours(&self, [columns, rows]: &Extent) -> Vec<Rgb> {
        rows.clone().flat_map(|y| columns.clone().map(move |x| self.colour([x, y]))).collect()
    }

    pub fn icon(&self, cell: [i32; 2]) -> Option<Rgb> {
        self.picture.icon(self.middle(cell), self.lattice.side, self.colour(cell))
    }

    pub fn has_even_corners(&self, cell: [i32; 2]) -> bool {
        self.picture.has_even_corners(self.middle(cell), self.lattice.side, self.lattice.line)
    }

    /// Whether all four edges of the picture are edges of cells, as they seldom are on a page.
    pub fn is_tiled_by_cells(&self) -> bool {
        let Lattice { side, origin, .. } = self.lattice;
        (0..2).all(|axis| {
            [0, self.picture.size[axis]].into_iter().all(|pixel| {
                let cells = (pixel as f32 - origin[axis]) / side;
                (cells - cells.round()).abs() * side <= (0.1 * side).max(1.5)
            })
        })
    }

    /// The cells of the map itself.
    pub fn crop(&self) -> Extent {
        let mut frame = self.picture.bounds();
        if self.is_walled_to_the_edge() {
            return self.cells_in(&frame);
        }
        let mut margins = Vec::new();
        while margins.len() < MAX_MARGINS
            && let Some((colour, inner)) = self.peel(&frame)
        {
            let is_ring = thicknesses(&frame, &inner).all(|thickness| thickness > 0);
            margins.push((colour, std::mem::replace(&mut frame, inner)));
            if !is_ring {
                break;
            }
        }
        let mut extent = self.cells_in(&frame);
        for (colour, outer) in margins.into_iter().rev() {
            // A caption in the margin stops part of the margin from being removed.
            let trimmed = self.trim(extent.clone(), colour);
            let is_thin = thicknesses(&outer, &frame)
                .all(|thickness| (thickness as f32) < self.lattice.side / 2.0);
            if !is_thin && !self.is_plain_ground(&trimmed, colour) {
                return trimmed;
            }
            // A border is equally thick on every side, and the rest of the margin is map.
            let border = thicknesses(&outer, &frame)
                .min()
                .filter(|&least| {
                    least as f32 > MISSING * self.lattice.side && !self.is_whole(least)
                })
                .unwrap_or(0);
            let restored = |thickness: usize| {
                if border == 0 || self.is_whole(thickness - border) { border } else { thickness }
            };
            frame = [0, 1].map(|axis| {
                let (outer, inner) = (&outer[axis], &frame[axis]);
                outer.start + restored(inner.start - outer.start)
                    ..outer.end - restored(outer.end - inner.end)
            });
            extent = self.cells_in(&frame);
            if border > 0 {
                break;
            }
        }
        extent
    }

    /// Whether the margin is a ring of walls: no thicker than one cell, and not a page's white.
    fn is_walled_to_the_edge(&self) -> bool {
        let whole = self.picture.bounds();
        let is_wall = |(colour, inner): (Rgb, Bounds)| {
            !colour.is_pale()
                && thicknesses(&whole, &inner)
                    .all(|thickness| (thickness as f32) < (1.0 + MISSING) * self.lattice.side)
        };
        self.is_tiled_by_cells() && self.peel(&whole).is_some_and(is_wall)
    }

    /// The colour round the edge of `frame`, and what is left without the lines that have only that.
    fn peel(&self, frame: &Bounds) -> Option<(Rgb, Bounds)> {
        let line = |axis: usize, along: usize| self.picture.line(frame, axis, along);
        let colour = self.picture.edge_colour(frame);
        let inner = [0, 1].map(|axis| {
            let is_marked = |&along: &usize| {
                line(axis, along).filter(|pixel| !pixel.is_like(colour)).count()
                    > frame[1 - axis].len() / 400
            };
            Some(frame[axis].clone().find(is_marked)?..frame[axis].clone().rfind(is_marked)? + 1)
        });
        let [Some(x), Some(y)] = inner else { return None };
        Some((colour, [x, y])).filter(|(_, inner)| inner != frame)
    }

    pub fn cells_in(&self, frame: &Bounds) -> Extent {
        [0, 1].map(|axis| {
            let cells =
                |pixel: usize| (pixel as f32 - self.lattice.origin[axis]) / self.lattice.side;
            (cells(frame[axis].start) - MISSING).ceil() as i32
                ..(cells(frame[axis].end) + MISSING).floor() as i32
        })
    }

    /// `extent` without the outer rows and columns in which every cell has this colour.
    fn trim(&self, extent: Extent, colour: Rgb) -> Extent {
        [0, 1].map(|axis| {
            let is_marked = |&along: &i32| {
                let cell = |across: i32| if axis == 0 { [along, across] } else { [across, along] };
                extent[1 - axis].clone().any(|across| !self.colour(cell(across)).is_like(colour))
            };
            let (first, last) =
                (extent[axis].clone().find(is_marked), extent[axis].clone().rfind(is_marked));
            first.zip(last).map_or(extent[axis].clone(), |(first, last)| first..last + 1)
        })
    }

    /// Whether cells of this colour occur, and with no grid line to tell them from a margin.
    fn is_plain_ground(&self, extent: &Extent, colour: Rgb) -> bool {
        let has_it = |cell: [i32; 2]| self.colour(cell).is_like(colour);
        let cells = extent[1].clone().flat_map(|y| extent[0].clone().map(move |x| [x, y]));
        let mut own = cells.filter(|&cell| has_it(cell)).peekable();
        let is_lined = |[x, y]: [i32; 2]| {
            let (edge, middle) =
                (self.lattice.edge(0, x as f32), self.lattice.edge(1, y as f32 + 0.5));
            [-1.0, 0.0, 1.0]
                .into_iter()
                .any(|step| !self.picture.near(edge + step, middle).is_like(colour))
        };
        own.peek().is_some() && {
            let pairs = own.filter(|&[x, y]| x > extent[0].start && has_it([x - 1, y])).take(15);
            pairs.map(|cell| if is_lined(cell) { -1 } else { 1 }).sum::<i32>() >= 0
        }
    }

    fn is_whole(&self, pixels: usize) -> bool {
        let (pixels, side) = (pixels as f32, self.lattice.side);
        (pixels - (pixels / side).round() * side).abs() <= (MISSING * side).max(1.0)
    }
}

fn thicknesses(outer: &Bounds, inner: &Bounds) -> impl Iterator<Item = usize> {
    outer
        .iter()
        .zip(inner)
        .flat_map(|(outer, inner)| [inner.start - outer.start, outer.end - inner.end])
}
