//! Laying out a graph, and changing its ground.

use super::{Graph, HOLDS, LANDING, ROUGH, SHARP};
use crate::field::terms::bits;
use crate::field::{Ground, MAX_COST, State};
use crate::grid::{Area, Cell, Direction};

impl Graph {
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

    /// Makes `pad` a state whose only move is a jump to `landing`. The pad is made sharp, so that no creep
    /// cuts across its corner on the way to somewhere else.
    ///
    /// # Panics
    /// If `pad` is an exit or already a pad, or `cost` is outside `1..=MAX_COST`.
    pub fn add_pad(&mut self, pad: State, landing: State, cost: u16) {
        assert!(self.can_walk_off(pad) && (1..=MAX_COST).contains(&cost));
        self.forbid_walking(pad);
        self.pads.insert(pad, (landing, cost));
        self.landings.insert((landing, pad));
        self.traits[landing.index()] |= LANDING | ROUGH;
        self.sharpen(pad);
    }

    /// Forbids the diagonals that cut this state's corners. Whether it is open or solid then matters
    /// only to the routes that enter it.
    pub fn sharpen(&mut self, state: State) {
        self.traits[state.index()] |= SHARP;
        for cell in Area::from(self.cell(state)).grown().cells() {
            self.refresh_steps(cell);
        }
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
                if ground != Ground::SOLID && ground != Ground::FLOOR {
                    self.roughen_around(state);
                }
            }
        }
        if moves_change {
            for cell in area.grown().cells() {
                self.refresh_steps(cell);
            }
        }
    }

    /// The cells whose ground differs from that in `other`, a graph of the same board.
    pub fn changes_from(&self, other: &Self) -> Vec<(Cell, Ground)> {
        let stride = self.stride() as usize;
        let rows = self.ground[..self.layer() as usize].chunks(stride);
        let mut changes = Vec::new();
        for (y, (ours, theirs)) in (-1..).zip(rows.zip(other.ground.chunks(stride))) {
            // With no early exit, a whole row is compared in a few instructions.
            if ours.iter().zip(theirs).fold(false, |differs, (a, b)| differs | (a != b)) {
                let differing = (-1..).zip(ours.iter().zip(theirs)).filter(|(_, (a, b))| a != b);
                changes.extend(differing.map(|(x, (&ground, _))| (Cell::new(x, y), ground)));
            }
        }
        changes
    }

    fn roughen_around(&mut self, state: State) {
        for way in 0..8 {
            let next = self.ahead(state, way);
            self.traits[next.index()] |= ROUGH;
        }
    }

    fn forbid_walking(&mut self, state: State) {
        self.traits[state.index()] |= HOLDS;
        self.set_steps(state, 0);
    }

    fn set_steps(&mut self, state: State, steps: u8) {
        for way in bits(std::mem::replace(&mut self.steps[state.index()], steps) ^ steps) {
            let next = self.ahead(state, way);
            self.entries[next.index()] ^= 1 << way;
        }
    }

    pub(super) fn refresh_steps(&mut self, cell: Cell) {
        for state in self.states_at(cell) {
            let open = |offset: (i32, i32)| !self.is_solid(self.shifted(state, offset));
            let blunt = |offset: (i32, i32)| {
                open(offset) && self.traits[self.shifted(state, offset).index()] & SHARP == 0
            };
            let mut steps = 0;
            if self.can_walk_off(state) && open((0, 0)) {
                for direction in Direction::ALL {
                    let (dx, dy) = direction.offset();
                    let fits = dx == 0 || dy == 0 || blunt((dx, 0)) && blunt((0, dy));
                    steps |= u8::from(open((dx, dy)) && fits) << direction as u8;
                }
            }
            self.set_steps(state, steps);
        }
    }

    const fn shifted(&self, state: State, (dx, dy): (i32, i32)) -> State {
        State(state.0.wrapping_add_signed(dy * self.stride() + dx))
    }
}
