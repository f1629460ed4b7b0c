//! Doing again what undo took back. The same orders are given again, at today's prices, so the game itself
//! needs no redo.

use super::{Session, Site};
use crate::sim::{Refusal, TowerChange, Undoable};

impl Session {
    /// What a redo would do. It is empty once the player has done something else, or has gone to another moment.
    pub fn redoable(&self) -> &[Undoable] {
        let latest =
            self.mailbox.undone.last().filter(|_| self.mailbox.undone_in == self.generation());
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
        let mut stack = std::mem::take(&mut self.mailbox.undone);
        stack.pop();
        let mut sites: Vec<Site> = Vec::new();
        for &step in &steps {
            match step {
                Undoable::Build(site) => sites.push(site.into()),
                Undoable::Change { at, change } => {
                    self.mailbox.submit_change_at(at, change, self.playthrough.simulation());
                }
            }
        }
        self.build(&sites);
        self.mailbox.undone = stack;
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
}
