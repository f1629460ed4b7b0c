//! The orders in replays that name a tower by a cell: `Build`, `Sell`, `Upgrade`, `Fork`, `Target`, `Turn` and `Aim`.
//!
//! Each acts as `Place` or `Change` does, with two differences that files rely on. A build is refused if a creep is in
//! the way, and does not wait. Undo passes over a change of targeting, facing or aim.

use bevy::ecs::world::World;

use super::history::{self, Author, Change};
use super::{construction, settings};
use crate::grid::Cell;
use crate::sim::towers::tower::tower_at;
use crate::sim::{Refusal, TowerChange};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellOrder {
    /// `at` is the top-left cell.
    Build { tower: String, at: Cell },
    /// `at` is any of the tower's cells.
    Change { at: Cell, change: TowerChange },
}

impl CellOrder {
    pub(super) fn apply(&self, world: &mut World, player: u8) -> Result<(), Refusal> {
        let done: Option<Change> = match *self {
            Self::Build { ref tower, at } => {
                let site = construction::choose_site(world, tower, at, None)?;
                Some(construction::build(world, site, player)?)
            }
            Self::Change { at, change } => {
                settings::change_tower(world, tower_at(world, at)?, change)?
            }
        };
        if let Some(done) = done.filter(|done| !matches!(done, Change::Adjusted(_))) {
            history::remember(world, Author { player, stroke: None }, done);
        }
        Ok(())
    }
}
