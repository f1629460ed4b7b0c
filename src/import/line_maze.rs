//! Mazes whose walls are thin lines between the cells.
//!
//! A level has no such walls, so each line becomes a row or column of its own, and a maze of n cells
//! becomes 2n + 1.

use super::cells::{Cutting, TINY};
use super::picture::Bounds;
use super::{Picture, Rgb};
use crate::grid::Size;
use crate::level::MAX_SIDE;

/// The least distance from one wall to the next, in thicknesses of a wall.
const MIN_PITCH: f32 = 2.4;
/// A wall this many pixels thick is a cell, if the passages are whole numbers of such cells.
const THICK: f32 = 8.0;
const MIN_CELLS: usize = 3;

/// Cuts up the maze whose outer wall runs along `bounds`, or returns `None` if there is no such maze.
pub(super) fn cut(picture: &Picture, bounds: &Bounds) -> Option<Cutting> {
    if bounds.iter().any(|range| range.len() < TINY) {
        return None;
    }
    let drawing = Drawing::new(picture, bounds)?;
    let thickness = drawing.thickness();
    let lines = [drawing.lines(0, thickness)?, drawing.lines(1, thickness)?];
    let pitch = lines[0][1] - lines[0][0];
    let multiple = pitch / thickness;
    if thickness >= THICK && (multiple - multiple.round()).abs() < 0.1 {
        return None;
    }
    let size = Size::new(2 * lines[0].len() as i32 - 1, 2 * lines[1].len() as i32 - 1);
    let mut walls = vec![false; size.count()];
    let mut icons = Vec::new();
    let (mut segments, mut drawn, mut broken, mut filled) = (0, 0, 0, 0);
    for (index, cell) in size.cells().enumerate() {
        let place = [cell.x as usize, cell.y as usize];
        let point = [0, 1].map(|axis| {
            (lines[axis][place[axis] / 2] + lines[axis][place[axis].div_ceil(2)]) / 2.0
        });
        match place.map(|number| number % 2 == 0) {
            [true, true] => walls[index] = drawing.has_ink_near(point),
            [false, false] => {
                let ground = picture.cell_colour(point, pitch, thickness + 2.0);
                filled += usize::from(ground.distance(drawing.floor) > 2 * Rgb::ALIKE);
                let icon = picture.icon(point, pitch, drawing.floor);
                icons.extend(icon.map(|colour| (index, colour)));
            }
            [is_upright, _] => {
                let axis = usize::from(is_upright);
                let length = lines[axis][1] - lines[axis][0] - thickness - 4.0;
                let share = drawing.inked_share(point, axis, length);
                walls[index] = share > 0.5;
                segments += 1;
                drawn += usize::from(walls[index]);
                broken += usize::from((0.15..0.85).contains(&share));
            }
        }
    }
    // With nearly every segment drawn, the lines are a grid over a map of tiles.
    let outer = 2 * (lines[0].len() + lines[1].len() - 2);
    let inner_share = (drawn as f32 - outer as f32) / (segments - outer) as f32;
    let rooms = (lines[0].len() - 1) * (lines[1].len() - 1);
    if inner_share > 0.7 || broken > segments / 30 || filled > 2.max(rooms / 8) {
        return None;
    }
    let colour = |&is_wall: &bool| if is_wall { drawing.wall } else { drawing.floor };
    Some(Cutting { side: pitch, size, colours: walls.iter().map(colour).collect(), icons })
}

struct Drawing<'a> {
    picture: &'a Picture,
    bounds: &'a Bounds,
    floor: Rgb,
    wall: Rgb,
}

impl<'a> Drawing<'a> {
    /// Takes the floor's colour from the inside, and the walls' from the left side.
    fn new(picture: &'a Picture, bounds: &'a Bounds) -> Option<Self> {
        let inside = bounds[1].clone().step_by(7).flat_map(|y| picture.line(bounds, 1, y));
        let floor = Rgb::commonest(inside);
        let boldest =
            |y: usize| picture.line(bounds, 1, y).take(3).max_by_key(|pixel| pixel.distance(floor));
        let wall = Rgb::median(&mut Vec::from_iter(bounds[1].clone().filter_map(boldest)));
        (wall.distance(floor) > 2 * Rgb::ALIKE).then_some(Self { picture, bounds, floor, wall })
    }

    /// Whether a pixel is the walls' colour, or a blend of it with the floor's. A drawn path is neither.
    fn is_ink(&self, pixel: Rgb) -> bool {
        let Self { floor, wall, .. } = *self;
        5 * pixel.distance(floor) > 2 * wall.distance(floor)
            && (pixel.is_between(floor, wall) || wall.is_between(floor, pixel))
            && (!pixel.is_vivid() || wall.is_vivid() || floor.is_vivid())
    }

    fn has_ink_near(&self, [x, y]: [f32; 2]) -> bool {
        let steps = [(0.0, 0.0), (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
        steps.into_iter().any(|(dx, dy)| self.is_ink(self.picture.near(x + dx, y + dy)))
    }

    /// How much is drawn of the segment that runs along `axis`, with `middle` as its middle.
    fn inked_share(&self, middle: [f32; 2], axis: usize, length: f32) -> f32 {
        let is_inked = |&step: &i32| {
            let mut point = middle;
            point[axis] += step as f32 / 10.0 * length.max(0.0);
            self.has_ink_near(point)
        };
        (-4..=4).filter(is_inked).count() as f32 / 9.0
    }

    /// The outer wall's thickness, in pixels.
    fn thickness(&self) -> f32 {
        let depth = |y: usize| {
            let row = self.picture.line(self.bounds, 1, y).map(|pixel| self.is_ink(pixel));
            row.skip_while(|&is_ink| !is_ink).take_while(|&is_ink| is_ink).count()
        };
        let mut depths = Vec::from_iter(self.bounds[1].clone().map(depth));
        depths.sort_unstable();
        depths[depths.len() / 3].max(1) as f32
    }

    /// The places along `axis` at which walls may stand, if the walls are thin and evenly spaced.
    fn lines(&self, axis: usize, thickness: f32) -> Option<Vec<f32>> {
        let has_wall = |along: usize| {
            let line = self.picture.line(self.bounds, axis, along);
            let ink = Vec::from_iter(line.map(|pixel| self.is_ink(pixel)));
            ink.split(|is_ink| !is_ink).any(|run| run.len() as f32 > 2.0 * thickness + 3.0)
        };
        let marks = Vec::from_iter(self.bounds[axis].clone().map(has_wall));
        let mut middles = Vec::new();
        let mut start = self.bounds[axis].start as f32;
        for band in marks.chunk_by(|a, b| a == b) {
            let width = band.len() as f32;
            if band[0] && width > 2.0 * thickness + 2.0 {
                return None;
            } else if band[0] {
                middles.push(start + width / 2.0);
            }
            start += width;
        }
        let mut gaps = Vec::from_iter(middles.windows(2).map(|pair| pair[1] - pair[0]));
        gaps.sort_by(f32::total_cmp);
        let usual = *gaps.get(gaps.len() / 3)?;
        let count: usize = gaps.iter().map(|gap| (gap / usual).round() as usize).sum();
        let first = middles[0];
        let span = middles[middles.len() - 1] - first;
        let pitch = span / count as f32;
        let is_in_step = |middle: &f32| {
            let steps = (middle - first) / pitch;
            (steps - steps.round()).abs() < 0.2
        };
        let fits = (MIN_CELLS..MAX_SIDE / 2).contains(&count)
            && pitch >= (MIN_PITCH * thickness).max(5.0)
            && span + pitch > marks.len() as f32
            && middles.iter().all(is_in_step);
        fits.then(|| (0..=count).map(|number| first + number as f32 * pitch).collect())
    }
}
