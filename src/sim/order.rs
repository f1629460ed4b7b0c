//! Orders: the only way that anything outside changes the game.

use std::num::NonZeroU32;

use bevy::ecs::world::World;
use serde::{Deserialize, Serialize};

use super::undo::Author;
use super::{Outcome, Standing, Targeting, construction, settings, undo, waiting, waves};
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
    /// Gives a catapult a spot to throw at or, with none, has it throw back along the route.
    Aim {
        at: Cell,
        #[serde(default)]
        spot: Option<Cell>,
    },
    /// Takes back this player's latest build, upgrade or sale, with the rest of its stroke.
    Undo,
    SendWave,
    /// Only before the first wave.
    Difficulty(Difficulty),
    /// The cells that repair examines in a tick. Only in a sandbox.
    RepairBudget(NonZeroU32),
    /// A build as a player gives it. If a creep is in the way, it waits for the cells to clear.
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
    /// It marks where that happened, so that the game's replay still plays as the game did.
    Rebuild,
}

/// An order in a game's stream. It applies before tick number `tick` runs, counting from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedOrder {
    pub tick: u64,
    pub player: u8,
    pub order: Order,
}

/// Why an order was not carried out. A refused order changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("would block the route")]
    BlocksRoute,
    #[error("would leave a raider no tour")]
    BlocksRaider,
    #[error("a creep is in the way")]
    Occupied,
    #[error("needs clear floor")]
    Unbuildable,
    #[error("not enough gold")]
    NoGold,
    #[error("this level has no such tower")]
    NotAllowed,
    #[error("there is no tower there")]
    NoTower,
    #[error("that tower has no weapon")]
    Unarmed,
    #[error("that tower has no such setting")]
    NoSetting,
    #[error("it cannot throw there")]
    OutOfReach,
    #[error("that tower is at its top level")]
    TopLevel,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("every wave has been sent")]
    NoMoreWaves,
    #[error("the first wave has been sent")]
    TooLate,
    #[error("only a sandbox allows that")]
    NotSandbox,
    #[error("the game is over")]
    GameOver,
}

impl Order {
    /// The name of the tower that it builds, if it builds one.
    pub fn tower(&self) -> Option<&str> {
        match self {
            Self::Build { tower, .. } | Self::Place { tower, .. } => Some(tower),
            _ => None,
        }
    }

    pub(super) fn apply(&self, world: &mut World, player: u8) -> Result<(), Refusal> {
        if world.resource::<Standing>().outcome != Outcome::Running {
            return Err(Refusal::GameOver);
        }
        let change = match *self {
            Self::Build { ref tower, at } => {
                let site = construction::choose_site(world, tower, at, None)?;
                construction::build(world, site)?
            }
            Self::Place { ref tower, at, facing, stroke } => {
                let site = construction::choose_site(world, tower, at, facing)?;
                return waiting::build_or_wait(world, site, Author { player, stroke });
            }
            Self::Rebuild => unreachable!("`Simulation::order` replaces the whole world"),
            Self::Sell { at } => construction::sell(world, at)?,
            Self::Upgrade { at } => construction::upgrade(world, at)?,
            Self::Target { at, choice } => return settings::target(world, at, choice),
            Self::Turn { at, facing } => return settings::turn(world, at, facing),
            Self::Aim { at, spot } => return settings::aim(world, at, spot),
            Self::Undo => return undo::undo(world, player),
            Self::SendWave => return waves::send_next(world),
            Self::Difficulty(difficulty) => return settings::difficulty(world, difficulty),
            Self::RepairBudget(budget) => return settings::repair_budget(world, budget.get()),
        };
        undo::remember(world, Author { player, stroke: None }, change);
        Ok(())
    }
}
