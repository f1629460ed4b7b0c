//! Orders as files and messages hold them. This is a stored format: checkpoints are named by a hash that depends on
//! the order of the variants, so new ones go last.

use std::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::by_cell::CellOrder;
use crate::grid::{Cell, Facing};
use crate::level::Difficulty;
use crate::sim::{Order, Targeting, TowerChange, TowerId};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Order", deny_unknown_fields)]
enum StoredOrder {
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
    Turn {
        at: Cell,
        facing: Facing,
    },
    Aim {
        at: Cell,
        #[serde(default)]
        spot: Option<Cell>,
    },
    Undo,
    SendWave,
    Difficulty(Difficulty),
    RepairBudget(NonZeroU32),
    Place {
        tower: String,
        at: Cell,
        #[serde(default)]
        facing: Option<Facing>,
        #[serde(default)]
        stroke: Option<u32>,
    },
    Rebuild,
    Change {
        tower: u64,
        change: TowerChange,
    },
    Fork {
        at: Cell,
    },
    Hint,
    Send {
        creep: String,
    },
    Concede,
}

impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let by_cell =
            |at: Cell, change: TowerChange| Self::ByCell(CellOrder::Change { at, change });
        Ok(match StoredOrder::deserialize(deserializer)? {
            StoredOrder::Place { tower, at, facing, stroke } => {
                Self::Place { tower, at, facing, stroke }
            }
            StoredOrder::Change { tower, change } => Self::Change { tower: TowerId(tower), change },
            StoredOrder::Undo => Self::Undo,
            StoredOrder::SendWave => Self::SendWave,
            StoredOrder::Difficulty(difficulty) => Self::Difficulty(difficulty),
            StoredOrder::RepairBudget(budget) => Self::RepairBudget(budget),
            StoredOrder::Rebuild => Self::Rebuild,
            StoredOrder::Hint => Self::Hint,
            StoredOrder::Send { creep } => Self::Send { creep },
            StoredOrder::Concede => Self::Concede,
            StoredOrder::Build { tower, at } => Self::ByCell(CellOrder::Build { tower, at }),
            StoredOrder::Sell { at } => by_cell(at, TowerChange::Sell),
            StoredOrder::Upgrade { at } => by_cell(at, TowerChange::Upgrade),
            StoredOrder::Fork { at } => by_cell(at, TowerChange::Fork),
            StoredOrder::Target { at, choice } => by_cell(at, TowerChange::Target(choice)),
            StoredOrder::Turn { at, facing } => by_cell(at, TowerChange::Turn(facing)),
            StoredOrder::Aim { at, spot } => by_cell(at, TowerChange::Aim(spot)),
        })
    }
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored: StoredOrder = match self.clone() {
            Self::Place { tower, at, facing, stroke } => {
                StoredOrder::Place { tower, at, facing, stroke }
            }
            Self::Change { tower, change } => StoredOrder::Change { tower: tower.0, change },
            Self::Undo => StoredOrder::Undo,
            Self::SendWave => StoredOrder::SendWave,
            Self::Difficulty(difficulty) => StoredOrder::Difficulty(difficulty),
            Self::RepairBudget(budget) => StoredOrder::RepairBudget(budget),
            Self::Rebuild => StoredOrder::Rebuild,
            Self::Hint => StoredOrder::Hint,
            Self::Send { creep } => StoredOrder::Send { creep },
            Self::Concede => StoredOrder::Concede,
            Self::ByCell(CellOrder::Build { tower, at }) => StoredOrder::Build { tower, at },
            Self::ByCell(CellOrder::Change { at, change }) => match change {
                TowerChange::Sell => StoredOrder::Sell { at },
                TowerChange::Upgrade => StoredOrder::Upgrade { at },
                TowerChange::Fork => StoredOrder::Fork { at },
                TowerChange::Target(choice) => StoredOrder::Target { at, choice },
                TowerChange::Turn(facing) => StoredOrder::Turn { at, facing },
                TowerChange::Aim(spot) => StoredOrder::Aim { at, spot },
            },
        };
        stored.serialize(serializer)
    }
}
