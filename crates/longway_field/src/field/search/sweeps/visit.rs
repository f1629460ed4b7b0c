//! Copying a window's distances into [`lanes`](super::lanes), and what has changed back again.

use std::array::from_fn;

use wide::bytemuck::cast;
use wide::{i16x8, i32x8, u8x16, u16x8, u32x8};

use super::lanes::{Costs, ILLEGAL, Lines, SIDE};
use super::window::Window;
use crate::field::search::Moves;
use crate::field::terms::UNREACHED;
use crate::field::{Graph, State};

/// The closeness of the distance at which a window is visited, and of any lower one.
const CLOSEST: i16 = i16::MAX;
/// The closeness of a distance that is too high for a lane. An unreached state's is 0.
const TOO_FAR: i16 = 1;
/// A dearer step would leave too little of a lane's range for a visit to get anywhere.
pub(super) const MAX_STEP_COST: u32 = CLOSEST as u32 / 2;

/// For each kind of ground, the costs of its eight steps.
pub(super) struct GroundCosts([i16x8; 256]);

impl GroundCosts {
    pub fn of(graph: &Graph) -> Self {
        let mut table: [i16x8; 256] = [i16x8::ZERO; 256];
        for (costs, ground) in table.iter_mut().zip(graph.kinds().all()) {
            *costs = i16x8::new(from_fn(|way| ground.cost_of_way(way as u8) as i16));
        }
        Self(table)
    }
}

/// What a visit has found out about the row of states that begins at `first`.
pub(in crate::field) struct SweptRow {
    pub first: State,
    /// A byte for each state, which is all ones if it has been lowered.
    lowered: u64,
    /// A byte for each state, with its supports in this window.
    supports: u64,
}

impl SweptRow {
    pub const fn last(&self) -> State {
        State(self.first.0 + SIDE as u32 - 1)
    }

    /// Brings a table of supports up to date. A lowered state loses its supports in other windows, and gets back any
    /// that still hold when those are visited.
    #[inline(always)]
    pub fn update(&self, supports: &mut [u8]) {
        let row: &mut [u8; SIDE] = self.first.row_mut(supports);
        *row = (u64::from_ne_bytes(*row) & !self.lowered | self.supports).to_ne_bytes();
    }
}

/// One window's states, as lanes. It is large, so one is used for visit after visit.
#[derive(Default)]
pub(super) struct Visit {
    window: Window,
    /// The distance whose closeness is [`CLOSEST`].
    distance: u32,
    /// The index of each row's first state.
    firsts: [u32; SIDE],
    costs: Costs,
    before: Lines,
    after: Lines,
}

impl Visit {
    #[inline(always)]
    pub fn load(
        &mut self,
        window: Window,
        distance: u32,
        moves: &impl Moves,
        GroundCosts(ground_costs): &GroundCosts,
        distances: &[u32],
    ) {
        let graph: &Graph = moves.graph();
        let lanes = i16x8::new([0, 1, 2, 3, 4, 5, 6, 7]);
        let on_board: i16x8 = i16x8::splat(window.width(graph) as i16).simd_gt(lanes);
        self.window = window;
        self.distance = distance;
        for y in 0..SIDE {
            let first: State = window.first_of_row(graph, y);
            self.firsts[y] = first.0;
            self.before[y] = closeness(u32x8::new(*first.row(distances)), distance) & on_board;
            let kinds: &[u8; SIDE] = first.row(graph.kind_at());
            let steps: [u8; SIDE] = moves.steps_from_row(first);
            let costs =
                |x: usize| ground_costs[usize::from(kinds[x])] | BARRED[usize::from(steps[x])];
            self.costs.set_row(y, from_fn(costs));
        }
        self.costs.fill_columns();
    }

    /// Finds the shortest ways, and returns how many states they lower.
    #[inline(always)]
    pub fn relax<M: Moves>(&mut self) -> u64 {
        self.after = self.costs.relax::<M>(&self.before);
        (0..SIDE).fold(i16x8::ZERO, |count, y| count - self.is_lowered(y)).reduce_add() as u64
    }

    /// Takes back all but the nearest `count` of the changes.
    #[cold]
    pub fn keep_nearest(&mut self, count: usize) {
        let [mut kept, after]: [[i16; SIDE * SIDE]; 2] = [cast(self.before), cast(self.after)];
        let mut lowered = Vec::from_iter((0..after.len()).filter(|&lane| after[lane] > kept[lane]));
        lowered.sort_by_key(|&lane| -after[lane]);
        for &lane in lowered.iter().take(count) {
            kept[lane] = after[lane];
        }
        self.after = cast(kept);
    }

    #[inline(always)]
    pub fn store(&self, distances: &mut [u32], on_row: &mut impl FnMut(SweptRow)) {
        for y in 0..SIDE {
            let (first, is_lowered) = (State(self.firsts[y]), self.is_lowered(y));
            let row: &mut [u32; SIDE] = first.row_mut(distances);
            let excess = u32x8::from(cast::<i16x8, u16x8>(i16x8::splat(CLOSEST) - self.after[y]));
            let lowered: u32x8 = u32x8::splat(self.distance) + excess;
            let mask: u32x8 = cast(i32x8::from(is_lowered));
            *row = mask.select(lowered, u32x8::new(*row)).to_array();

            let is_known: i16x8 = is_lowered | self.after[y].simd_gt(i16x8::splat(TOO_FAR));
            let supports: i16x8 = self.costs.supports(&self.after, y) & is_known;
            let bytes = u8x16::narrow_i16x8(is_lowered & i16x8::splat(0xff), supports);
            let [lowered, supports]: [u64; 2] = cast(bytes);
            on_row(SweptRow { first, lowered, supports });
        }
    }

    /// Visits each neighbour that shares a lowered state, with the lowest distance of those.
    #[inline(always)]
    pub fn for_neighbours(&self, mut visit: impl FnMut(Window, u32)) {
        let lowered: Lines = from_fn(|y| self.after[y] & self.is_lowered(y));
        let [top, .., bottom] = lowered;
        let any_row: i16x8 = lowered.into_iter().fold(i16x8::ZERO, i16x8::max);
        for (dy, line) in [(-1, top), (0, any_row), (1, bottom)] {
            let [left, .., right] = line.to_array();
            let middle: i16 = if dy == 0 { 0 } else { line.reduce_max() };
            for (dx, closeness) in [(-1, left), (0, middle), (1, right)] {
                if closeness > 0 {
                    visit(self.window.offset(dx, dy), self.distance_of(closeness));
                }
            }
        }
    }

    /// The lowest distance in the window that was too high for all its steps to fit in a lane.
    #[inline(always)]
    pub fn out_of_range(&self, graph: &Graph, distances: &[u32]) -> Option<u32> {
        let margin: i16 = TOO_FAR + graph.kinds().dearest() as i16;
        let is_far = |row: i16x8| row.simd_gt(i16x8::ZERO) & !row.simd_gt(i16x8::splat(margin));
        if self.after.iter().fold(i16x8::ZERO, |far, &row| far | is_far(row)) == i16x8::ZERO {
            return None;
        }
        let held = self.window.states(graph).map(|state| distances[state.index()]);
        held.filter(|&distance| distance >= self.distance_of(margin)).min()
    }

    #[inline(always)]
    fn is_lowered(&self, y: usize) -> i16x8 {
        self.after[y].simd_gt(self.before[y])
    }

    const fn distance_of(&self, closeness: i16) -> u32 {
        self.distance + (CLOSEST - closeness) as u32
    }
}

/// The closeness of each of a row's distances, where that of `nearest` is [`CLOSEST`].
#[inline(always)]
fn closeness(row: u32x8, nearest: u32) -> i16x8 {
    let narrowed = |lanes: u32x8| i16x8::from_i32x8_saturate(cast::<u32x8, i32x8>(lanes));
    // An excess of 2^31 or more is narrowed to a negative number, which as a `u16` is still too much.
    let excess: u16x8 = cast(narrowed(row.saturating_sub(u32x8::splat(nearest))));
    let closeness: i16x8 = cast(u16x8::splat(CLOSEST as u16).saturating_sub(excess));
    closeness.max(i16x8::splat(TOO_FAR)) & !narrowed(row.simd_eq(u32x8::splat(UNREACHED)))
}

/// For each set of legal steps, [`ILLEGAL`] in the lane of each of the others.
static BARRED: [i16x8; 256] = {
    let (mut barred, mut steps) = ([i16x8::ZERO; 256], 0);
    while steps < 256 {
        let (mut costs, mut way) = ([0; 8], 0);
        while way < 8 {
            costs[way] = if steps >> way & 1 == 1 { 0 } else { ILLEGAL };
            way += 1;
        }
        barred[steps] = i16x8::new(costs);
        steps += 1;
    }
    barred
};
