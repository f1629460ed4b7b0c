//! One board, with a field for each destination and each size of agent.

use std::borrow::{Borrow, BorrowMut, Cow};
use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::sizes::{self, corners_covering};
use crate::field::{DEFAULT_BUDGET, FlowField, Graph, Ground, budget_or_default, repair_by_turns};
use crate::grid::{Area, Cell};

/// Fields over one board, which is edited once for all of them. They share one repair budget.
///
/// Each destination has a name of the type `K`. An agent of size 2 covers 2 x 2 cells, and so on. In its field, a cell
/// stands for the square that has that cell at its top left: the square is as slow as its slowest cell, and is a goal
/// if it covers one. [`Walker`](super::Walker) allows for this.
///
/// A field is made when it is first asked for, and takes about 12 bytes a cell.
#[derive(Clone, Debug)]
pub struct Navigator<K> {
    /// The board for each size that is in use. Size 1 is always there.
    graphs: BTreeMap<u8, Graph>,
    /// The goals that a new field begins with.
    goals: FxHashMap<K, Vec<Cell>>,
    fields: Vec<SizedField<K>>,
    /// Each field's place in `fields`.
    places: FxHashMap<(K, u8), usize>,
    budget: u32,
    turn: usize,
}

#[derive(Clone, Debug)]
struct SizedField<K> {
    destination: K,
    size: u8,
    /// The cells that an agent has to cover one of.
    goals: Vec<Cell>,
    field: FlowField,
}

impl<K> SizedField<K> {
    fn set_goals(&mut self, goals: &[Cell]) {
        if self.goals != goals {
            self.field.set_goals(goals.iter().flat_map(|&goal| corners_covering(goal, self.size)));
            self.goals = goals.to_vec();
        }
    }
}

impl<K> Borrow<FlowField> for SizedField<K> {
    fn borrow(&self) -> &FlowField {
        &self.field
    }
}

impl<K> BorrowMut<FlowField> for SizedField<K> {
    fn borrow_mut(&mut self) -> &mut FlowField {
        &mut self.field
    }
}

impl<K: Copy + Eq + Hash> Navigator<K> {
    /// A navigator with the [`DEFAULT_BUDGET`] and no goals. The board's own exits count as plain cells.
    pub fn new(mut board: Graph) -> Self {
        board.remove_exits(|_| true);
        Self {
            graphs: BTreeMap::from([(1, board)]),
            goals: FxHashMap::default(),
            fields: Vec::new(),
            places: FxHashMap::default(),
            budget: DEFAULT_BUDGET,
            turn: 0,
        }
    }

    /// Sets how many states one tick of repair examines, in all the fields together. 0 stands for the default.
    pub const fn set_budget(&mut self, budget: u32) {
        self.budget = budget_or_default(budget);
    }

    /// The board as it was given and edited.
    pub fn board(&self) -> &Graph {
        &self.graphs[&1]
    }

    /// The board as an agent of this size finds it. This is a copy, made on the spot, if no field has that size.
    pub fn board_for(&self, size: u8) -> Cow<'_, Graph> {
        match self.graphs.get(&size.max(1)) {
            Some(graph) => Cow::Borrowed(graph),
            None => Cow::Owned(sizes::board_for(self.board(), size)),
        }
    }

    /// Changes the ground for every size and destination, and leaves the distances to [`repair`](Self::repair).
    ///
    /// # Panics
    /// As [`Graph::set_ground`] does.
    #[track_caller]
    pub fn edit(&mut self, area: Area, ground: Ground) {
        let cells = area.cells_within(self.board().size());
        self.edit_cells(&Vec::from_iter(cells.map(|cell| (cell, ground))));
    }

    /// Changes the ground of many cells, each to its own.
    #[track_caller]
    pub fn edit_cells(&mut self, changes: &[(Cell, Ground)]) {
        let changed: Vec<Cell> = self.on_board(changes.iter().map(|&(cell, _)| cell));
        // Size 1 comes first, and the others follow from it.
        for size in Vec::from_iter(self.graphs.keys().copied()) {
            let changes: Cow<[(Cell, Ground)]> = match size {
                1 => changes.into(),
                _ => sizes::changes_after(self.board(), &self.graphs[&size], size, &changed).into(),
            };
            if let Some(graph) = self.graphs.get_mut(&size) {
                graph.set_cells(&changes);
            }
            for sized in self.fields.iter_mut().filter(|sized| sized.size == size) {
                sized.field.edit_cells(&changes);
            }
        }
    }

    /// Makes these cells the only goals of a destination, as [`FlowField::set_goals`] does.
    pub fn set_goals(&mut self, destination: K, goals: impl IntoIterator<Item = Cell>) {
        let goals: Vec<Cell> = self.on_board(goals);
        for sized in self.fields.iter_mut().filter(|sized| sized.destination == destination) {
            sized.set_goals(&goals);
        }
        self.goals.insert(destination, goals);
    }

    /// The same for one size alone, as when a large agent cannot get as near as a small one. It also
    /// [requests](Self::request) the field.
    pub fn set_goals_for_size(
        &mut self,
        destination: K,
        size: u8,
        goals: impl IntoIterator<Item = Cell>,
    ) {
        let goals: Vec<Cell> = self.on_board(goals);
        let place: usize = self.find_or_add(destination, size);
        self.fields[place].set_goals(&goals);
    }

    /// The field for a destination and a size. The first call builds it whole, with no budget.
    pub fn field(&mut self, destination: K, size: u8) -> &FlowField {
        let count: usize = self.fields.len();
        let place: usize = self.find_or_add(destination, size);
        if self.fields.len() > count {
            self.fields[place].field.settle();
        }
        &self.fields[place].field
    }

    /// Makes sure that there is such a field. A new one is filled in by [`repair`](Self::repair), from its goals outwards.
    pub fn request(&mut self, destination: K, size: u8) {
        self.find_or_add(destination, size);
    }

    /// The field for a destination and a size, if it has been made.
    #[inline]
    pub fn get(&self, destination: K, size: u8) -> Option<&FlowField> {
        self.places.get(&(destination, size.max(1))).map(|&place| &self.fields[place].field)
    }

    /// Every field, with its destination and its size.
    pub fn fields(&self) -> impl Iterator<Item = (K, u8, &FlowField)> {
        self.fields.iter().map(|sized| (sized.destination, sized.size, &sized.field))
    }

    /// Drops the fields that `keep` refuses, and the goals of a destination that is left with none.
    pub fn retain(&mut self, mut keep: impl FnMut(K, u8) -> bool) {
        let dropped = self.fields.extract_if(.., |sized| !keep(sized.destination, sized.size));
        let dropped: Vec<K> = dropped.map(|sized| sized.destination).collect();
        if dropped.is_empty() {
            return;
        }
        let places = self.fields.iter().enumerate();
        self.places =
            places.map(|(place, sized)| ((sized.destination, sized.size), place)).collect();
        for destination in dropped {
            if self.fields.iter().all(|sized| sized.destination != destination) {
                self.goals.remove(&destination);
            }
        }
    }

    /// Does one tick of repair, and returns how many states it examined.
    pub fn repair(&mut self) -> u32 {
        repair_by_turns(&mut self.fields, &mut self.turn, self.budget)
    }

    /// Whether any field has work left for later ticks.
    pub fn is_repairing(&self) -> bool {
        self.fields.iter().any(|sized| sized.field.is_repairing())
    }

    fn on_board(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        cells.into_iter().filter(|&cell| self.board().size().contains(cell)).collect()
    }

    fn find_or_add(&mut self, destination: K, size: u8) -> usize {
        let size: u8 = size.max(1);
        if let Some(&place) = self.places.get(&(destination, size)) {
            return place;
        }
        if let Cow::Owned(graph) = self.board_for(size) {
            self.graphs.insert(size, graph);
        }
        let field = FlowField::from(self.graphs[&size].clone());
        let mut sized = SizedField { destination, size, goals: Vec::new(), field };
        sized.set_goals(self.goals.get(&destination).map_or(&[], Vec::as_slice));
        self.places.insert((destination, size), self.fields.len());
        self.fields.push(sized);
        self.fields.len() - 1
    }
}
