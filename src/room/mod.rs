//! Playing together. `docs/together.md` describes it for users, and `docs/server.md` has the protocol.
//!
//! A [`Room`] runs the one true game, stamps orders with its ticks and sends them to everyone. Each
//! [`RoomClient`] runs the same ticks a little later. Neither reads a clock or opens a socket by itself, so
//! tests can run both over a simulated network. `server` puts rooms on a real one.

mod allowance;
mod authority;
mod client;
mod invite;
pub mod limits;
pub mod protocol;
mod transfer;
mod unfit;

pub use allowance::Allowance;
pub use authority::{ConnectionId, Outgoing, Room};
pub use client::{Desync, News, RoomClient, RoomEvent, Status};
pub use invite::{Invite, RoomCode, ServerAddress};
pub use transfer::{pack, unpack};
pub use unfit::{ShareRefusal, Unfit};
