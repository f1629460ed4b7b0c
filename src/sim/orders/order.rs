//! The orders, and what each one calls on.

use std::num::NonZeroU32;

use bevy::ecs::world::World;

use super::by_cell::CellOrder;
use super::history::{self, Author};
use super::{construction, contesting, settings, undo, waiting};
use crate::grid::{Cell, Facing};
use crate::level::Difficulty;
use crate::sim::state::waves;
use crate::sim::towers::tower::Towers;
use crate::sim::{Contest, GameStatus, Outcome, Refusal, TowerChange, TowerId};

/// `stored.rs` has the form that orders take in files and messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Builds a tower. If a creep is in the way, the build waits for the cells to clear.
    Place {
        tower: String,
        /// The top-left cell.
        at: Cell,
        facing: Option<Facing>,
        /// The builds of one click or drag share a number, and are undone together.
        stroke: Option<u32>,
    },
    /// The tower is named by id, so its replacement is never changed.
    Change {
        tower: TowerId,
        change: TowerChange,
    },
    /// Takes back this player's latest build or change, with the rest of its stroke.
    Undo,
    SendWave,
    /// Sets the difficulty. Allowed only before the first wave.
    Difficulty(Difficulty),
    /// Sets how many cells repair examines in a tick. Allowed only in a sandbox.
    RepairBudget(NonZeroU32),
    /// Rebuilds the field and the raiders' plans, as loading a game from its description does.
    /// The order marks where such a load happened, so that the game's replay plays out the same way.
    Rebuild,
    /// Records that the player has been shown a hint. It changes nothing in the game.
    Hint,
    /// Buys the one of a match's sends that has this name, for the other side's board.
    Send {
        creep: String,
    },
    /// Gives the match up for this player's side.
    Concede,
    /// Comes only from a file: no code outside the simulation can make one.
    ByCell(CellOrder),
}

/// An order with its time and player. The order applies before tick number `tick` runs, counting from 0.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedOrder {
    pub tick: u64,
    pub player: u8,
    pub order: Order,
}

impl Order {
    /// Builds a tower with its default facing, as a stroke of its own.
    pub fn place(tower: &str, at: Cell) -> Self {
        Self::Place { tower: tower.to_owned(), at, facing: None, stroke: None }
    }

    pub fn send(name: &str) -> Self {
        Self::Send { creep: name.to_owned() }
    }

    /// The name and the top-left cell of the tower that the order builds, if any.
    pub fn build(&self) -> Option<(&str, Cell)> {
        match self {
            Self::Place { tower, at, .. } | Self::ByCell(CellOrder::Build { tower, at }) => {
                Some((tower, *at))
            }
            _ => None,
        }
    }

    /// What the order does to a tower that stands, if anything.
    pub const fn change(&self) -> Option<TowerChange> {
        match *self {
            Self::Change { change, .. } | Self::ByCell(CellOrder::Change { change, .. }) => {
                Some(change)
            }
            _ => None,
        }
    }

    pub(in crate::sim) fn apply(&self, world: &mut World, player: u8) -> Result<(), Refusal> {
        if world.resource::<GameStatus>().outcome != Outcome::Running {
            return Err(Refusal::GameOver);
        }
        match *self {
            Self::Place { ref tower, at, facing, stroke } => {
                let site = construction::choose_site(world, tower, at, facing)?;
                waiting::build_or_wait(world, site, Author { player, stroke })
            }
            Self::Change { tower, change } => {
                let entity = world.resource::<Towers>().entity(tower).ok_or(Refusal::NoTower)?;
                if let Some(done) = settings::change_tower(world, entity, change)? {
                    history::remember(world, Author { player, stroke: None }, done);
                }
                Ok(())
            }
            Self::Undo => undo::undo(world, player),
            Self::SendWave => waves::send_next(world),
            Self::Difficulty(difficulty) => settings::difficulty(world, difficulty),
            Self::RepairBudget(budget) => settings::repair_budget(world, budget.get()),
            Self::Rebuild => unreachable!("`Simulation::order` replaces the whole world"),
            Self::Hint if world.contains_resource::<Contest>() => Err(Refusal::NotInMatch),
            Self::Hint => Ok(()),
            Self::Send { ref creep } => contesting::send(world, creep),
            Self::Concede => contesting::concede(world),
            Self::ByCell(ref order) => order.apply(world, player),
        }
    }
}
