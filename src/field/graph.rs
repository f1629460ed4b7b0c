//! Which moves exist and what they cost. Edits apply here at once; only distances lag.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Arrow, DIAGONAL, Ground, MAX_COST, STRAIGHT, State};
use crate::grid::{Area, Cell, Direction, Size};

/// The board as creeps see it.
///
/// Movement is eight-way, and a diagonal needs both cells beside it to be open and not sharp. There
/// is one layer of states for each colour, with a solid border so that neighbours need no bounds test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    size: Size,
    colours: u8,
    /// For each kind of ground, the cost of leaving it in each direction.
    costs: Vec<[u16; 8]>,
    ground: Vec<Ground>,
    walks: Vec<bool>,
    /// For each state, a bit for each direction in which a step is legal.
    steps: Vec<u8>,
    exits: Vec<State>,
    /// States whose corners no diagonal may cut.
    sharp: BTreeSet<State>,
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
            walks: vec![true; states],
            steps: vec![0; states],
            exits: Vec::new(),
            sharp: BTreeSet::new(),
            pads: BTreeMap::new(),
            landings: BTreeSet::new(),
        };
        for cell in size.cells() {
            for state in graph.states_at(cell) {
                graph.ground[state.index()] = ground(cell);
            }
        }
        size.cells().for_each(|cell| graph.refresh_steps(cell));
        graph
    }

    /// Makes open cells into exits for every colour. An exit must never be made solid.
    pub fn with_exits(mut self, exits: impl IntoIterator<Item = Cell>) -> Self {
        for cell in exits {
            for state in self.states_at(cell) {
                self.forbid_walking(state);
                self.exits.push(state);
            }
        }
        self
    }

    /// Makes `pad` a state whose only move is a jump to `landing`. It is sharp, so that nobody
    /// brushes over it on the way to somewhere else.
    ///
    /// # Panics
    /// If `pad` is an exit or already a pad, or `cost` is outside `1..=MAX_COST`.
    pub fn add_pad(&mut self, pad: State, landing: State, cost: u16) {
        assert!(self.walks[pad.index()] && (1..=MAX_COST).contains(&cost));
        self.forbid_walking(pad);
        self.pads.insert(pad, (landing, cost));
        self.landings.insert((landing, pad));
        self.sharpen(pad);
    }

    /// Forbids the diagonals that cut this state's corners. Whether it is open or solid then matters
    /// only to the routes that enter it.
    pub fn sharpen(&mut self, state: State) {
        self.sharp.insert(state);
        Area::from(self.cell(state)).grown().cells().for_each(|cell| self.refresh_steps(cell));
    }

    /// Registers a kind of ground by the cost of leaving it in each of [`Direction::ALL`].
    ///
    /// # Panics
    /// If a cost is outside `1..=MAX_COST`, or at the 257th kind.
    pub fn add_ground(&mut self, costs: [u16; 8]) -> Ground {
        assert!(costs.iter().all(|cost| (1..=MAX_COST).contains(cost)));
        let kind = u8::try_from(self.costs.len()).expect("at most 256 kinds of ground");
        self.costs.push(costs);
        Ground(kind)
    }

    /// Changes the part of `area` that is on the board.
    pub fn set_ground(&mut self, area: Area, ground: Ground) {
        let mut moves_change = false;
        for cell in area.cells() {
            for state in self.states_at(cell) {
                moves_change |= self.is_solid(state) != (ground == Ground::SOLID);
                self.ground[state.index()] = ground;
            }
        }
        if moves_change {
            area.grown().cells().for_each(|cell| self.refresh_steps(cell));
        }
    }

    /// `cell` must be on the board.
    pub fn ground(&self, cell: Cell) -> Ground {
        self.ground[self.state(cell, 0).index()]
    }

    /// The cost of leaving a cell of `ground` in `direction`.
    pub fn cost(&self, Ground(kind): Ground, direction: Direction) -> u16 {
        self.costs[usize::from(kind)][direction as usize]
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// `cell` must be on the board.
    pub fn state(&self, cell: Cell, colour: u8) -> State {
        debug_assert!(self.size.contains(cell) && colour < self.colours);
        State(u32::from(colour) * self.layer() + ((cell.y + 1) * self.stride() + cell.x + 1) as u32)
    }

    pub fn cell(&self, state: State) -> Cell {
        let index = (state.0 % self.layer()) as i32;
        Cell::new(index % self.stride() - 1, index / self.stride() - 1)
    }

    pub fn colour(&self, state: State) -> u8 {
        (state.0 / self.layer()) as u8
    }

    /// One state for each colour, or none if `cell` is off the board.
    pub fn states_at(&self, cell: Cell) -> impl Iterator<Item = State> + use<> {
        let first = self.size.contains(cell).then(|| self.state(cell, 0));
        let (layer, colours) = (self.layer(), u32::from(self.colours));
        first
            .into_iter()
            .flat_map(move |first| (0..colours).map(move |colour| State(first.0 + colour * layer)))
    }

    /// Beyond the edge, everything is solid.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.is_solid(self.state(cell, 0))
    }

    /// Where `arrow` leads from `state` and at what cost, if that move is legal now.
    pub fn follow(&self, state: State, arrow: Arrow) -> Option<(State, u32)> {
        let (to, cost) = match arrow.direction() {
            Some(direction) if self.steps[state.index()] & (1 << arrow.0) != 0 => (
                self.shifted(state, direction.offset()),
                self.cost(self.ground[state.index()], direction),
            ),
            Some(_) => return None,
            None => *self
                .pads
                .get(&state)
                .filter(|(to, _)| !self.is_solid(state) && !self.is_solid(*to))?,
        };
        Some((to, u32::from(cost)))
    }

    /// Every legal move out of `state`, as (arrow, destination, cost).
    pub fn moves_from(&self, state: State) -> impl Iterator<Item = (Arrow, State, u32)> {
        (0..=Arrow::JUMP.0)
            .map(Arrow)
            .filter_map(move |arrow| self.follow(state, arrow).map(|(to, cost)| (arrow, to, cost)))
    }

    /// Visits every legal move into `state`, as (origin, its arrow, cost).
    pub(super) fn for_moves_into(&self, state: State, mut visit: impl FnMut(State, Arrow, u32)) {
        let mut offer = |from: State, arrow: Arrow| {
            if let Some((_, cost)) = self.follow(from, arrow) {
                visit(from, arrow, cost);
            }
        };
        for direction in Direction::ALL {
            let (dx, dy) = direction.offset();
            offer(self.shifted(state, (-dx, -dy)), Arrow(direction as u8));
        }
        self.pads_into(state).for_each(|pad| offer(pad, Arrow::JUMP));
    }

    /// The pads that lead to `landing`, usable or not.
    pub(super) fn pads_into(&self, landing: State) -> impl Iterator<Item = State> {
        self.landings.range((landing, State(0))..=(landing, State(u32::MAX))).map(|&(_, pad)| pad)
    }

    pub fn pads(&self) -> impl ExactSizeIterator<Item = State> {
        self.pads.keys().copied()
    }

    pub fn exits(&self) -> &[State] {
        &self.exits
    }

    pub fn state_count(&self) -> usize {
        self.ground.len()
    }

    pub(super) fn is_solid(&self, state: State) -> bool {
        self.ground[state.index()] == Ground::SOLID
    }

    /// False at exits and on active pads.
    pub fn can_walk_off(&self, state: State) -> bool {
        self.walks[state.index()]
    }

    fn forbid_walking(&mut self, state: State) {
        self.walks[state.index()] = false;
        self.steps[state.index()] = 0;
    }

    fn refresh_steps(&mut self, cell: Cell) {
        for state in self.states_at(cell) {
            let open = |offset: (i32, i32)| !self.is_solid(self.shifted(state, offset));
            let blunt = |offset: (i32, i32)| {
                open(offset) && !self.sharp.contains(&self.shifted(state, offset))
            };
            let mut steps = 0;
            if self.walks[state.index()] && open((0, 0)) {
                for direction in Direction::ALL {
                    let (dx, dy) = direction.offset();
                    let fits = dx == 0 || dy == 0 || blunt((dx, 0)) && blunt((0, dy));
                    steps |= u8::from(open((dx, dy)) && fits) << direction as u8;
                }
            }
            self.steps[state.index()] = steps;
        }
    }

    const fn shifted(&self, state: State, (dx, dy): (i32, i32)) -> State {
        State(state.0.wrapping_add_signed(dy * self.stride() + dx))
    }

    const fn stride(&self) -> i32 {
        self.size.width + 2
    }

    const fn layer(&self) -> u32 {
        (self.stride() * (self.size.height + 2)) as u32
    }
}
