//! A picture in a few flat colours, and what can be drawn on it.

use crate::grid::{Cell, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Floor,
    Grid,
    Rock,
    Spawn,
    Exit,
    Raider,
    Trail,
    Wanted,
    Spent,
    Door,
    Text,
    Blue,
    Orange,
    Green,
    Pit,
    Mud,
}

/// The colours, in the order of [`Ink`].
pub(super) const PALETTE: [u32; 16] = [
    0x121d31, 0x1a2842, 0x39445c, 0xff6b6b, 0x4fd1e0, 0xd79bff, 0x7a5c9e, 0xffd866, 0x56647f,
    0xb9794a, 0xffffff, 0x5aa9ff, 0xff9f45, 0x7ee06a, 0x03060c, 0x3d3226,
];

/// Each digit as five rows of three dots, with one octal digit for each row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

#[derive(Clone)]
pub(super) struct Picture {
    pub size: Size,
    /// Pixels per cell.
    scale: i32,
    pub pixels: Vec<u8>,
}

impl Picture {
    pub fn new(map: Size, scale: i32) -> Self {
        let size = Size::new(map.width * scale, map.height * scale);
        Self { size, scale, pixels: vec![Ink::Floor as u8; size.count()] }
    }

    /// Colours the pixels of `cell` for which `covers` is true. `covers` is given a pixel's offsets from the
    /// middle, which run from -1 to 1.
    pub fn shape(&mut self, cell: Cell, ink: Ink, covers: impl Fn(f32, f32) -> bool) {
        let scale = self.scale;
        let across = |along: i32| (2 * along + 1 - scale) as f32 / scale as f32;
        for Cell { x, y } in
            Size::new(scale, scale).cells().filter(|dot| covers(across(dot.x), across(dot.y)))
        {
            self.block(Cell::new(cell.x * scale + x, cell.y * scale + y), 1, ink);
        }
    }

    /// Draws a line from the middle of one cell to that of another, colouring one pixel in every `pitch`.
    pub fn line(&mut self, from: Cell, to: Cell, pitch: usize, ink: Ink) {
        let (dx, dy, width) = (to.x - from.x, to.y - from.y, (self.scale / 8).max(1));
        let length = (dx.abs().max(dy.abs()) * self.scale).max(1);
        for i in (0..=length).step_by(pitch) {
            let along = |start: i32, span: i32| {
                start * self.scale + (self.scale - width) / 2 + span * self.scale * i / length
            };
            self.block(Cell::new(along(from.x, dx), along(from.y, dy)), width, ink);
        }
    }

    /// Draws `number` in `cell`, unless it would not fit.
    pub fn number(&mut self, cell: Cell, number: usize, ink: Ink) {
        let digits = number.to_string().into_bytes();
        let width = 4 * digits.len() as i32 - 1;
        let dot = (self.scale / (width + 2)).min(self.scale / 9);
        let corner = Cell::new(
            cell.x * self.scale + (self.scale - width * dot) / 2,
            cell.y * self.scale + (self.scale - 5 * dot) / 2,
        );
        for (place, digit) in (0..).zip(digits) {
            let is_set =
                |at: &Cell| DIGITS[usize::from(digit - b'0')] >> (14 - 3 * at.y - at.x) & 1 == 1;
            for Cell { x, y } in Size::new(3, 5).cells().filter(is_set) {
                self.block(corner.offset((4 * place + x) * dot, y * dot), dot, ink);
            }
        }
    }

    fn block(&mut self, corner: Cell, side: i32, ink: Ink) {
        for dot in Size::new(side, side).cells() {
            if let Some(index) = self.size.index(corner.offset(dot.x, dot.y)) {
                self.pixels[index] = ink as u8;
            }
        }
    }
}
