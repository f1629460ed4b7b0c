//! Why a room does not take a game.

use serde::{Deserialize, Serialize};

use super::limits::{CELLS, CREEPS, LEVEL_BYTES, MESSAGE_BYTES, ORDERS, UNPACKED_GAME_BYTES};
use crate::sim::Simulation;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Unfit {
    #[error("the map has {0} cells, and a room allows {CELLS}")]
    Cells(usize),
    #[error("its {destinations} destinations need {cells} cells of field, and a room allows {}", 2 * CELLS)]
    FieldCells { destinations: usize, cells: usize },
    #[error("it has {0} creeps at once, and a room allows {CREEPS}")]
    Creeps(u64),
    #[error("it has had more than the {ORDERS} orders that a room allows")]
    Orders,
    #[error("its level is larger than the {} MB that a room allows", LEVEL_BYTES >> 20)]
    LevelBytes,
    #[error("it packs to more than {} MB", MESSAGE_BYTES >> 20)]
    PackedBytes,
    #[error("it is damaged, or larger than {} MB", UNPACKED_GAME_BYTES >> 20)]
    UnpackedBytes,
    #[error("its orders do not fit its clock")]
    OrdersOutOfStep,
    /// What a reader has found wrong is for whoever read it, and is not sent on.
    #[error("{}", .0.as_deref().unwrap_or("it is damaged"))]
    Invalid(#[serde(skip)] Option<String>),
}

/// Why a room has kept its game, and not taken the one that was sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ShareRefusal {
    #[error("Only the host can change the room's game.")]
    HostOnly,
    #[error("The room's game has been changed too often. Wait a few seconds.")]
    TooOften,
    #[error("This game cannot be played in a room: {0}.")]
    Unfit(#[from] Unfit),
    #[error("The room's game cannot be changed until this match is over.")]
    MatchUnderWay,
}

/// Checks the limits that a game's level and crowd must keep to.
pub fn check_game(game: &Simulation) -> Result<(), Unfit> {
    let level = game.level();
    let (cells, destinations) =
        (level.map.size().count(), level.fields.len() * game.boards().count());
    if cells > CELLS {
        return Err(Unfit::Cells(cells));
    } else if cells * destinations > 2 * CELLS {
        return Err(Unfit::FieldCells { destinations, cells: cells * destinations });
    }
    let sizes =
        level.all_waves().map(|wave| wave.groups.iter().map(|group| u64::from(group.count)).sum());
    let creeps: u64 = sizes.fold(game.creep_count() as u64, u64::max);
    if creeps > CREEPS as u64 { Err(Unfit::Creeps(creeps)) } else { Ok(()) }
}
