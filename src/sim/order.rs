//! Orders: the only way that anything outside changes the game.

use std::num::NonZeroU32;

use bevy::ecs::world::World;
use serde::{Deserialize, Serialize};

use super::history::{self, Author, Change};
use super::tower::{TowerId, Towers};
use super::{
    GameStatus, Outcome, Refusal, Targeting, construction, settings, undo, waiting, waves,
};
use crate::grid::{Cell, Facing};
use crate::level::Difficulty;

/// `at` is the top-left cell for a build, and any of the tower's cells otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Order {
    Build {
        tower: String,
        at: Cell,
    },
    Sell {
        at: Cell,
    },
    /// At a fork, this takes the first form.
    Upgrade {
        at: Cell,
    },
    Target {
        at: Cell,
        choice: Targeting,
    },
    /// Turns a pusher, a laser or a conveyor.
    Turn {
        at: Cell,
        facing: Facing,
    },
    /// Gives a catapult a spot to throw at. With `None`, it throws creeps back along their route.
    Aim {
        at: Cell,
        #[serde(default)]
        spot: Option<Cell>,
    },
    /// Takes back this player's latest build, upgrade, sale or [`Change`](Self::Change), with the rest of its stroke.
    Undo,
    SendWave,
    /// Sets the difficulty. Allowed only before the first wave.
    Difficulty(Difficulty),
    /// Sets how many cells repair examines in a tick. Allowed only in a sandbox.
    RepairBudget(NonZeroU32),
    /// A build from a player's input. If a creep is in the way, the build waits for the cells to clear.
    Place {
        tower: String,
        at: Cell,
        #[serde(default)]
        facing: Option<Facing>,
        /// The builds of one click or drag share a number, and are undone together.
        #[serde(default)]
        stroke: Option<u32>,
    },
    /// Rebuilds the field and the raiders' plans, as loading a game from its description does.
    /// The order marks where such a load happened, so that the game's replay plays out the same way.
    Rebuild,
    /// A change from a player's input. The tower is named by id, so its replacement is never changed.
    Change {
        tower: u64,
        change: TowerChange,
    },
    /// Upgrades a tower to the second form of its top level.
    Fork {
        at: Cell,
    },
}

/// What [`Order::Change`] does. Each variant acts like the order of the same name, except that undo passes over
/// a `Target`, `Turn` or `Aim` order, as released replays expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TowerChange {
    Sell,
    Upgrade,
    Target(Targeting),
    Turn(Facing),
    Aim(Option<Cell>),
    Fork,
}

impl TowerChange {
    /// Whether the change is to a setting, which costs nothing.
    const fn is_adjustment(self) -> bool {
        matches!(self, Self::Target(_) | Self::Turn(_) | Self::Aim(_))
    }

    /// The same change, to whichever tower stands at `at`.
    pub const fn at(self, at: Cell) -> Order {
        match self {
            Self::Sell => Order::Sell { at },
            Self::Upgrade => Order::Upgrade { at },
            Self::Target(choice) => Order::Target { at, choice },
            Self::Turn(facing) => Order::Turn { at, facing },
            Self::Aim(spot) => Order::Aim { at, spot },
            Self::Fork => Order::Fork { at },
        }
    }
}

/// An order with its time and player. The order applies before tick number `tick` runs, counting from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedOrder {
    pub tick: u64,
    pub player: u8,
    pub order: Order,
}

impl Order {
    /// The name of the tower that the order builds, if any.
    pub fn tower(&self) -> Option<&str> {
        match self {
            Self::Build { tower, .. } | Self::Place { tower, .. } => Some(tower),
            _ => None,
        }
    }

    pub(super) fn apply(&self, world: &mut World, player: u8) -> Result<(), Refusal> {
        if world.resource::<GameStatus>().outcome != Outcome::Running {
            return Err(Refusal::GameOver);
        }
        let change = match *self {
            Self::Build { ref tower, at } => {
                let site = construction::choose_site(world, tower, at, None)?;
                construction::build(world, site, player)?
            }
            Self::Place { ref tower, at, facing, stroke } => {
                let site = construction::choose_site(world, tower, at, facing)?;
                return waiting::build_or_wait(world, site, Author { player, stroke });
            }
            Self::Change { tower, change } => {
                let entity =
                    world.resource::<Towers>().entity(TowerId(tower)).ok_or(Refusal::NoTower)?;
                let before = construction::tower(world, entity).clone();
                change.at(before.area.corner).apply(world, player)?;
                if !change.is_adjustment() || *construction::tower(world, entity) == before {
                    return Ok(());
                }
                Change::Adjusted(before)
            }
            Self::Rebuild => unreachable!("`Simulation::order` replaces the whole world"),
            Self::Sell { at } => construction::sell(world, at)?,
            Self::Upgrade { at } => construction::upgrade(world, at, 0)?,
            Self::Fork { at } => construction::upgrade(world, at, 1)?,
            Self::Target { at, choice } => return settings::target(world, at, choice),
            Self::Turn { at, facing } => return settings::turn(world, at, facing),
            Self::Aim { at, spot } => return settings::aim(world, at, spot),
            Self::Undo => return undo::undo(world, player),
            Self::SendWave => return waves::send_next(world),
            Self::Difficulty(difficulty) => return settings::difficulty(world, difficulty),
            Self::RepairBudget(budget) => return settings::repair_budget(world, budget.get()),
        };
        history::remember(world, Author { player, stroke: None }, change);
        Ok(())
    }
}
