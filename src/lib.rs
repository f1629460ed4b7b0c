//! Longway is a mazing tower defence.
//!
//! Its two plugins are crates of their own, [`longway_field`] and [`longway_planner`], which this one re-exports.
//! The other modules are the game itself. They are public only for its tests and tools, and may change
//! at any time. `docs/architecture.md` is their guided tour.

pub use longway_field::{field, grid};
pub use longway_planner as planner;

// Each module imports only from those listed before it.

#[doc(hidden)]
pub mod units;

#[doc(hidden)]
pub mod source;

#[doc(hidden)]
pub mod tour;

#[doc(hidden)]
pub mod script;

#[doc(hidden)]
pub mod weapons;

#[doc(hidden)]
pub mod level;

#[doc(hidden)]
pub mod import;

#[doc(hidden)]
pub mod editor;

#[doc(hidden)]
pub mod sim;

#[doc(hidden)]
pub mod daily;

#[doc(hidden)]
pub mod profile;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod balance;

#[doc(hidden)]
pub mod sound;

#[doc(hidden)]
pub mod platform;

#[doc(hidden)]
pub mod room;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod server;

#[doc(hidden)]
pub mod storage;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod view;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;

#[cfg(all(target_arch = "wasm32", feature = "gui"))]
#[doc(hidden)]
pub mod web;
