//! Doing again what undo took back. The same orders are given again, at today's prices, so the game itself
//! needs no redo.

use super::{Session, Site};
use crate::sim::{Order, Refusal, TowerChange, Undoable};

/// What this player has undone, the latest last.
#[derive(Default)]
pub(super) struct RedoStack {
    steps: Vec<Vec<Undoable>>,
    /// The session's generation that the stack belongs to.
    generation: u32,
}

impl Session {
    /// What a redo would do. It is empty once the player has done something else, or has gone to another moment.
    pub fn redoable(&self) -> &[Undoable] {
        let latest =
            self.redo_stack.steps.last().filter(|_| self.redo_stack.generation == self.generation);
        latest.map_or(&[], Vec::as_slice)
    }

    /// Submits the orders that the latest undo took back. If there is too little gold, they are kept for later.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        let steps = self.redoable().to_vec();
        if steps.is_empty() {
            return Err(Refusal::NothingToRedo);
        } else if self.redo_price() > self.simulation().status().gold {
            return Err(Refusal::NoGold);
        }
        let mut stack = std::mem::take(&mut self.redo_stack.steps);
        stack.pop();
        let mut sites: Vec<Site> = Vec::new();
        for &step in &steps {
            match step {
                Undoable::Build(site) => sites.push(site.into()),
                // A tower that has been built again has a new id, which is unknown while its build is pending.
                Undoable::Change { at, change } => match self.simulation().tower_at(at) {
                    Some(tower) => self.change(tower.id, change),
                    None => self.submit(change.at(at)),
                },
            }
        }
        self.build(&sites);
        self.redo_stack.steps = stack;
        Ok(())
    }

    /// The gold that a redo would cost.
    pub fn redo_price(&self) -> u64 {
        let game = self.simulation();
        let price = |step: &Undoable| match *step {
            Undoable::Build(site) => Some(game.rules()[site.kind].cost),
            Undoable::Change {
                at,
                change: change @ (TowerChange::Upgrade | TowerChange::Fork),
            } => {
                let tower = game.tower_at(at)?;
                let level = tower.level + 1 + u8::from(change == TowerChange::Fork);
                Some(game.rules()[tower.kind].level(level)?.upgrade)
            }
            Undoable::Change { .. } => None,
        };
        self.redoable().iter().filter_map(price).sum()
    }

    pub(super) fn note_undone(&mut self, steps: Vec<Undoable>) {
        if self.redo_stack.generation != self.generation {
            self.redo_stack = RedoStack { steps: Vec::new(), generation: self.generation };
        }
        if !steps.is_empty() {
            self.redo_stack.steps.push(steps);
        }
    }

    /// A new build or change ends what can be redone.
    pub(super) fn note_submitted(&mut self, order: &Order) {
        if matches!(order, Order::Place { .. } | Order::Change { .. }) {
            self.redo_stack.steps.clear();
        }
    }
}
