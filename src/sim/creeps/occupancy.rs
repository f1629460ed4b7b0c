//! Which cells have any creeps, so that a search costs little where they are few.

use std::ops::Range;

use crate::grid::{Cell, Size};

const WORD: usize = u64::BITS as usize;

pub struct Occupancy {
    size: Size,
    /// A bit for each cell. Each row begins a new word.
    cells: Vec<u64>,
    /// A bit for each row that has any.
    rows: Vec<u64>,
}

impl Occupancy {
    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let cells: Vec<u64> = vec![0; height * width.div_ceil(WORD)];
        Self { size, cells, rows: vec![0; height.div_ceil(WORD)] }
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let row: Range<usize> = self.words_of(y);
        self.cells[row.start + x / WORD] |= 1 << (x % WORD);
        self.rows[y / WORD] |= 1 << (y % WORD);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let row: Range<usize> = self.words_of(y);
        let row: &mut [u64] = &mut self.cells[row];
        row[x / WORD] &= !(1 << (x % WORD));
        if row[x / WORD] == 0 && row.iter().all(|&word| word == 0) {
            self.rows[y / WORD] &= !(1 << (y % WORD));
        }
    }

    /// The occupied cells from `first` to `last`, which may lie beyond the board.
    #[inline]
    pub fn among(&self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
        let span = |from: i32, to: i32, limit: i32| {
            from.clamp(0, limit) as usize..to.saturating_add(1).clamp(0, limit) as usize
        };
        let columns: Range<usize> = span(first.x, last.x, self.size.width);
        let rows = ones(&self.rows, span(first.y, last.y, self.size.height));
        rows.flat_map(move |y| {
            let row: &[u64] = &self.cells[self.words_of(y)];
            ones(row, columns.clone()).map(move |x| Cell::new(x as i32, y as i32))
        })
    }

    #[inline]
    const fn words_of(&self, row: usize) -> Range<usize> {
        let length: usize = (self.size.width as usize).div_ceil(WORD);
        row * length..(row + 1) * length
    }
}

/// The numbers of the bits in `range` that are set.
#[inline]
fn ones(words: &[u64], range: Range<usize>) -> impl Iterator<Item = usize> {
    let mut index: usize = range.start / WORD;
    let mut word: u64 = words.get(index).map_or(0, |word| word & u64::MAX << (range.start % WORD));
    std::iter::from_fn(move || {
        while word == 0 {
            index += 1;
            if index * WORD >= range.end {
                return None;
            }
            word = words[index];
        }
        let bit: usize = index * WORD + word.trailing_zeros() as usize;
        word &= word - 1;
        (bit < range.end).then_some(bit)
    })
}
