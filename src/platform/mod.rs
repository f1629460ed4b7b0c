//! Files, storage, sockets and sound. This is the only module that asks whether the game runs natively or in a browser.
//!
//! A browser does all of this asynchronously, so the interface does too. The [`Store`] answers each
//! request through a [`Pending`] value, and the `Platform` resource answers with `Reply` messages.

mod pending;
pub use pending::Pending;
mod socket;
pub use socket::{Connection, Incoming, Socket, secret};
mod store;
pub use store::{Bytes, Files, Guard, Store, Transaction, WriteError, now, random_id};

#[cfg(not(target_arch = "wasm32"))]
mod files;
#[cfg(not(target_arch = "wasm32"))]
pub use files::{
    is_stdout, is_stream, read_file, read_source, read_start, write_file, write_unless_changed,
};
#[cfg(not(target_arch = "wasm32"))]
mod signals;
#[cfg(not(target_arch = "wasm32"))]
pub use signals::catch_quit_signals;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod xwayland;
#[cfg(all(feature = "gui", target_os = "linux"))]
pub use xwayland::prefer_xwayland;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(not(target_arch = "wasm32"))]
pub use watch::Watch;

#[cfg(feature = "gui")]
mod background;
#[cfg(feature = "gui")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod host;
#[cfg(feature = "gui")]
pub use background::{BackgroundJob, in_background};
#[cfg(feature = "gui")]
mod hotspot;
#[cfg(feature = "gui")]
pub use hotspot::{Contents, Gesture, Hotspot};
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
mod installed_fonts;
#[cfg(feature = "gui")]
mod service;
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
mod speaker;
#[cfg(feature = "gui")]
pub use service::{FontFile, Platform, Reply, plugin};
