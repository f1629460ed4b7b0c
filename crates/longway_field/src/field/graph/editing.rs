//! Laying out a graph, and changing its ground and its exits.

use std::borrow::Cow;

use super::{EXIT, FLOOR, Graph, LANDING, PAD, ROUGH, SHARP, SOLID, or_panic};
use crate::field::terms::bits;
use crate::field::{Ground, State};
use crate::grid::{Area, Cell};

impl Graph {
    /// Makes cells into exits for every colour. Those off the board are left out.
    pub fn with_exits(mut self, exits: impl IntoIterator<Item = Cell>) -> Self {
        for cell in exits {
            self.add_exit(cell);
        }
        self
    }

    /// The same board, on which the exits are plain cells.
    pub(crate) fn without_exits(&self) -> Cow<'_, Self> {
        let mut board: Cow<Self> = Cow::Borrowed(self);
        if !self.exits.is_empty() {
            board.to_mut().remove_exits(|_| true);
        }
        board
    }

    /// Returns whether `cell` is a new exit.
    pub(in crate::field) fn add_exit(&mut self, cell: Cell) -> bool {
        if !self.size.contains(cell) || self.is_exit(self.state(cell, 0)) {
            return false;
        }
        for state in self.states_at(cell) {
            self.traits[state.index()] |= EXIT;
            self.exits.push(state);
        }
        self.refresh_moves(cell);
        true
    }

    /// Returns the cells that are exits no longer.
    pub(crate) fn remove_exits(&mut self, is_gone: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let gone: Vec<Cell> = self.exit_cells().filter(|&cell| is_gone(cell)).collect();
        for &cell in &gone {
            for state in self.states_at(cell) {
                self.traits[state.index()] &= !EXIT;
            }
            self.refresh_moves(cell);
        }
        self.exits.retain(|exit| self.traits[exit.index()] & EXIT != 0);
        gone
    }

    /// The cells of the [exits](Self::exits), each once.
    pub fn exit_cells(&self) -> impl Iterator<Item = Cell> {
        self.exits.iter().step_by(self.colours.into()).map(|&exit| self.cell(exit))
    }

    /// Makes `pad` a state whose only move is a jump to `landing`. The pad is made sharp, so that no walker
    /// cuts across its corner on the way to somewhere else.
    ///
    /// # Panics
    /// If either state is off the board, `pad` is an exit or already a pad, or `cost` is 0.
    #[track_caller]
    pub fn add_pad(&mut self, pad: State, landing: State, cost: u16) {
        or_panic(self.try_add_pad(pad, landing, cost));
    }

    pub(super) fn try_add_pad(&mut self, pad: State, to: State, cost: u16) -> Result<(), String> {
        let faults = [
            (!self.is_on_board(pad), "`pad` is off the board"),
            (!self.is_on_board(to), "`landing` is off the board"),
            (!self.can_walk_off(pad), "`pad` is already an exit or a pad"),
            (cost == 0, "`cost` is 0, and must be 1 or more"),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|&(is_so, _)| is_so) {
            return Err(fault.to_owned());
        }
        self.kinds.add_jump(cost)?;
        self.pads.insert(pad, (to, cost));
        self.landings.insert((to, pad));
        self.traits[pad.index()] |= PAD;
        self.traits[to.index()] |= LANDING | ROUGH;
        self.sharpen(pad);
        Ok(())
    }

    /// Forbids the diagonals that cut this state's corners. Whether it is open or solid then matters
    /// only to the routes that enter it.
    pub fn sharpen(&mut self, state: State) {
        if self.is_on_board(state) {
            self.traits[state.index()] |= SHARP;
            for cell in Area::from(self.cell(state)).grown().cells() {
                self.refresh_moves(cell);
            }
        }
    }

    /// Makes a kind of ground from the cost of leaving it in each of [`Direction::ALL`](crate::grid::Direction::ALL),
    /// as for a conveyor. Ground that is as slow in every direction needs only [`Ground::costing`].
    ///
    /// # Panics
    /// If one of the `costs` is 0, or at the 257th kind.
    #[track_caller]
    pub fn add_ground(&mut self, costs: [u16; 8]) -> Ground {
        assert!(!costs.contains(&0), "`costs` holds a 0, and each must be 1 or more");
        let ground = Ground::marked(costs, self.kinds.all().len().min(u8::MAX.into()) as u8);
        or_panic(self.kinds.number(ground));
        ground
    }

    /// Changes the part of `area` that is on the board.
    ///
    /// # Panics
    /// At the 257th kind of ground, or if a route through every cell could then cost more than about 4 billion.
    /// That allows 420,000 cells at 100 times the floor's cost.
    #[track_caller]
    pub fn set_ground(&mut self, area: Area, ground: Ground) {
        let mut is_changed: bool = false;
        for cell in area.cells_within(self.size) {
            is_changed |= or_panic(self.lay(cell, ground));
        }
        if is_changed {
            for cell in area.grown().cells_within(self.size) {
                self.refresh_moves(cell);
            }
        }
    }

    #[track_caller]
    pub(crate) fn set_cells(&mut self, changes: &[(Cell, Ground)]) {
        for &(cell, ground) in changes {
            self.set_ground(cell.into(), ground);
        }
    }

    /// Changes a cell's ground but not yet its moves, and returns whether the ground was different.
    pub(super) fn lay(&mut self, cell: Cell, ground: Ground) -> Result<bool, String> {
        let old: u8 = self.kind_of(cell);
        let new: u8 = self.kinds.number(ground)?;
        self.kinds.replace(old, new, self.colours)?;
        for state in self.states_at(cell) {
            self.kind_at[state.index()] = new;
        }
        Ok(old != new)
    }

    /// The cells whose ground differs from that in `other`, with their ground here.
    ///
    /// # Panics
    /// If `other` has another size.
    #[track_caller]
    pub fn changes_from(&self, other: &Self) -> Vec<(Cell, Ground)> {
        assert!(self.size == other.size, "`other` is a graph of another size");
        let has_same_kinds: bool =
            self.kinds.all().iter().zip(other.kinds.all()).all(|(ours, theirs)| ours == theirs);
        let stride = self.stride() as usize;
        let rows = self.kind_at[..self.layer() as usize].chunks(stride);
        let mut changes: Vec<(Cell, Ground)> = Vec::new();
        for (y, (ours, theirs)) in (-1..).zip(rows.zip(other.kind_at.chunks(stride))) {
            if has_same_kinds && ours == theirs {
                continue;
            }
            for (x, (&our, &their)) in (-1..).zip(ours.iter().zip(theirs)) {
                if (our != their || !has_same_kinds) && self.kinds[our] != other.kinds[their] {
                    changes.push((Cell::new(x, y), self.kinds[our]));
                }
            }
        }
        changes
    }

    /// Whether the two have the same states and the same pads, so that edits can turn one into the other.
    pub(in crate::field) fn has_layout_of(&self, other: &Self) -> bool {
        (self.size, self.colours) == (other.size, other.colours) && self.pads == other.pads
    }

    /// Works out the steps out of a cell, and whether those into it are all over plain floor.
    pub(super) fn refresh_moves(&mut self, cell: Cell) {
        for state in self.states_at(cell) {
            let kinds: [u8; 8] = self.all_ahead(&self.kind_at, state);
            let traits: [u8; 8] = self.all_ahead(&self.traits, state);
            let open: u8 = (0..8).fold(0, |set, way| set | u8::from(kinds[way] != SOLID) << way);
            let sharp: u8 =
                (0..4).fold(0, |set, way| set | u8::from(traits[way] & SHARP != 0) << way);
            // Each diagonal lies between one straight direction and the next.
            let blunt: u8 = open & !sharp & 0b1111;
            let fitting: u8 = 0b1111 | (blunt & (blunt >> 1 | blunt << 3)) << 4;
            let can_walk: bool = self.can_walk_off(state) && !self.is_solid(state);
            self.set_steps(state, if can_walk { open & fitting } else { 0 });

            let own: &mut u8 = &mut self.traits[state.index()];
            let is_rough: bool = *own & LANDING != 0 || kinds.iter().any(|&kind| kind > FLOOR);
            *own = if is_rough { *own | ROUGH } else { *own & !ROUGH };
        }
    }

    fn set_steps(&mut self, state: State, steps: u8) {
        for way in bits(std::mem::replace(&mut self.steps[state.index()], steps) ^ steps) {
            let next: State = self.ahead(state, way);
            self.entries[next.index()] ^= 1 << way;
            let count: &mut u32 = &mut self.step_counts[usize::from(way / 4)];
            *count = if steps >> way & 1 == 1 { *count + 1 } else { *count - 1 };
        }
    }
}
