//! Which moves exist and what they cost. Edits apply here at once; only distances lag.

mod editing;
mod kinds;
#[cfg(feature = "serde")]
mod stored;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use self::kinds::FLOOR;
use self::kinds::Kinds;
pub(crate) use self::kinds::SOLID;
use super::terms::{FIRST_BASE, MAX_ROUTE, bits};
use super::{Arrow, DIAGONAL, Ground, MAX_COST, State};
use crate::grid::{Cell, Direction, Size};

/// Walkers leave the board at this state.
const EXIT: u8 = 1;
/// This state's only move is a jump.
const PAD: u8 = 16;
/// No diagonal may cut this state's corners.
const SHARP: u8 = 2;
/// A pad leads to this state.
const LANDING: u8 = 4;
/// A move into this state may not cost the same as one over plain floor.
const ROUGH: u8 = 8;

/// The board as walkers see it.
///
/// Movement is eight-way, and a diagonal needs both cells beside it to be open and not sharp. There
/// is one layer of states for each colour, with a solid border so that neighbours need no bounds test.
///
/// Everywhere off the board counts as solid: it may be asked about and edited, and has no route.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "stored::StoredGraph", try_from = "stored::StoredGraph")
)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(opaque, Clone, Debug))]
pub struct Graph {
    size: Size,
    colours: u8,
    kinds: Kinds,
    /// For each state, the number of its ground among the `kinds`.
    kind_at: Vec<u8>,
    traits: Vec<u8>,
    /// For each state, a bit for each direction in which a step is legal.
    steps: Vec<u8>,
    /// The same steps as `steps`, each recorded at the state that it ends in.
    entries: Vec<u8>,
    /// How many straight steps are legal, and how many diagonal ones.
    step_counts: [u32; 2],
    /// What a step in each direction adds to a state.
    offsets: [i32; 8],
    exits: Vec<State>,
    /// Where each pad leads, and at what cost.
    pads: BTreeMap<State, (State, u16)>,
    /// The same jumps as (landing, pad), for searching backwards.
    landings: BTreeSet<(State, State)>,
}

impl Graph {
    /// A graph with no exits yet. `colours` is 1 unless walkers take on a colour from [pads](Self::add_pad).
    ///
    /// # Panics
    /// If `size` is negative, `colours` is 0, or a route on this board could be too long to count.
    #[track_caller]
    pub fn new(size: Size, colours: u8, ground: impl Fn(Cell) -> Ground) -> Self {
        let states: usize = or_panic(Self::count_states(size, colours));
        let mut graph = Self {
            size,
            colours,
            kinds: Kinds::default(),
            kind_at: vec![SOLID; states],
            traits: vec![0; states],
            steps: vec![0; states],
            entries: vec![0; states],
            step_counts: [0; 2],
            offsets: Direction::ALL.map(Direction::offset).map(|(x, y)| y * (size.width + 2) + x),
            exits: Vec::new(),
            pads: BTreeMap::new(),
            landings: BTreeSet::new(),
        };
        for cell in size.cells() {
            or_panic(graph.lay(cell, ground(cell)));
        }
        for cell in size.cells() {
            graph.refresh_moves(cell);
        }
        graph
    }

    fn count_states(size: Size, colours: u8) -> Result<usize, String> {
        let Size { width, height } = size;
        if width < 0 || height < 0 {
            return Err(format!("`size` is {width} x {height}, and cannot be negative"));
        }
        if colours == 0 {
            return Err("`colours` is 0, and must be 1 or more".to_owned());
        }
        let most: u64 = u64::from(MAX_ROUTE / u32::from(DIAGONAL));
        match ((width as u64 + 2) * (height as u64 + 2)).saturating_mul(colours.into()) {
            states if states <= most => Ok(states as usize),
            _ => Err(format!(
                "`size` is {width} x {height}, which with its colours is over {most} cells"
            )),
        }
    }

    /// What `cell` is made of.
    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        self.kinds[self.kind_of(cell)]
    }

    /// The cost of leaving a cell of `ground` in `direction`.
    #[inline]
    pub const fn cost(&self, ground: Ground, direction: Direction) -> u16 {
        ground.cost(direction)
    }

    /// The board's width and height in cells.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The state of a walker that stands on `cell`. Off the board, it is a solid one that has no route.
    ///
    /// # Panics
    /// If the graph has no such `colour`.
    #[inline]
    #[track_caller]
    pub fn state(&self, cell: Cell, colour: u8) -> State {
        if colour != 0 && colour >= self.colours {
            panic!("`colour` is {colour}, and this graph's are 0 to {}", self.colours - 1);
        }
        if !self.size.contains(cell) {
            return State::NOWHERE;
        }
        State(u32::from(colour) * self.layer() + ((cell.y + 1) * self.stride() + cell.x + 1) as u32)
    }

    /// `state`, or the one that stands for everywhere off the board if `state` is from a larger graph.
    #[inline]
    pub(super) fn own(&self, state: State) -> State {
        if state.index() < self.state_count() { state } else { State::NOWHERE }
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
        !self.is_solid(self.state(cell, 0))
    }

    /// Whether a walker on `cell` could step in all eight directions.
    #[inline]
    pub(crate) fn is_in_the_open(&self, cell: Cell) -> bool {
        self.steps[self.state(cell, 0).index()] == u8::MAX
    }

    /// Whether `cell` is neither floor nor solid.
    #[inline]
    pub(crate) fn is_weighted(&self, cell: Cell) -> bool {
        self.kind_of(cell) > FLOOR
    }

    /// A number that two cells share if they have the same ground.
    #[inline]
    pub(crate) fn kind_of(&self, cell: Cell) -> u8 {
        self.kind_at[self.state(cell, 0).index()]
    }

    /// Where `arrow` leads from `state` and at what cost, if that move is legal now.
    #[inline(always)]
    pub fn follow(&self, state: State, arrow: Arrow) -> Option<(State, u32)> {
        if arrow.direction().is_none() {
            return self.jump_from(state);
        }
        let is_legal: bool = self.steps.get(state.index())? & (1 << arrow.0) != 0;
        is_legal.then(|| (self.ahead(state, arrow.0), self.step_cost(state, arrow.0)))
    }

    /// Jumps are rare, and keeping them apart lets a step be inlined.
    #[inline(never)]
    fn jump_from(&self, pad: State) -> Option<(State, u32)> {
        let &(to, cost) = self.pads.get(&pad)?;
        (!self.is_solid(pad) && !self.is_solid(to) && !self.is_exit(pad))
            .then_some((to, cost.into()))
    }

    /// Every legal move out of `state`, as (arrow, destination, cost).
    #[inline]
    pub fn moves_from(&self, state: State) -> impl Iterator<Item = (Arrow, State, u32)> {
        let state: State = self.own(state);
        let ground: &Ground = &self.kinds[self.kind_at[state.index()]];
        let steps = bits(self.steps[state.index()])
            .map(move |way| (Arrow(way), self.ahead(state, way), ground.cost_of_way(way)));
        let jump = (!self.can_walk_off(state)).then(|| self.follow(state, Arrow::JUMP)).flatten();
        steps.chain(jump.map(|(to, cost)| (Arrow::JUMP, to, cost)))
    }

    /// Visits every legal move into `state`, as (origin, its arrow, cost).
    pub(super) fn for_moves_into(&self, state: State, mut visit: impl FnMut(State, Arrow, u32)) {
        for way in bits(self.entries[state.index()]) {
            let from = self.behind(state, way);
            visit(from, Arrow(way), self.step_cost(from, way));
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

    /// The states in which a walker leaves the board. One that is solid counts again once it is opened.
    pub fn exits(&self) -> &[State] {
        &self.exits
    }

    /// The exits that are not solid.
    pub(super) fn open_exits(&self) -> impl Iterator<Item = State> {
        self.exits.iter().copied().filter(|&exit| !self.is_solid(exit))
    }

    #[inline]
    pub(super) fn is_exit(&self, state: State) -> bool {
        self.traits[state.index()] & EXIT != 0
    }

    #[inline]
    pub(super) fn is_open_exit(&self, state: State) -> bool {
        self.is_exit(state) && !self.is_solid(state)
    }

    /// How many states there are, counting a solid border one cell wide.
    pub const fn state_count(&self) -> usize {
        self.kind_at.len()
    }

    /// An upper bound on any label, whichever of its grounds the board is made of.
    pub(super) fn farthest(&self) -> u32 {
        let route: u32 = self.kinds.dearest().saturating_mul(self.state_count() as u32);
        let jumps: u32 = (self.pads.len() as u32).saturating_mul(MAX_COST.into());
        FIRST_BASE + route.saturating_add(jumps).min(MAX_ROUTE)
    }

    pub(super) const fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    /// For each state, the number of its ground among the [`kinds`](Self::kinds).
    pub(crate) fn kind_at(&self) -> &[u8] {
        &self.kind_at
    }

    /// For each state, a bit for each direction in which a step is legal.
    pub(super) fn steps(&self) -> &[u8] {
        &self.steps
    }

    /// How many straight steps are legal, and how many diagonal ones.
    pub(super) const fn step_counts(&self) -> [u32; 2] {
        self.step_counts
    }

    /// The cost of a step in direction number `way`.
    #[inline]
    pub(super) fn step_cost(&self, state: State, way: u8) -> u32 {
        self.kinds[self.kind_at[state.index()]].cost_of_way(way)
    }

    #[inline]
    pub(super) fn is_solid(&self, state: State) -> bool {
        self.kind_at[state.index()] == SOLID
    }

    /// False at exits and on active pads.
    #[inline]
    pub fn can_walk_off(&self, state: State) -> bool {
        self.traits.get(state.index()).is_none_or(|traits| traits & (EXIT | PAD) == 0)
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

    /// The entries of `table` for each state [`ahead`](Self::ahead) of this one.
    #[inline]
    pub(super) fn all_ahead<T: Copy>(&self, table: &[T], state: State) -> [T; 8] {
        let [w, n, e, s, nw, ne, se, sw] = self.all_behind(table, state);
        [e, s, w, n, se, sw, nw, ne]
    }

    #[inline]
    pub(crate) const fn stride(&self) -> i32 {
        self.size.width + 2
    }

    #[inline]
    pub(super) const fn layer(&self) -> u32 {
        (self.stride() * (self.size.height + 2)) as u32
    }
}

/// Turns the reason why an argument is refused into a panic at the caller's line.
#[track_caller]
fn or_panic<T>(result: Result<T, String>) -> T {
    match result {
        Ok(value) => value,
        Err(reason) => panic!("{reason}"),
    }
}
