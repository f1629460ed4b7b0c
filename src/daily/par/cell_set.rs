//! Sets of a daily board's cells, as bits.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::daily::rng::DailyRng;
use crate::grid::Cell;

/// Two rows fill a word. A board has a border all round it, so that no neighbour needs a test of its bounds.
pub const ROW: usize = 32;
const WORDS: usize = 7;
pub const PLACES: usize = WORDS * u64::BITS as usize;

/// A cell's number.
pub type Place = usize;

pub const fn place_of(cell: Cell) -> Place {
    (cell.y + 1) as usize * ROW + (cell.x + 1) as usize
}

pub const fn cell_at(place: Place) -> Cell {
    Cell::new((place % ROW) as i32 - 1, (place / ROW) as i32 - 1)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub const fn contains(&self, place: Place) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub const fn insert(&mut self, place: Place) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    pub const fn remove(&mut self, place: Place) {
        self.0[place / 64] &= !(1 << (place % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn places(self) -> impl Iterator<Item = Place> {
        ones(self.0)
    }

    pub fn pick(&self, rng: &mut DailyRng) -> Option<Place> {
        let count: u32 = self.0.iter().map(|word| word.count_ones()).sum();
        self.places().nth(rng.below(count.max(1) as usize))
    }

    /// With every cell that touches one of these, at a side or a corner.
    pub fn grown(self) -> Self {
        let wide: [u64; WORDS] = self.0.map(|word| word | word << 1 | word >> 1);
        Self(std::array::from_fn(|index| {
            let above: u64 = if index > 0 { wide[index - 1] >> ROW } else { 0 };
            let below: u64 = if index + 1 < WORDS { wide[index + 1] << ROW } else { 0 };
            wide[index] | wide[index].rotate_left(ROW as u32) | above | below
        }))
    }

    #[inline(always)]
    fn combine(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let mut words: [u64; WORDS] = self.0;
        for (word, other) in words.iter_mut().zip(other.0) {
            *word = join(*word, other);
        }
        Self(words)
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
pub fn ones<const N: usize>(mut words: [u64; N]) -> impl Iterator<Item = usize> {
    let mut index: usize = 0;
    std::iter::from_fn(move || {
        while *words.get(index)? == 0 {
            index += 1;
        }
        let bit: usize = words[index].trailing_zeros() as usize;
        words[index] &= words[index] - 1;
        Some(64 * index + bit)
    })
}

impl FromIterator<Place> for CellSet {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        let mut set = Self::default();
        for place in places {
            set.insert(place);
        }
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for CellSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitXor for CellSet {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }
}

impl Sub for CellSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
