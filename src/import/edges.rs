//! Finding the size of a picture's cells, and where they start.
//!
//! The edges between cells are long and straight, and those of icons and of noise are not. So each
//! column and row is scored by its straight edges, and the cell size is the period with which those
//! scores repeat best. The size need not be a whole number, since pictures get scaled.
//! Square icons can repeat too, at a fraction of the true size, so multiples are then tried.

use std::ops::Range;

use super::Picture;
use super::lattice::Lattice;

/// A difference between two pixels is noise up to the first figure, and is capped at the second.
const CONTRAST: (u8, u8) = (12, 80);
/// The widths in half pixels that an edge may have, from a crisp one to both sides of a thick line.
const WINDOWS: [usize; 8] = [2, 3, 4, 6, 8, 12, 16, 22];
const MAX_EDGES: usize = 600;
const MAX_MULTIPLE: u32 = 10;
const MIN_CELL: f32 = 2.0;
/// A fit below `MIN_FIT` is chance. A fit that leaves out every other edge cannot reach `SURE_FIT`.
const MIN_FIT: f32 = 0.3;
const SURE_FIT: f32 = 0.62;

/// The straight edges that lie just before one column or row of pixels.
#[derive(Clone, Copy)]
struct Edge {
    at: f32,
    /// In [`Edges`], the strengths on one axis add up to 1.
    strength: f32,
    /// In pixels.
    longest_run: f32,
}

/// For each axis, the strongest edges.
pub(super) struct Edges([Vec<Edge>; 2]);

impl Edges {
    pub fn of(picture: &Picture) -> Self {
        Self::apart_from(picture, &[])
    }

    /// Leaves out the edges near the pixels that `ignored` marks, in reading order.
    pub fn apart_from(picture: &Picture, ignored: &[bool]) -> Self {
        Self([0, 1].map(|axis| {
            let mut edges = Vec::from_iter(
                (1..picture.size[axis]).map(|at| measure(picture, axis, at, ignored)),
            );
            edges.sort_by(|a, b| b.strength.total_cmp(&a.strength));
            // Noise gives every line some strength.
            let floor = edges.get(edges.len() * 3 / 4).map_or(0.0, |edge| edge.strength);
            edges.truncate(MAX_EDGES);
            edges.retain(|edge| edge.strength > floor);
            for edge in edges.iter_mut() {
                edge.strength -= floor;
            }
            in_shares(edges)
        }))
    }

    /// The lattice that fits the edges, or `None` if the picture shows no grid.
    pub fn infer(&self, picture: &Picture) -> Option<Lattice> {
        let [short, long] = sides_of(picture);
        let (finest, fit) = self.finest(picture)?;
        let multiple = |times: u32| {
            let side = finest.side * times as f32;
            let (lattice, fit) = self.longer_than(side).search(side * 0.98..side * 1.02, long)?;
            (fit >= SURE_FIT
                && 3.0 * side < short
                && lattice.nearly_all(picture, Picture::has_plain_rim))
            .then_some(lattice)
        };
        (1..=MAX_MULTIPLE).rev().find_map(multiple).or((fit >= MIN_FIT).then_some(finest))
    }

    /// The lattice that fits the edges best, if there is no doubt about it.
    pub fn surest(&self, picture: &Picture) -> Option<Lattice> {
        self.finest(picture).filter(|&(_, fit)| fit >= SURE_FIT).map(|(lattice, _)| lattice)
    }

    fn finest(&self, picture: &Picture) -> Option<(Lattice, f32)> {
        let [short, long] = sides_of(picture);
        self.search(MIN_CELL..short.min(long / 2.0), long)
    }

    /// The lattice with this side, aligned to the edges of cells rather than of icons.
    pub fn place(&self, side: f32) -> Lattice {
        let (lattice, fit) = self.longer_than(side).fit(side);
        if fit >= SURE_FIT { lattice } else { self.fit(side).0 }
    }

    /// Only the edges that run the length of a cell with this side.
    fn longer_than(&self, side: f32) -> Self {
        let is_long = |edge: &Edge| edge.longest_run > 0.8 * side;
        Self(
            self.0
                .each_ref()
                .map(|edges| in_shares(edges.iter().copied().filter(is_long).collect())),
        )
    }

    /// The best fit with any of these sides, in a picture that is `length` pixels long.
    fn search(&self, sides: Range<f32>, length: f32) -> Option<(Lattice, f32)> {
        // From one side length to the next, the far edge of the picture moves by half a pixel.
        let steps =
            std::iter::successors(Some(sides.start), |side| Some(side * (1.0 + 0.5 / length)));
        let whole = (sides.start.ceil() as u32..=sides.end as u32).map(|side| side as f32);
        let fits =
            steps.take_while(|&side| side < sides.end).chain(whole).map(|side| self.fit(side));
        fits.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The best lattice with this side, and the share of the edges that it explains beyond chance.
    fn fit(&self, side: f32) -> (Lattice, f32) {
        let count = ((2.0 * side).round() as usize).clamp(2, 256);
        let bin = side / count as f32;
        let (mut lattice, mut fit) = (Lattice { side, ..Lattice::PIXELS }, 0.0);
        for (axis, edges) in self.0.iter().enumerate().filter(|(_, edges)| !edges.is_empty()) {
            // Running totals over two periods, so that a window may wrap round.
            let mut totals = vec![0.0; 2 * count + 1];
            for &Edge { at, strength: share, .. } in edges {
                let index = (at / bin + 0.5) as usize % count;
                totals[index + 1] += share;
                totals[index + 1 + count] += share;
            }
            for i in 1..totals.len() {
                totals[i] += totals[i - 1];
            }
            let mut best = (f32::MIN, 0, 1);
            for width in WINDOWS.into_iter().filter(|&width| width <= count / 2) {
                for start in 0..count {
                    let gain = totals[start + width] - totals[start] - width as f32 / count as f32;
                    best = if gain > best.0 { (gain, start, width) } else { best };
                }
            }
            let (gain, start, width) = best;
            let share = |i: usize| totals[i + 1] - totals[i];
            let moment: f32 = (start..start + width).map(|i| i as f32 * share(i)).sum();
            lattice.origin[axis] =
                bin * moment / (totals[start + width] - totals[start]).max(f32::EPSILON);
            lattice.line = lattice.line.max((width - 1) as f32 * bin);
            fit += gain / 2.0;
        }
        (lattice, fit)
    }
}

/// The shorter side and the longer, in pixels.
fn sides_of(picture: &Picture) -> [f32; 2] {
    [usize::min, usize::max].map(|pick| pick(picture.size[0], picture.size[1]) as f32)
}

fn in_shares(mut edges: Vec<Edge>) -> Vec<Edge> {
    let total: f32 = edges.iter().map(|edge| edge.strength).sum();
    for edge in edges.iter_mut() {
        edge.strength /= total;
    }
    edges
}

/// Scores the edges at one column or row. One long run counts for more than many short ones.
fn measure(picture: &Picture, axis: usize, at: usize, ignored: &[bool]) -> Edge {
    let (mut run, mut length, mut cubes, mut longest_run) = (0.0, 0.0, 0.0_f32, 0.0_f32);
    for across in 0..picture.size[1 - axis] {
        let [a, b] = [at - 1, at].map(|along| picture.on_axis(axis, along, across).0);
        let step = (0..3).map(|i| a[i].abs_diff(b[i])).max().unwrap_or(0);
        let mut nearby = at.saturating_sub(3)..(at + 3).min(picture.size[axis]);
        let is_ignored =
            |along: usize| ignored.get(picture.index(axis, along, across)) == Some(&true);
        if step > CONTRAST.0 && !nearby.any(is_ignored) {
            run += f32::from(step.min(CONTRAST.1));
            length += 1.0;
            longest_run = longest_run.max(length);
        } else {
            cubes += run * run * run;
            run = 0.0;
            length = 0.0;
        }
    }
    Edge { at: at as f32, strength: (cubes + run * run * run).cbrt(), longest_run }
}

impl Lattice {
    /// The lattice that the picture shows, if any.
    pub fn infer(picture: &Picture) -> Option<Self> {
        let lattice = Edges::of(picture).infer(picture);
        // A solution that is drawn through the middles of the cells has long, straight edges too.
        let highlights = picture.highlights();
        let count = highlights.iter().filter(|&&is_highlight| is_highlight).count();
        if !(highlights.len() / 1000 + 1..highlights.len() / 4).contains(&count) {
            return lattice;
        }
        let is_coarser = |other: &Self| {
            lattice.is_none_or(|lattice| other.side > 1.2 * lattice.side)
                && other.nearly_all(picture, Picture::has_even_corners)
        };
        Edges::apart_from(picture, &highlights).surest(picture).filter(is_coarser).or(lattice)
    }
}
