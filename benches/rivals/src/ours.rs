//! `longway_field`, with its default budget.

use longway_field::field::in_cells;
use longway_field::prelude::{Cell, FlowField, Graph, Ground};

use crate::Pathfinder;

pub struct Ours {
    field: FlowField,
    agents: Vec<Cell>,
}

impl Ours {
    /// The board is laid out afresh, as the rivals' are.
    pub fn new(board: &Graph) -> Self {
        Self {
            field: Graph::new(board.size(), 1, |cell| board.ground(cell)).into(),
            agents: Vec::new(),
        }
    }

    fn finish(&mut self) -> usize {
        while self.field.is_repairing() {
            self.field.repair();
        }
        self.agents.iter().filter_map(|agent| self.field.cell_ahead(agent.middle())).count()
    }
}

impl Pathfinder for Ours {
    fn send(&mut self, agents: &[Cell], goal: Cell) -> usize {
        self.agents = agents.to_vec();
        self.field.set_goals([goal]);
        self.finish()
    }

    fn wall(&mut self, cell: Cell) -> usize {
        self.field.edit(cell.into(), Ground::SOLID);
        self.finish()
    }

    fn length(&self) -> Option<f32> {
        let distance = |&agent: &Cell| self.field.distance(self.field.graph().state(agent, 0));
        self.agents.iter().map(|agent| Some(in_cells(distance(agent)?) as f32)).sum()
    }
}
