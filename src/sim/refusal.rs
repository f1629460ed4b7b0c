//! Why an order can be refused.

use serde::Serialize;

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
