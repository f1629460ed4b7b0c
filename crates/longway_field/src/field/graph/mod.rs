//! Which moves exist and what they cost. Edits apply here at once; only distances lag.

mod editing;

use std::collections::{BTreeMap, BTreeSet};

use super::terms::bits;
use super::{Arrow, DIAGONAL, Ground, MAX_COST, STRAIGHT, State};
use crate::grid::{Cell, Direction, Size};

/// Creeps cannot walk off this state: it is an exit or an active pad.
const HOLDS: u8 = 1;
/// No diagonal may cut this state's corners.
const SHARP: u8 = 2;
/// A pad leads to this state.
const LANDING: u8 = 4;
/// A move into this state may not cost the same as one over plain floor. Only a hint, and never cleared.
const ROUGH: u8 = 8;

/// The board as creeps see it.
///
/// Movement is eight-way, and a diagonal needs both cells beside it to be open and not sharp. There
/// is one layer of states for each colour, with a solid border so that neighbours need no bounds test.
#[derive(Clone, Debug)]
pub struct Graph {
    size: Size,
    colours: u8,
    /// For each kind of ground, the cost of leaving it in each direction.
    costs: Vec<[u16; 8]>,
    ground: Vec<Ground>,
    traits: Vec<u8>,
    /// For each state, a bit for each direction in which a step is legal.
    steps: Vec<u8>,
    /// The same steps as `steps`, each recorded at the state that it ends in.
    entries: Vec<u8>,
    /// What a step in each direction adds to a state.
    offsets: [i32; 8],
    exits: Vec<State>,
    /// Where each pad leads, and at what cost.
    pads: BTreeMap<State, (State, u16)>,
    /// The same jumps as (landing, pad), for searching backwards.
    landings: BTreeSet<(State, State)>,
}

impl Graph {
    /// A graph with no exits yet. `ground` may return [`Ground::SOLID`] or [`Ground::FLOOR`].
    pub fn new(size: Size, colours: u8, ground: impl Fn(Cell) -> Ground) -> Self {
        let states = Size::new(size.width + 2, size.height + 2).count() * usize::from(colours);
        let (s, d) = (STRAIGHT, DIAGONAL);
        let mut graph = Self {
            size,
            colours,
            costs: vec![[0; 8], [s, s, s, s, d, d, d, d]],
            ground: vec![Ground::SOLID; states],
            traits: vec![0; states],
            steps: vec![0; states],
            entries: vec![0; states],
            offsets: Direction::ALL.map(Direction::offset).map(|(x, y)| y * (size.width + 2) + x),
            exits: Vec::new(),
            pads: BTreeMap::new(),
            landings: BTreeSet::new(),
        };
        for cell in size.cells() {
            for state in graph.states_at(cell) {
                graph.ground[state.index()] = ground(cell);
            }
        }
        for cell in size.cells() {
            graph.refresh_steps(cell);
        }
        graph
    }

    /// `cell` must be on the board.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        self.ground[self.state(cell, 0).index()]
    }

    /// The cost of leaving a cell of `ground` in `direction`.
    #[inline]
    pub fn cost(&self, Ground(kind): Ground, direction: Direction) -> u16 {
        self.costs[usize::from(kind)][direction as usize]
    }

    /// The board's width and height in cells.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// `cell` must be on the board.
    #[inline]
    pub fn state(&self, cell: Cell, colour: u8) -> State {
        debug_assert!(self.size.contains(cell) && colour < self.colours);
        State(u32::from(colour) * self.layer() + ((cell.y + 1) * self.stride() + cell.x + 1) as u32)
    }

    /// The cell that a walker in `state` stands on.
    #[inline]
    pub fn cell(&self, state: State) -> Cell {
        // Most graphs have one layer, and need no division to find it.
        let index = if self.colours == 1 { state.0 } else { state.0 % self.layer() } as i32;
        Cell::new(index % self.stride() - 1, index / self.stride() - 1)
    }

    /// The active colour of a walker in `state`.
    #[inline]
    pub fn colour(&self, state: State) -> u8 {
        (state.0 / self.layer()) as u8
    }

    /// Whether `state` is one of this graph's. One that was read from a file may not be.
    #[doc(hidden)]
    #[inline]
    pub fn is_on_board(&self, state: State) -> bool {
        state.index() < self.state_count() && self.size.contains(self.cell(state))
    }

    /// One state for each colour, or none if `cell` is off the board.
    #[inline]
    pub fn states_at(&self, cell: Cell) -> impl Iterator<Item = State> + use<> {
        let first = self.size.contains(cell).then(|| self.state(cell, 0));
        let (layer, colours) = (self.layer(), u32::from(self.colours));
        first
            .into_iter()
            .flat_map(move |first| (0..colours).map(move |colour| State(first.0 + colour * layer)))
    }

    /// Whether `cell` is not solid. Cells off the board are solid.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.is_solid(self.state(cell, 0))
    }

    /// Where `arrow` leads from `state` and at what cost, if that move is legal now.
    #[inline(always)]
    pub fn follow(&self, state: State, arrow: Arrow) -> Option<(State, u32)> {
        let (to, cost) = match arrow.direction() {
            Some(direction) if self.steps[state.index()] & (1 << arrow.0) != 0 => {
                (self.ahead(state, arrow.0), self.cost(self.ground[state.index()], direction))
            }
            Some(_) => return None,
            None => self.jump_from(state)?,
        };
        Some((to, u32::from(cost)))
    }

    /// Jumps are rare, and keeping them apart lets a step be inlined.
    #[inline(never)]
    fn jump_from(&self, pad: State) -> Option<(State, u16)> {
        self.pads.get(&pad).copied().filter(|&(to, _)| !self.is_solid(pad) && !self.is_solid(to))
    }

    /// Every legal move out of `state`, as (arrow, destination, cost).
    #[inline]
    pub fn moves_from(&self, state: State) -> impl Iterator<Item = (Arrow, State, u32)> {
        let costs = &self.costs[usize::from(self.ground[state.index()].0)];
        let steps = bits(self.steps[state.index()]).map(move |way| {
            (Arrow(way), self.ahead(state, way), costs[usize::from(way % 8)].into())
        });
        let jump = (!self.can_walk_off(state)).then(|| self.follow(state, Arrow::JUMP)).flatten();
        steps.chain(jump.map(|(to, cost)| (Arrow::JUMP, to, cost)))
    }

    /// Visits every legal move into `state`, as (origin, its arrow, cost).
    pub(super) fn for_moves_into(&self, state: State, mut visit: impl FnMut(State, Arrow, u32)) {
        for way in bits(self.entries[state.index()]) {
            let from = self.behind(state, way);
            let cost = self.cost(self.ground[from.index()], Direction::ALL[usize::from(way)]);
            visit(from, Arrow(way), cost.into());
        }
        if self.traits[state.index()] & LANDING != 0 {
            for pad in self.pads_into(state) {
                if let Some((_, cost)) = self.follow(pad, Arrow::JUMP) {
                    visit(pad, Arrow::JUMP, cost);
                }
            }
        }
    }

    /// A bit for each direction in which a step leads into `state`, if those are the only moves
    /// into it and all are over plain floor.
    pub(super) fn plain_entries(&self, state: State) -> Option<u8> {
        (self.traits[state.index()] & ROUGH == 0).then(|| self.entries[state.index()])
    }

    /// The legal steps out of `first` and the states after it, if each of them is floor or solid.
    pub(super) fn plain_steps<const N: usize>(&self, first: State) -> Option<[u8; N]> {
        let grounds = self.ground[first.index()..].first_chunk::<N>()?;
        let is_plain = grounds.iter().fold(0, |all, ground| all | ground.0) <= Ground::FLOOR.0;
        self.steps[first.index()..].first_chunk().copied().filter(|_| is_plain)
    }

    /// A bit for each legal step out of `state` that is not a diagonal.
    pub(super) fn straight_steps(&self, state: State) -> u8 {
        self.steps[state.index()] & 0b1111
    }

    /// The pads that lead to `landing`, usable or not.
    pub(super) fn pads_into(&self, landing: State) -> impl Iterator<Item = State> {
        self.landings.range((landing, State(0))..=(landing, State(u32::MAX))).map(|&(_, pad)| pad)
    }

    /// The states in which a walker is carried to another cell.
    pub fn pads(&self) -> impl ExactSizeIterator<Item = State> {
        self.pads.keys().copied()
    }

    /// The states in which a walker leaves the board.
    pub fn exits(&self) -> &[State] {
        &self.exits
    }

    /// How many states there are, counting a solid border one cell wide.
    pub const fn state_count(&self) -> usize {
        self.ground.len()
    }

    /// An upper bound on the cost of any route.
    pub(super) const fn farthest(&self) -> u32 {
        (MAX_COST as u32).saturating_mul(self.state_count() as u32)
    }

    pub(super) fn grounds(&self) -> &[Ground] {
        &self.ground
    }

    /// For each state, a bit for each direction in which a step is legal.
    pub(super) fn steps(&self) -> &[u8] {
        &self.steps
    }

    /// The cost of a step in direction number `way`.
    pub(super) fn step_cost(&self, state: State, way: u8) -> u32 {
        self.costs[usize::from(self.ground[state.index()].0)][usize::from(way % 8)].into()
    }

    #[inline]
    pub(super) fn is_solid(&self, state: State) -> bool {
        self.ground[state.index()] == Ground::SOLID
    }

    /// False at exits and on active pads.
    #[inline]
    pub fn can_walk_off(&self, state: State) -> bool {
        self.traits[state.index()] & HOLDS == 0
    }

    /// Where a step in direction number `way` ends.
    pub(super) const fn ahead(&self, state: State, way: u8) -> State {
        State(state.0.wrapping_add_signed(self.offsets[way as usize % 8]))
    }

    /// Where a step in direction number `way` began.
    pub(super) const fn behind(&self, state: State, way: u8) -> State {
        State(state.0.wrapping_add_signed(-self.offsets[way as usize % 8]))
    }

    /// The entries of `table` for each state [`behind`](Self::behind) this one.
    #[inline]
    pub(super) fn all_behind<T: Copy>(&self, table: &[T], state: State) -> [T; 8] {
        let (i, stride) = (state.index(), self.stride() as usize);
        let row = |middle: usize| &table[middle - 1..middle + 2];
        let (above, level, below) = (row(i - stride), row(i), row(i + stride));
        [level[0], above[1], level[2], below[1], above[0], above[2], below[2], below[0]]
    }

    #[inline]
    pub(super) const fn stride(&self) -> i32 {
        self.size.width + 2
    }

    #[inline]
    pub(super) const fn layer(&self) -> u32 {
        (self.stride() * (self.size.height + 2)) as u32
    }
}
