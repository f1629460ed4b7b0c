//! Why an order can be refused.

use serde::{Deserialize, Serialize};

/// Why an order was not carried out. A refused order changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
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
    #[error("only the upgrade to a top level with two forms has a second choice")]
    NoFork,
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
    #[error("another player's build is waiting there")]
    Reserved,
    #[error("another player has changed that tower since")]
    ChangedByAnother,
    #[error("a puzzle has no waves")]
    Puzzle,
    #[error("that cannot be sent here")]
    NoSuchSend,
    #[error("that is not unlocked yet")]
    Locked,
    #[error("that is out of stock")]
    OutOfStock,
    #[error("a match does not allow that")]
    NotInMatch,
    #[error("only a match allows that")]
    OnlyInMatch,

    // These are given by a room, before the order reaches the game.
    #[error("another player had just done that")]
    AlreadyDone,
    #[error("you are watching, since four are playing")]
    Watching,
    #[error("only the host can do that")]
    HostOnly,
    #[error("too many orders at once")]
    TooFast,
    #[error("the game has had as many orders as a room allows")]
    TooManyOrders,
    #[error("the host had changed the game")]
    GameChanged,
    #[error("the room was lost before it answered")]
    Unanswered,
    #[error("the match has not begun")]
    NotBegun,
    #[error("your side has no pause left")]
    NoPauseLeft,
    #[error("the other side has paused, and play goes on in a moment")]
    PausedByRival,
    // Only a session gives this.
    #[error("there is nothing to redo")]
    NothingToRedo,
}
