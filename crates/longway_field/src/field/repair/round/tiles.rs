//! The board as tiles of 8 x 8 states, so that a set of a tile's states is one word.
//!
//! Bit `8 * x + y` stands for the state in column `x` and row `y` of its tile.

pub(super) use crate::field::search::SIDE;
use crate::field::terms::bits;
use crate::field::{Graph, State};

const TOP: u64 = 0x0101_0101_0101_0101;
const BOTTOM: u64 = TOP << 7;
const LEFT: u64 = 0xff;
const RIGHT: u64 = LEFT << 56;

/// For each direction, the states whose step that way leaves their tile.
const LEAVING: Ways =
    Ways([RIGHT, BOTTOM, LEFT, TOP, RIGHT | BOTTOM, LEFT | BOTTOM, LEFT | TOP, RIGHT | TOP]);

/// A set of a tile's states for each direction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ways(pub [u64; 8]);

impl Ways {
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|way| self.0[way] & other.0[way]))
    }

    #[inline(always)]
    pub fn not(self) -> Self {
        Self(self.0.map(|set| !set))
    }

    /// The states that have any way.
    #[inline(always)]
    pub fn any(self) -> u64 {
        self.0.into_iter().fold(0, |all, set| all | set)
    }

    /// A bit for each way that one state has.
    #[inline(always)]
    pub fn of(self, bit: u32) -> u8 {
        (0..8).fold(0, |ways, way| ways | ((self.0[way] >> bit) as u8 & 1) << way)
    }

    /// Those of these steps that leave the tile.
    #[inline(always)]
    pub fn outer(self) -> Self {
        self.and(LEAVING)
    }

    #[inline(always)]
    pub fn inner(self) -> Self {
        self.and(LEAVING.not())
    }

    /// The states with one of these steps that ends in `set`. The steps must be [`inner`](Self::inner) ones.
    #[inline(always)]
    pub fn leading_to(self, set: u64) -> u64 {
        self.and(Self([
            set >> 8,
            set >> 1,
            set << 8,
            set << 1,
            set >> 9,
            set << 7,
            set << 9,
            set >> 7,
        ]))
        .any()
    }

    /// The steps from the middle one of nine tiles that end in their `sets`.
    #[inline(always)]
    fn into(sets: [[u64; 3]; 3]) -> Self {
        let east = sets.map(|[_, middle, right]| middle >> 8 | right << 56);
        let west = sets.map(|[left, middle, _]| middle << 8 | left >> 56);
        let here = sets.map(|[_, middle, _]| middle);
        let south = |[_, middle, below]: [u64; 3]| middle >> 1 & !BOTTOM | below << 7 & BOTTOM;
        let north = |[above, middle, _]: [u64; 3]| middle << 1 & !TOP | above >> 7 & TOP;
        let (e, s, w, n) = (east[1], south(here), west[1], north(here));
        Self([e, s, w, n, south(east), south(west), north(west), north(east)])
    }
}

/// How a graph's states are divided. A table of tiles has a margin at each end, so every tile has neighbours.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    stride: u32,
    rows: u32,
    across: u32,
    /// Multiplying by this and shifting divides any state by `stride`, exactly and far more quickly.
    reciprocal: u64,
}

impl Tiling {
    pub const fn of(graph: &Graph) -> Self {
        let stride = graph.stride() as u32;
        let (rows, reciprocal) =
            (graph.state_count() as u32 / stride, u64::MAX / stride as u64 + 1);
        Self { stride, rows, across: stride.div_ceil(8), reciprocal }
    }

    pub const fn table_length(self) -> usize {
        (self.rows.div_ceil(8) * self.across) as usize + 2 * self.margin()
    }

    /// Whether `tile` is outside the margins.
    pub fn has(self, tile: usize) -> bool {
        (self.margin()..self.table_length() - self.margin()).contains(&tile)
    }

    /// For a table from a file: whether it has a set for each tile, and all their members are on the board.
    pub fn fits(self, table: &[u64], graph: &Graph) -> bool {
        let is_sound = |(tile, &set): (usize, &u64)| {
            set == 0 || self.has(tile) && self.is_on_board(tile, set, graph)
        };
        table.len() == self.table_length() && table.iter().enumerate().all(is_sound)
    }

    /// Whether all the members of a tile's set are on the board.
    pub fn is_on_board(self, tile: usize, set: u64, graph: &Graph) -> bool {
        let is_in_tile = |(state, bit): (State, u32)| {
            graph.is_on_board(state) && self.locate(state) == (tile, 1 << bit)
        };
        self.states(tile, set).all(is_in_tile)
    }

    /// A state's tile, and the set of it alone.
    #[inline]
    pub const fn locate(self, state: State) -> (usize, u64) {
        let y = ((state.0 as u128 * self.reciprocal as u128) >> 64) as u32;
        let x = state.0 - y * self.stride;
        ((y / 8 * self.across + x / 8) as usize + self.margin(), 1 << (x % 8 * 8 + y % 8))
    }

    /// The members of a tile's set, each with its bit.
    #[inline]
    pub fn states(self, tile: usize, mut set: u64) -> impl Iterator<Item = (State, u32)> {
        let (corner, _) = self.corner(tile);
        std::iter::from_fn(move || {
            let bit = (set != 0).then(|| set.trailing_zeros())?;
            set &= set - 1;
            Some((State(corner + bit % 8 * self.stride + bit / 8), bit))
        })
    }

    /// The first state of each of a tile's rows that has members of `set`, and a byte for each of that row's
    /// states, which is 1 for a member and otherwise 0.
    #[inline(always)]
    pub fn rows(self, tile: usize, set: u64) -> impl Iterator<Item = (State, u64)> {
        let (corner, _) = self.corner(tile);
        let halves = set | set >> 32;
        let quarters = halves | halves >> 16;
        let rows = (quarters | quarters >> 8) as u8;
        (rows.trailing_zeros()..8 - rows.leading_zeros())
            .map(move |y| (State(corner + y * self.stride), set >> y & TOP))
    }

    /// The first and the last state of each of a tile's rows.
    #[inline(always)]
    pub fn row_ends(self, tile: usize) -> impl Iterator<Item = [State; 2]> {
        let (corner, width) = self.corner(tile);
        let firsts = (corner..self.rows * self.stride).step_by(self.stride as usize).take(SIDE);
        firsts.map(move |first| [State(first), State(first + width - 1)])
    }

    /// A tile's part of a table that has a bit for each way of each state.
    #[inline]
    pub fn gather(self, table: &[u8], tile: usize) -> Ways {
        let (corner, width) = self.corner(tile);
        let mut words: [u64; 8] = std::array::from_fn(|y| {
            let start = corner as usize + y * self.stride as usize;
            let row = table.get(start..start + SIDE).and_then(|row| row.try_into().ok());
            row.map_or(0, u64::from_le_bytes)
        });
        // This transposes the 8 x 8 bits that lie at the same byte of each word.
        for (span, kept) in [(4, TOP * 0x0f), (2, TOP * 0x33), (1, TOP * 0x55)] {
            for low in (0..8).filter(|low| low & span == 0) {
                let swapped = (words[low] >> span ^ words[low + span]) & kept;
                words[low] ^= swapped << span;
                words[low + span] ^= swapped;
            }
        }
        Ways(words.map(|word| word & u64::MAX >> (64 - 8 * width)))
    }

    /// The steps from a tile's states that end in a set, which has a word for each tile.
    #[inline(always)]
    pub fn steps_into(self, set: &[u64], tile: usize) -> Ways {
        let row = |middle: usize| [set[middle - 1], set[middle], set[middle + 1]];
        let across = self.across as usize;
        Ways::into([row(tile - across), row(tile), row(tile + across)])
    }

    /// The states of a tile that are in a set or next to it. `set` gives each tile's members.
    #[inline(always)]
    pub fn touching(self, tile: usize, set: impl Fn(usize) -> u64) -> u64 {
        let mut rows = [0_u64; 3];
        for (row, middle) in
            rows.iter_mut().zip([tile - self.across as usize, tile, tile + self.across as usize])
        {
            let own: u64 = set(middle);
            *row = own | own >> 8 | own << 8 | set(middle + 1) << 56 | set(middle - 1) >> 56;
        }
        let [above, level, below] = rows;
        level | level >> 1 & !BOTTOM | level << 1 & !TOP | below << 7 & BOTTOM | above >> 7 & TOP
    }

    /// The eight tiles round this one.
    #[inline(always)]
    pub const fn around(self, tile: usize) -> [usize; 8] {
        let (above, below) = (tile - self.across as usize, tile + self.across as usize);
        [tile + 1, below, tile - 1, above, below + 1, below - 1, above - 1, above + 1]
    }

    /// The tiles round this one in which a neighbour of a member of `set` is among the `wanted`, each with
    /// those neighbours.
    #[inline(always)]
    pub fn beside(self, tile: usize, set: u64, wanted: impl Fn(usize) -> u64) -> Beside {
        let tall = set | set >> 1 & !BOTTOM | set << 1 & !TOP;
        let wide = set | set >> 8 | set << 8;
        let neighbours = [
            tall >> 56,
            (wide & BOTTOM) >> 7,
            tall << 56,
            (wide & TOP) << 7,
            set >> 63,
            (set & LEFT & BOTTOM) << 49,
            set << 63,
            (set & RIGHT & TOP) >> 49,
        ];
        let tiles = self.around(tile);
        let (mut found, mut ways): ([u64; 8], u8) = ([0; 8], 0);
        for way in 0..8 {
            found[way] = neighbours[way] & wanted(tiles[way]);
            ways |= u8::from(found[way] != 0) << way;
        }
        Beside { tiles, found, ways }
    }

    const fn margin(self) -> usize {
        self.across as usize + 1
    }

    /// The index of a tile's first state, and how many of its columns exist.
    #[inline(always)]
    fn corner(self, tile: usize) -> (u32, u32) {
        let number = (tile - self.margin()) as u32;
        let (x, y) = (number % self.across * 8, number / self.across * 8);
        (y * self.stride + x, (self.stride - x).min(8))
    }
}

/// Some of the tiles round one, each with some of its states.
pub(super) struct Beside {
    tiles: [usize; 8],
    found: [u64; 8],
    ways: u8,
}

impl Iterator for Beside {
    type Item = (usize, u64);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, u64)> {
        let way = usize::from(bits(self.ways).next()? % 8);
        self.ways &= self.ways - 1;
        Some((self.tiles[way], self.found[way]))
    }
}

/// At most `most` members of `set`.
#[inline(always)]
pub(super) fn some_of(mut set: u64, most: u32) -> u64 {
    while most < u64::BITS && set.count_ones() > most {
        set &= set - 1;
    }
    set
}

/// The members of `set` and their neighbours in the same tile.
#[inline(always)]
pub(super) const fn grown(set: u64) -> u64 {
    let tall: u64 = set | set >> 1 & !BOTTOM | set << 1 & !TOP;
    tall | tall >> 8 | tall << 8
}

/// A row's members, as masks for their distances.
#[inline(always)]
pub(super) fn widened(members: u64) -> [u32; SIDE] {
    // The product gathers the lowest bit of each byte into its highest byte.
    masks_of((members.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8)
}

/// For each bit of `set`, a word that has all its bits like that one.
#[inline(always)]
pub(super) fn masks_of(set: u8) -> [u32; 8] {
    MASKS[usize::from(set)]
}

/// For each set of a row's states, a mask for each state.
static MASKS: [[u32; SIDE]; 256] = {
    let (mut masks, mut index) = ([[0; SIDE]; 256], 0);
    while index < 256 * SIDE {
        let (set, x) = (index / SIDE, index % SIDE);
        masks[set][x] = if set >> x & 1 == 1 { u32::MAX } else { 0 };
        index += 1;
    }
    masks
};
