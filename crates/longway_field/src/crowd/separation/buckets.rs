//! Finding the bodies that touch, without comparing every pair.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::Body;
use crate::grid::Cell;

/// A body is compared with at most this many in each row of buckets, so that a pile costs no more than a crowd.
const MAX_NEIGHBOURS: usize = 16;
/// This many bodies are compared at once.
const LANES: usize = 4;

/// Bodies of about one radius, sorted into square buckets that are as wide as the largest.
///
/// The buckets are numbered row by row, modulo the length of a table. So the table's size follows the number of
/// bodies and not the board, and three buckets side by side are still one run of bodies.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// Each body's place in the caller's list, and its bucket.
    listed: Vec<(u32, u32)>,
    radius: f32,
    buckets_per_row: usize,
    /// For each bucket, where its bodies begin. One more entry ends the last.
    starts: Vec<u32>,
    /// The bodies in order, a table for each figure. Each table ends with [`LANES`] spare entries.
    places: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
}

/// Pairs of bodies that touch, as their places in the caller's list.
#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    /// The entries from `count` on are spare.
    pairs: Vec<[u32; 2]>,
    count: usize,
}

impl Contacts {
    /// Returns the pairs, and starts a new list.
    pub fn take(&mut self) -> &[[u32; 2]] {
        &self.pairs[..std::mem::take(&mut self.count)]
    }

    /// Pairs `own` with each of the `others` that has its bit in `touching`. In a crowd that is a toss-up, so every
    /// pair is written, and there is no branch for the processor to guess wrongly.
    #[inline(always)]
    fn add(&mut self, own: u32, others: &[u32], touching: u32) {
        if self.pairs.len() < self.count + LANES {
            self.pairs.resize(2 * self.count + LANES, [0; 2]);
        }
        let (spare, mut added): (&mut [[u32; 2]], usize) =
            (&mut self.pairs[self.count..][..LANES], 0);
        for (lane, &other) in others[..LANES].iter().enumerate() {
            spare[added] = [own, other];
            added += (touching >> lane & 1) as usize;
        }
        self.count += added;
    }
}

impl Buckets {
    pub fn clear(&mut self) {
        self.listed.clear();
        self.radius = 0.0;
    }

    #[inline]
    pub fn add(&mut self, place: u32, body: &Body) {
        self.listed.push((place, 0));
        self.radius = self.radius.max(body.radius);
    }

    /// A counting sort by bucket, which must follow the last [`add`](Self::add).
    pub fn sort(&mut self, bodies: &[Body]) {
        let buckets: usize = (2 * self.listed.len()).next_power_of_two().max(32);
        self.buckets_per_row = buckets.isqrt() | 1;
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for index in 0..self.listed.len() {
            let bucket: usize = self.bucket_at(bodies[self.listed[index].0 as usize].position);
            self.listed[index].1 = bucket as u32;
            self.starts[bucket] += 1;
        }
        let mut total: u32 = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.places.resize(self.listed.len() + LANES, 0);
        for table in [&mut self.xs, &mut self.ys, &mut self.radii] {
            table.resize(self.places.len(), 0.0);
        }
        for &(place, bucket) in self.listed.iter().rev() {
            self.starts[bucket as usize] -= 1;
            let (index, body) = (self.starts[bucket as usize] as usize, &bodies[place as usize]);
            self.places[index] = place;
            self.xs[index] = body.position.x;
            self.ys[index] = body.position.y;
            self.radii[index] = body.radius;
        }
    }

    /// Finds each pair of these bodies once, from the one that is in the earlier bucket.
    pub fn find_own_contacts(&self, contacts: &mut Contacts) {
        for index in 0..self.listed.len() {
            let bucket: usize = self.bucket_at(self.position(index));
            let [beside, beside_wrapped] = self.runs(bucket, 2);
            let [below, below_wrapped] = self.runs(bucket + self.buckets_per_row - 1, 3);
            self.compare(index + 1..beside.end, self, index, contacts);
            self.compare(below, self, index, contacts);
            if !beside_wrapped.is_empty() || !below_wrapped.is_empty() {
                self.compare(beside_wrapped, self, index, contacts);
                self.compare(below_wrapped, self, index, contacts);
            }
        }
    }

    /// Finds the pairs of one of the `smaller` bodies and one of these.
    pub fn find_contacts_with(&self, smaller: &Self, contacts: &mut Contacts) {
        if self.listed.is_empty() {
            return;
        }
        for index in 0..smaller.listed.len() {
            let above: usize =
                self.bucket_at(smaller.position(index)).wrapping_sub(self.buckets_per_row + 1);
            for row in 0..3 {
                for run in self.runs(above.wrapping_add(row * self.buckets_per_row), 3) {
                    self.compare(run, smaller, index, contacts);
                }
            }
        }
    }

    /// Compares a `run` of these bodies with the one at `index` in `source`.
    #[inline(always)]
    fn compare(&self, run: Range<usize>, source: &Self, index: usize, contacts: &mut Contacts) {
        let (mut first, end): (usize, usize) = (run.start, run.end.min(run.start + MAX_NEIGHBOURS));
        // Even an empty run gets one turn, since most runs then take the same number.
        loop {
            let lanes = |table: &[f32]| Vec4::from_slice(&table[first..]);
            let (dx, dy) = (lanes(&self.xs) - source.xs[index], lanes(&self.ys) - source.ys[index]);
            let reach: Vec4 = lanes(&self.radii) + source.radii[index];
            let touching: u32 = (dx * dx + dy * dy).cmplt(reach * reach).bitmask();
            let in_run: u32 = (1 << end.saturating_sub(first)) - 1;
            contacts.add(source.places[index], &self.places[first..], touching & in_run);
            first += LANES;
            if first >= end {
                return;
            }
        }
    }

    #[inline]
    fn position(&self, index: usize) -> Vec2 {
        Vec2::new(self.xs[index], self.ys[index])
    }

    #[inline]
    fn bucket_at(&self, position: Vec2) -> usize {
        let Cell { x, y } = Cell::containing(position * (0.5 / self.radius));
        self.wrapped((y as usize).wrapping_mul(self.buckets_per_row).wrapping_add(x as usize))
    }

    #[inline]
    const fn wrapped(&self, bucket: usize) -> usize {
        bucket & (self.starts.len() - 2)
    }

    /// The bodies of `count` buckets from `first` on. The second run is for those that wrap round the table.
    #[inline]
    fn runs(&self, first: usize, count: usize) -> [Range<usize>; 2] {
        let (first, buckets): (usize, usize) = (self.wrapped(first), self.starts.len() - 1);
        let start = |bucket: usize| self.starts[bucket] as usize;
        [
            start(first)..start(buckets.min(first + count)),
            0..start((first + count).saturating_sub(buckets)),
        ]
    }
}
