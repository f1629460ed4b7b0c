//! The connected regions of a set of cells.

use crate::grid::{Facing, Size};

pub(super) struct Regions {
    /// Each cell's region, in reading order, or `None` for a cell that is not in the set.
    pub labels: Vec<Option<u32>>,
    /// How many cells each region has.
    sizes: Vec<usize>,
}

impl Regions {
    /// `members` says, in reading order, which cells are in the set. Diagonals do not connect.
    pub fn of(size: Size, members: &[bool]) -> Self {
        let mut labels = vec![None; members.len()];
        let mut sizes = Vec::new();
        let mut pending = Vec::new();
        for first in size.cells() {
            let mut count = 0;
            pending.push(first);
            while let Some(cell) = pending.pop() {
                if let Some(index) = size.index(cell)
                    && members[index]
                    && labels[index].is_none()
                {
                    labels[index] = Some(sizes.len() as u32);
                    count += 1;
                    pending.extend(Facing::ALL.map(|facing| cell.step(facing.direction())));
                }
            }
            if count > 0 {
                sizes.push(count);
            }
        }
        Self { labels, sizes }
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn cells(&self) -> usize {
        self.sizes.iter().sum()
    }

    /// The share of the set that is in its largest region, or 0 for an empty set.
    pub fn largest_share(&self) -> f32 {
        self.sizes.iter().max().map_or(0.0, |&largest| largest as f32 / self.cells() as f32)
    }
}
