//! A WebSocket that its owner polls, and the secrets that are sent over it.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod backend;

pub use backend::{Socket, secret};

/// A hidden tab or a frozen window reads nothing. Past this many unread messages the rest are dropped, and
/// the reader is told that the socket has closed. The socket stays open until then, so the server keeps
/// the player's place.
const MAX_UNREAD: usize = 8192;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    Binary(Vec<u8>),
    Text(String),
    /// Nothing more will come, for this reason.
    Closed(String),
}

/// Messages arrive whole and in order, until the connection closes. Dropping it closes it.
pub trait Connection: Send + Sync {
    /// A message that is sent before the connection has opened waits for that.
    fn send(&mut self, message: Vec<u8>);

    fn receive(&mut self) -> Option<Incoming>;
}
