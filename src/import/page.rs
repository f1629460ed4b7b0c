//! Finding a map that is printed on a page, among margins, axes and captions.

use std::ops::Range;

use super::border::{Extent, Sheet};
use super::picture::Bounds;
use super::regions::Regions;
use super::{Picture, Rgb};
use crate::grid::{Cell, Size};

/// The share of each side of a frame that must be drawn. The rest may be entrances.
const MIN_SIDE: f32 = 0.6;
/// The share of the page's ink that must be inside the frame.
const MIN_INK: f32 = 0.6;
/// The share of the cells inside a ring of walls that must be open, for the ring to be a maze's.
const MIN_OPEN: f32 = 0.35;

/// A drawn rectangle with the page's colour all round it: a ring of walls, or a plot's axes.
pub(super) struct Frame {
    pub bounds: Bounds,
    pub paper: Rgb,
    /// Whether anything is drawn outside the rectangle.
    pub has_captions: bool,
}

impl Frame {
    pub fn find(picture: &Picture) -> Option<Self> {
        let whole = picture.bounds();
        let paper = picture.edge_colour(&whole);
        let ink = |bounds: &Bounds, axis: usize| -> Vec<usize> {
            let count = |along: usize| {
                picture.line(bounds, axis, along).filter(|pixel| !pixel.is_like(paper)).count()
            };
            bounds[axis].clone().map(count).collect()
        };
        // Blank lines part the map from captions, tick labels and colour bars.
        let mut bounds = whole.clone();
        for axis in [0, 1, 0] {
            let block = heaviest_block(&ink(&bounds, axis), bounds[1 - axis].len() / 400)?;
            bounds[axis] = bounds[axis].start + block.start..bounds[axis].start + block.end;
        }
        // Ticks and arrows touch the frame, but cover little of a line.
        for axis in [0, 1] {
            let counts = ink(&bounds, axis);
            let least = MIN_SIDE * bounds[1 - axis].len() as f32;
            let first = counts.iter().position(|&count| count as f32 >= least)?;
            let last = counts.iter().rposition(|&count| count as f32 >= least)?;
            if 4 * (last - first) < 3 * counts.len() {
                return None;
            }
            bounds[axis] = bounds[axis].start + first..bounds[axis].start + last + 1;
        }
        let total = |bounds: &Bounds| ink(bounds, 1).iter().sum::<usize>();
        let all = total(&whole);
        let has_captions = all - total(&picture.grown(&bounds, 2)) > 20;
        let holds_most = total(&bounds) as f32 >= MIN_INK * all as f32;
        (holds_most && bounds != whole).then_some(Self { bounds, paper, has_captions })
    }

    /// The bounds of a second frame within this one, as a maze has within a plot's axes.
    pub fn inner(&self, picture: &Picture) -> Option<Bounds> {
        const AXIS_WIDTH: usize = 4;
        if self.bounds.iter().any(|range| range.len() <= 4 * AXIS_WIDTH) {
            return None;
        }
        let inside =
            self.bounds.clone().map(|range| range.start + AXIS_WIDTH..range.end - AXIS_WIDTH);
        let inner = Self::find(&picture.cropped(&inside))
            .filter(|inner| inner.paper.is_like(self.paper))?;
        Some([0, 1].map(|axis| {
            let offset = inside[axis].start;
            inner.bounds[axis].start + offset..inner.bounds[axis].end + offset
        }))
    }

    /// The cells inside the frame, unless what lies round the frame is part of the map.
    pub fn map(&self, sheet: &Sheet) -> Option<Extent> {
        let extent = sheet.cells_in(&self.bounds);
        let size = Sheet::size_of(&extent).filter(|size| size.width.min(size.height) >= 3)?;
        let is_tiled = sheet.is_tiled_by_cells();
        if self.has_captions {
            let is_plot = self.paper.is_pale() && !is_tiled;
            if !is_plot && self.has_cells_outside(sheet, &extent) {
                return None;
            } else if !is_tiled {
                return Some(extent);
            }
        }
        let colours = sheet.colours(&extent);
        let mut ring = Vec::from_iter(
            size.cells()
                .zip(&colours)
                .filter(|&(cell, _)| is_on_ring(size, cell))
                .map(|(_, &colour)| colour),
        );
        let wall = Rgb::median(&mut ring);
        if wall.is_like(self.paper) {
            // The frame is a thin line, which only a page has.
            return Some(extent);
        }
        let gaps = ring.iter().filter(|colour| colour.is_like(self.paper)).count();
        if gaps == 0 && !is_tiled && self.paper.is_pale() {
            return Some(extent);
        }
        // The frame is either a maze's outer wall, or a ring of floor just inside the outer wall.
        let walls = Vec::from_iter(colours.iter().map(|colour| colour.is_like(wall)));
        let open = Vec::from_iter(walls.iter().map(|is_wall| !is_wall));
        let passages = Regions::of(size, &open);
        let is_maze = passages.largest_share() >= 0.95
            && passages.cells() as f32 >= MIN_OPEN * (size.count() - ring.len()) as f32
            && gaps <= 2.max(ring.len() / 20);
        let could_be_floor = is_tiled && gaps > 0 && Regions::of(size, &walls).count() == 1;
        (is_maze && !could_be_floor).then_some(extent)
    }

    /// Whether some cell outside `extent` is filled with a colour, as lettering is not.
    fn has_cells_outside(&self, sheet: &Sheet, extent: &Extent) -> bool {
        let [columns, rows] = sheet.cells_in(&sheet.picture.bounds());
        let cells = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        cells
            .filter(|[x, y]| !extent[0].contains(x) || !extent[1].contains(y))
            .any(|cell| !sheet.colour(cell).is_like(self.paper) && sheet.has_even_corners(cell))
    }
}

pub(super) fn is_on_ring(size: Size, cell: Cell) -> bool {
    cell.x == 0 || cell.y == 0 || cell.x == size.width - 1 || cell.y == size.height - 1
}

/// Of the stretches of lines that have more ink than `noise`, the one that has most.
fn heaviest_block(counts: &[usize], noise: usize) -> Option<Range<usize>> {
    let mut blocks = Vec::new();
    let mut start = 0;
    for block in counts.split(|&count| count <= noise) {
        blocks.push((block.iter().sum::<usize>(), start..start + block.len()));
        start += block.len() + 1;
    }
    blocks.into_iter().filter(|block| block.0 > 0).max_by_key(|block| block.0).map(|block| block.1)
}
