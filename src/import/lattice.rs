//! The size of a picture's cells, and where they start.

use std::collections::BTreeSet;

use super::Picture;

const MAX_FLAT_COLOURS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub side: f32,
    /// For each axis, the place of some edge between cells.
    pub origin: [f32; 2],
    /// How wide the edges are.
    pub line: f32,
}

impl Lattice {
    pub const PIXELS: Self = Self { side: 1.0, origin: [0.0; 2], line: 0.0 };

    /// For flat colours with no grid: the largest squares that the picture is made of, which may be pixels.
    pub fn of_blocks(picture: &Picture) -> Option<Self> {
        let mut seen = BTreeSet::new();
        picture
            .pixels
            .iter()
            .all(|&pixel| !seen.insert(pixel) || seen.len() <= MAX_FLAT_COLOURS)
            .then_some(())?;
        let [width, height] = picture.size;
        let is_blocky = |side: &usize| {
            let is_even = |(x, y): (usize, usize)| {
                picture.on_axis(0, x, y) == picture.on_axis(0, x - x % side, y - y % side)
            };
            width % side == 0
                && height % side == 0
                && (0..width * height).map(|i| (i % width, i / width)).all(is_even)
        };
        Some(Self { side: (1..=width.min(height)).rfind(is_blocky)? as f32, ..Self::PIXELS })
    }

    /// Whether nearly every cell passes `test`, which is given its middle, side and line.
    pub fn nearly_all(
        &self,
        picture: &Picture,
        test: fn(&Picture, [f32; 2], f32, f32) -> bool,
    ) -> bool {
        let [columns, rows] = [0, 1].map(|axis| {
            let middles = (-1..)
                .map(|number| self.edge(axis, number as f32 + 0.5))
                .skip_while(|&at| at < self.side * 0.45);
            Vec::from_iter(
                middles.take_while(|&at| at + self.side * 0.45 < picture.size[axis] as f32),
            )
        });
        let cells = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        cells.filter(|&cell| !test(picture, cell, self.side, self.line)).count()
            <= rows.len() * columns.len() / 50
    }

    /// The edge between cells that has this number on this axis.
    pub fn edge(&self, axis: usize, number: f32) -> f32 {
        self.origin[axis] + number * self.side
    }
}
