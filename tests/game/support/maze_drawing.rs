//! Random mazes, and a canvas to draw them on.

use image::RgbImage;
use longway::import::Rgb;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::TestRng;

pub const WHITE: u32 = 0xffffff;
pub const RED: u32 = 0xf02020;

pub struct Maze {
    pub rows: Vec<Vec<char>>,
    /// From the top left room to the bottom right, as (x, y).
    pub solution: Vec<(usize, usize)>,
}

impl Maze {
    /// Dug depth first. Half have an entrance and an exit in the outer wall.
    pub fn random(rng: &mut TestRng) -> Self {
        let [width, height] = [0; 2].map(|_| 2 * rng.random_range(4..10) + 1);
        let mut rows = vec![vec!['#'; width]; height];
        let mut trail = vec![(1_usize, 1_usize)];
        let mut solution = Vec::new();
        rows[1][1] = '.';
        while let Some(&(x, y)) = trail.last() {
            if (x, y) == (width - 2, height - 2) {
                solution = trail.clone();
            }
            let mut next =
                vec![(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
            next.retain(|&(x, y)| x < width && y < height && rows[y][x] == '#');
            if let Some(&(to_x, to_y)) = next.choose(rng) {
                rows[to_y][to_x] = '.';
                rows[(y + to_y) / 2][(x + to_x) / 2] = '.';
                trail.push((to_x, to_y));
            } else {
                trail.pop();
            }
        }
        if rng.random() {
            rows[0][1] = '.';
            rows[height - 1][width - 2] = '.';
        }
        Self { rows, solution }
    }

    /// In pixels, if each cell is `side` long.
    pub fn size(&self, side: f32) -> [f32; 2] {
        [self.rows[0].len() as f32 * side, self.rows.len() as f32 * side]
    }

    pub fn walls(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = (0..self.rows.len()).flat_map(|y| (0..self.rows[0].len()).map(move |x| (x, y)));
        cells.filter(|&(x, y)| self.rows[y][x] == '#')
    }
}

pub struct Canvas {
    pub image: RgbImage,
    /// Where the top left cell starts, and a cell's side, in pixels.
    origin: [f32; 2],
    pub side: f32,
}

impl Canvas {
    pub fn page(maze: &Maze, side: f32, margins: [f32; 2], paper: u32) -> Self {
        let [width, height] =
            [0, 1].map(|i| (maze.size(side)[i] + 2.0 * margins[i]).round() as u32);
        let image = RgbImage::from_pixel(width, height, image::Rgb(Rgb::from_hex(paper).0));
        Self { image, origin: margins, side }
    }

    /// Blends a colour over a rectangle that is given in pixels from the origin.
    pub fn tint(&mut self, [x, y, width, height]: [f32; 4], colour: u32, alpha: f32) {
        let [left, top] = [x + self.origin[0], y + self.origin[1]];
        for y in top.round() as u32..((top + height).round() as u32).min(self.image.height()) {
            for x in left.round() as u32..((left + width).round() as u32).min(self.image.width()) {
                for (old, new) in self.image[(x, y)].0.iter_mut().zip(Rgb::from_hex(colour).0) {
                    *old = (f32::from(*old) * (1.0 - alpha) + f32::from(new) * alpha) as u8;
                }
            }
        }
    }

    /// A line between the middles of two cells, or a square if they are the same.
    pub fn stroke(&mut self, from: (usize, usize), to: (usize, usize), width: f32, colour: u32) {
        let start = |a: usize, b: usize| (a.min(b) as f32 + 0.5) * self.side - width / 2.0;
        let length = |a: usize, b: usize| a.abs_diff(b) as f32 * self.side + width;
        let area =
            [start(from.0, to.0), start(from.1, to.1), length(from.0, to.0), length(from.1, to.1)];
        self.tint(area, colour, 1.0);
    }

    pub fn blocks(&mut self, maze: &Maze, floor: u32, wall: u32) {
        let [width, height] = maze.size(self.side);
        self.tint([0.0, 0.0, width, height], floor, 1.0);
        for cell in maze.walls() {
            self.stroke(cell, cell, self.side, wall);
        }
    }

    pub fn solution(&mut self, maze: &Maze, width: f32) {
        for pair in maze.solution.windows(2) {
            self.stroke(pair[0], pair[1], width, RED);
        }
    }

    /// A box with ticks, and strokes like lettering beside them and above.
    pub fn axes(&mut self, [width, height]: [f32; 2], rng: &mut TestRng) {
        for line in [
            [0.0, -1.0, width, 1.0],
            [0.0, height, width, 1.0],
            [-1.0, 0.0, 1.0, height],
            [width, 0.0, 1.0, height],
        ] {
            self.tint(line, 0, 1.0);
        }
        for tick in 0..5 {
            let [x, y] = [width, height].map(|length| length * (tick as f32 + 0.3) / 5.0);
            self.tint([x, height, 1.0, 5.0], 0, 1.0);
            self.tint([-5.0, y, 5.0, 1.0], 0, 1.0);
            for [x, y] in [[x, height + 9.0], [-20.0, y], [x, -18.0], [x + 11.0, -18.0]] {
                self.tint([x, y, 2.0, 9.0], 0, 1.0);
                self.tint([x, y + rng.random_range(0.0..8.0), 8.0, 1.0], 0, 1.0);
            }
        }
    }
}
