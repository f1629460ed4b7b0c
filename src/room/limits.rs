//! What one room allows. `docs/server.md` lists these for users.

use std::time::Duration;

use super::Allowance;

pub const PLAYERS: usize = 4;
/// Players and watchers together.
pub const MEMBERS: usize = 16;
pub const NAME_LETTERS: usize = 16;
pub const SPEED: f64 = 64.0;

pub const CELLS: usize = 512 * 512;
/// On the board at once, and in any one wave.
pub const CREEPS: usize = 20_000;
// The server counts the time of a room's own thread, so its crowd must not be shared among others.
const _: () = assert!(CREEPS <= crate::sim::CREEPS_IN_A_CHUNK);
/// In the whole of a game.
pub const ORDERS: usize = 100_000;
/// From the people of one side of a match, so that neither side can use up the other's.
pub const ORDERS_OF_A_SIDE: usize = ORDERS / 4;
pub const LEVEL_BYTES: usize = 1 << 20;
pub const UNPACKED_GAME_BYTES: usize = 16 << 20;
/// From a client. Only a game comes near this.
pub const MESSAGE_BYTES: usize = 2 << 20;
/// How many of one player's orders may be without a verdict.
pub const UNANSWERED_ORDERS: usize = 2048;

/// Two drags across the largest map at once, and then more than a hand can give.
pub const ORDER_RATE: Allowance = Allowance::new(1024.0, 100.0);
/// Seconds of the processor's time, for one player's orders.
pub const ORDER_WORK: Allowance = Allowance::new(3.0, 0.1);
/// New games from the host.
pub const LOAD_RATE: Allowance = Allowance::new(10.0, 0.5);
/// Pings, pauses and changes of name from one member, which everyone is sent.
pub const SIGNAL_RATE: Allowance = Allowance::new(20.0, 5.0);
/// The processor's time for a tick, on average. A game may run this much over it before its room closes.
pub const TICK_WORK: Duration = Duration::from_millis(8);
pub const TICK_WORK_OVERDRAFT: Duration = Duration::from_secs(2);

/// How long a host who is cut off stays the host, how long a player keeps a seat that another could
/// have, and how long anyone is remembered. A room closes when it remembers nobody.
pub const HOST_GRACE: Duration = Duration::from_secs(10);
pub const SEAT_GRACE: Duration = Duration::from_secs(30);
pub const MEMBER_GRACE: Duration = Duration::from_secs(600);

/// In a match between people: how many pauses each side has, and how long one lasts at most.
pub const PAUSES: u8 = 3;
pub const PAUSE: Duration = Duration::from_secs(20);
/// For how much of a match, in all, a novice stands in for a side that is cut off.
pub const STAND_IN_TICKS: u64 = 60 * crate::units::TICKS_PER_SECOND as u64;
