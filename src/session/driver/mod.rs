//! Where a game's ticks and orders come from. The other two drivers are in `room` and in `balance`.

mod clock;
mod local;
mod replay;

use std::time::Duration;

pub use clock::{Clock, SPEEDS, TimeRequest};
pub use local::{LocalPlayer, Unpaced};
pub(super) use replay::Replaying;

use super::mailbox::Mailbox;
use super::playthrough::Playthrough;

/// In each frame, a session tells its driver of the time that has passed. Then it has the driver give orders, and runs
/// a tick, for as long as the driver has ticks that are due.
pub trait Driver: Send + Sync {
    fn kind(&self) -> DriverKind;

    fn clock(&self) -> Clock;

    /// The driver decides whether and when the clock follows.
    fn request(&mut self, request: TimeRequest);

    /// Ticks that were due before, and were not taken, are dropped. So a slow machine plays slowly, and never leaps.
    fn pass_time(&mut self, elapsed: Duration, game: &Playthrough);

    /// Gives the orders that come before the next tick, and resolves those of `mailbox` that have been decided.
    fn give_orders(&mut self, game: &mut Playthrough, mailbox: &mut Mailbox);

    /// Whether a tick is due. If so, the caller runs it.
    fn take_tick(&mut self, game: &mut Playthrough) -> bool;
}

/// The players of a match who are not at this screen, and whom no room speaks for.
pub trait OtherPlayers: Send + Sync {
    /// Gives their orders for the tick that is about to run.
    fn play(&mut self, game: &mut Playthrough);
}

/// Who decides on a game's orders and its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriverKind {
    Local,
    Replay,
    /// The number is new for each game that a client follows.
    Room(u64),
}
